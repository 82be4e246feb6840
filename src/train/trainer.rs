//! Epochs of shuffled batches, with a checkpoint that a run can resume from.

use std::ops::Range;

use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::corpus::Corpus;
use super::factoring::Factoring;
use super::optimiser::Adam;
use super::samples::Run;
use super::transplant::transplant;
use super::{Recipe, Training, checkpoint};
use crate::eval::nnue::weights::{FIRST_INPUT, Weights};
use crate::eval::nnue::{BLOCK, Network};
use crate::io::container::FormatError;
use crate::records::openings::generator;

/// In runs of samples.
const BATCH: usize = 512;
/// More would spend longer on summing their gradients than on finding them.
const MAX_THREADS: usize = 4;
/// Motifs that are new to a trained network learn at this rate, even if the rest must learn slowly.
const NEW_MOTIF_RATE: f32 = 0.0012;

pub struct Trainer<'a> {
    recipe: Recipe,
    data: &'a Corpus,
    factoring: Factoring,
    parameters: Weights,
    /// Those of the motifs that the origin lacks.
    new_rows: Range<usize>,
    adam: Adam,
    epoch: u32,
}

impl<'a> Trainer<'a> {
    /// With an `origin`, training starts from that network, has at least its hidden size, and is
    /// drawn back to it wherever the data says little.
    pub fn new(mut recipe: Recipe, data: &'a Corpus, origin: Option<&Network>) -> Self {
        let factoring = Factoring::new(&data.domain, data.motifs.count);
        let (width, generator) = (recipe.hidden / BLOCK, &mut generator(recipe.seed, 0));
        let start = origin.map(|it| transplant(it, &data.domain, data.motifs.count));
        let new_rows = start.as_ref().map_or(0..0, |it| it.rows()..motif_rows(data).end);
        let parameters = match start {
            Some(it) => factoring.adopt(it.widened(width, generator)),
            None => factoring.initial(width, generator),
        };
        recipe.hidden = parameters.width * BLOCK;
        let mut adam = Adam::new(parameters.blocks.len() * BLOCK);
        if origin.is_some() {
            adam.anchor.copy_from_slice(parameters.blocks.as_flattened());
        }
        Self { recipe, data, factoring, parameters, new_rows, adam, epoch: 0 }
    }

    fn learn(&mut self, batch: &[Run], targets: &[f32], rate: f32) -> f64 {
        let (weights, set) = (self.factoring.compose(&self.parameters), &self.data.training);
        let threads = rayon::current_num_threads().min(MAX_THREADS);
        let surprises = self.data.hindsight.surprises;
        let parts = batch.par_chunks(batch.len().div_ceil(threads)).map(|part| {
            let mut gradient = Weights::zeros(weights.width, weights.rows());
            (weights.loss(set, part, targets, surprises, Some(&mut gradient)), gradient)
        });
        // Summed in order, so that a run can be repeated exactly.
        let summed = parts.collect::<Vec<_>>().into_iter().reduce(|(loss, mut gradient), part| {
            gradient.add(&part.1);
            (loss + part.0, gradient)
        });
        let Some((loss, mut gradient)) = summed else { return 0.0 };
        self.factoring.spread(&mut gradient);
        let (new_rows, haste) = (&self.new_rows, NEW_MOTIF_RATE / self.recipe.learning_rate);
        let rate = |row: usize| if new_rows.contains(&row) { rate * haste.max(1.0) } else { rate };
        self.adam.step(&mut self.parameters, &gradient, rate, self.recipe.weight_decay);
        self.parameters.clip();
        self.confine_motifs();
        loss
    }

    /// Keeps the motifs out of the blocks that the game's evaluation does not add them to.
    fn confine_motifs(&mut self) {
        for row in motif_rows(self.data) {
            let blocks = self.parameters.row_mut(row).iter_mut();
            blocks.skip(self.data.motifs.blocks).for_each(|block| block.fill(0.0));
        }
    }

    pub fn network(&self) -> Network {
        self.factoring.compose(&self.parameters).quantise(&self.data.domain)
    }

    fn checkpoint_header(&self) -> String {
        format!("hidden {}\n{}", self.recipe.hidden, self.data.domain)
    }

    /// The header's first line, which version 1 lacks.
    fn provenance(&self) -> String {
        let (anchor, motifs) = (&self.adam.anchor, self.motif_parameters());
        let mut origin = crc32fast::Hasher::new();
        origin.update(bytemuck::cast_slice(&anchor[..motifs.start]));
        origin.update(bytemuck::cast_slice(&anchor[motifs.end..]));
        format!("data {:x} {:x}\n", self.data.fingerprint, origin.finalize())
    }

    /// The header's next line, which versions 1 and 2 lack, as they do the parameters of motifs.
    fn motif_line(&self) -> String {
        format!("motifs {}\n", self.data.motifs.count)
    }

    fn motif_parameters(&self) -> Range<usize> {
        let Range { start, end } = motif_rows(self.data);
        start * self.recipe.hidden..end * self.recipe.hidden
    }
}

fn motif_rows(data: &Corpus) -> Range<usize> {
    let Range { start, end } = data.domain.motif_inputs(data.motifs.count);
    FIRST_INPUT + start..FIRST_INPUT + end
}

impl Training for Trainer<'_> {
    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn epoch(&self) -> u32 {
        self.epoch
    }

    fn run_epoch(&mut self, progress: &ProgressBar) -> f64 {
        let present = || self.factoring.compose(&self.parameters);
        let (set, targets) =
            (&self.data.training, self.recipe.targets(self.data, self.epoch, present));
        let mut order = set.runs.clone();
        order.shuffle(&mut generator(self.recipe.seed, 1 + u64::from(self.epoch)));
        let batches = order.len().div_ceil(BATCH);
        let mut loss = 0.0;
        progress.set_length(targets.len() as u64);
        for (index, batch) in order.chunks(BATCH).enumerate() {
            loss += self.learn(batch, &targets, self.recipe.rate(self.epoch, index, batches));
            progress.inc(batch.iter().map(|run| run.samples().len() as u64).sum());
        }
        self.epoch += 1;
        loss / targets.len() as f64
    }

    fn validation_loss(&self, result_share: f32) -> Option<f64> {
        let (set, weights) = (&self.data.validation, self.factoring.compose(&self.parameters));
        let targets = set.targets(set.outlooks(), result_share);
        let loss = weights.loss(set, &set.runs, &targets, self.data.hindsight.surprises, None);
        (!set.samples.is_empty()).then(|| loss / set.samples.len() as f64)
    }

    fn checkpoint(&self) -> Vec<u8> {
        let header = [self.provenance(), self.motif_line(), self.checkpoint_header()].concat();
        checkpoint::write(&header, self.epoch, &self.parameters, &self.adam)
    }

    fn restore(&mut self, checkpoint: &[u8]) -> Result<(), FormatError> {
        let (shape, provenance) = (self.checkpoint_header(), self.provenance());
        let (motif_line, motifs) = (self.motif_line(), self.motif_parameters());
        let check = |header: &str| match header.strip_suffix(&shape) {
            None => Err(FormatError::Foreign("for these games and this hidden size")),
            Some(found) if found.is_empty() || found == provenance => Ok(motifs),
            Some(found) if found.strip_suffix(&motif_line) == Some(&provenance) => Ok(0..0),
            Some(_) => Err(checkpoint::OTHER_RUN),
        };
        self.epoch = checkpoint::restore(checkpoint, check, &mut self.parameters, &mut self.adam)?;
        Ok(())
    }

    fn product(&self) -> Vec<u8> {
        self.network().to_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Catalog;
    use crate::eval::nnue::{Motifs, embedded};
    use crate::io::shard::Shard;
    use crate::train::{Generation, Hindsight, Surprises, generate};

    const HINDSIGHT: Hindsight = Hindsight { weight: 0.8, surprises: Surprises::Limited };
    const RECIPE: Recipe = Recipe {
        hidden: 192,
        epochs: 2,
        learning_rate: 0.001,
        weight_decay: 0.0,
        result_share: 0.0,
        own_share: 0.0,
        seed: 1,
    };

    #[test]
    fn motifs_are_trained_only_in_the_blocks_that_see_them() {
        let (catalog, folder) = (Catalog::new(), tempfile::tempdir().unwrap());
        let (variants, path) =
            (vec![(catalog.variant("chess").unwrap(), None)], folder.path().join("games"));
        let job = Generation { variants, games: 4, soft_nodes: 30, seed: 1, shard: Shard::WHOLE };
        generate(job, &path, &ProgressBar::hidden(), &|_| false).unwrap();
        let data = Corpus::load(&[path], &catalog, HINDSIGHT).unwrap();
        let mut trainer = Trainer::new(RECIPE, &data, None);
        trainer.run_epoch(&ProgressBar::hidden());
        let is_used = |block: usize| {
            motif_rows(&data).any(|row| trainer.parameters.row(row)[block] != [0.0; BLOCK])
        };
        assert_eq!([0, 1, 2].map(is_used), [true, false, false]);
    }

    #[test]
    fn training_keeps_the_motifs_that_a_network_knows_and_hurries_the_rest() {
        let mut origin = Network::from_bytes(&embedded("stations").unwrap().to_bytes()).unwrap();
        let (motifs, whole) = (Motifs::for_all_units(origin.motifs()), origin.inputs.len());
        let known = origin.domain.motif_inputs(100).end;
        origin.inputs.truncate(known * origin.biases.len());
        let data = Corpus { motifs, ..Corpus::new(origin.domain.clone(), HINDSIGHT) };
        let trainer = Trainer::new(Recipe { hidden: 64, ..RECIPE }, &data, Some(&origin));
        assert_eq!(trainer.new_rows, FIRST_INPUT + known..motif_rows(&data).end);
        origin.inputs.resize(whole, bytemuck::Zeroable::zeroed());
        assert!(trainer.network() == origin);
    }

    #[test]
    fn a_checkpoint_of_stations_resumes_with_or_without_motifs() {
        let mut origin = Network::from_bytes(&embedded("stations").unwrap().to_bytes()).unwrap();
        let (all, pieces) = (origin.motifs(), origin.domain.inputs() * origin.biases.len());
        origin.inputs.truncate(pieces);
        let [blind, seeing] = [Motifs::NONE, Motifs::for_all_units(all)]
            .map(|motifs| Corpus { motifs, ..Corpus::new(origin.domain.clone(), HINDSIGHT) });
        let fresh = |data| Trainer::new(RECIPE, data, Some(&origin));
        let trained = |data| {
            let mut trainer = fresh(data);
            let parameters = trainer.parameters.blocks.as_flattened_mut().iter_mut().enumerate();
            parameters.for_each(|(index, it)| *it += (index % 7) as f32 / 100.0);
            trainer
        };

        let (stopped, mut resumed) = (trained(&seeing), fresh(&seeing));
        resumed.restore(&stopped.checkpoint()).unwrap();
        assert!(resumed.network() == stopped.network());

        let (stopped, mut resumed) = (trained(&blind), fresh(&seeing));
        let origin = crc32fast::hash(bytemuck::cast_slice(&stopped.adam.anchor));
        let header_of_version_2 = format!("data 0 {origin:x}\n{}", stopped.checkpoint_header());
        let stored = checkpoint::write(&header_of_version_2, 1, &stopped.parameters, &stopped.adam);
        resumed.restore(&stored).unwrap();
        let mut expected = stopped.network();
        expected.inputs.resize(expected.inputs.len() + 2 * all * 3, bytemuck::Zeroable::zeroed());
        assert!(resumed.network() == expected);
    }
}
