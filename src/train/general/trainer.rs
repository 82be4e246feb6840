//! Epochs over many variants. A batch is of one variant, whose network is made afresh for it.

use indicatif::ProgressBar;
use rand::seq::SliceRandom;

use super::round::Lesson;
use crate::eval::general::{Model, Part};
use crate::eval::nnue::BLOCK;
use crate::eval::nnue::weights::Weights;
use crate::io::container::FormatError;
use crate::records::openings::generator;
use crate::train::optimiser::Adam;
use crate::train::samples::Run;
use crate::train::{Recipe, Training, checkpoint};

/// In runs of samples. Making a variant's network takes most of a batch's time, but many small steps
/// teach more than a few large ones.
const BATCH: usize = 256;

/// A part's share of the learning rate. A row that every piece uses moves the hidden units many times
/// as far as a row of one square does. At one rate for all, training hardly converges.
const fn pace(part: Part) -> f32 {
    match part {
        Part::Head => 0.25,
        Part::MixerInput => 2.0,
        Part::MixerOutput => 0.4,
        Part::Anywhere => 0.3,
        Part::Standing => 1.0,
        Part::Attacked => 0.15,
    }
}

struct Batch<'a> {
    lesson: &'a Lesson,
    runs: &'a [Run],
    targets: &'a [f32],
}

pub struct GeneralTrainer<'a> {
    recipe: Recipe,
    lessons: &'a [Lesson],
    pub model: Model,
    adam: Adam,
    /// Tells this run's data and start from those of others.
    header: String,
    epoch: u32,
}

impl<'a> GeneralTrainer<'a> {
    pub fn new(recipe: Recipe, lessons: &'a [Lesson], origin: Option<Model>) -> Self {
        let model = origin.unwrap_or_else(|| {
            Model::random(recipe.hidden / BLOCK, &mut generator(recipe.seed, 0))
        });
        let data = lessons.iter().map(|it| it.corpus.fingerprint).fold(0, u64::wrapping_add);
        let start = crc32fast::hash(bytemuck::cast_slice(&model.parameters.blocks));
        let adam = Adam::new(model.parameters.blocks.len() * BLOCK);
        Self {
            recipe,
            lessons,
            model,
            adam,
            header: format!("general {data:x} {start:x}\n"),
            epoch: 0,
        }
    }

    fn learn(&mut self, &Batch { lesson, runs, targets }: &Batch<'_>, rate: f32) -> f64 {
        let (weights, corpus) = (self.model.weights(&lesson.description), &lesson.corpus);
        let mut of_weights = Weights::zeros(weights.width, weights.rows());
        let surprises = corpus.hindsight.surprises;
        let loss = weights.loss(&corpus.training, runs, targets, surprises, Some(&mut of_weights));
        let gradient = self.model.backward(&lesson.description, &of_weights);
        let rate = |row: usize| rate * pace(Part::of(row));
        self.adam.step(&mut self.model.parameters, &gradient, rate, self.recipe.weight_decay);
        loss
    }
}

impl Training for GeneralTrainer<'_> {
    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn epoch(&self) -> u32 {
        self.epoch
    }

    fn run_epoch(&mut self, progress: &ProgressBar) -> f64 {
        let (recipe, generator) =
            (self.recipe, &mut generator(self.recipe.seed, 1 + u64::from(self.epoch)));
        let lessons = self.lessons.iter().filter(|lesson| !lesson.is_held_out);
        let prepared = Vec::from_iter(lessons.map(|lesson| {
            let targets = recipe
                .targets(&lesson.corpus, self.epoch, || self.model.weights(&lesson.description));
            let mut runs = lesson.corpus.training.runs.clone();
            runs.shuffle(generator);
            (lesson, runs, targets)
        }));
        let batches = prepared.iter().flat_map(|(lesson, runs, targets)| {
            let size = runs.len().div_ceil(runs.len().div_ceil(BATCH).max(1)).max(1);
            runs.chunks(size).map(move |runs| Batch { lesson, runs, targets })
        });
        let mut batches = Vec::from_iter(batches);
        batches.shuffle(generator);
        let mut loss = 0.0;
        progress.set_length(batches.len() as u64);
        for (index, batch) in progress.wrap_iter(batches.iter().enumerate()) {
            loss += self.learn(batch, recipe.rate(self.epoch, index, batches.len()));
        }
        self.epoch += 1;
        loss / prepared.iter().map(|(.., targets)| targets.len()).sum::<usize>() as f64
    }

    fn validation_loss(&self, result_share: f32) -> Option<f64> {
        let (mut loss, mut count) = (0.0, 0);
        for Lesson { description, corpus, .. } in self.lessons.iter().filter(|it| it.is_held_out) {
            let (set, weights) = (&corpus.training, self.model.weights(description));
            let targets = set.targets(set.outlooks(), result_share);
            loss += weights.loss(set, &set.runs, &targets, corpus.hindsight.surprises, None);
            count += targets.len();
        }
        (count > 0).then(|| loss / count as f64)
    }

    fn checkpoint(&self) -> Vec<u8> {
        checkpoint::write(&self.header, self.epoch, &self.model.parameters, &self.adam)
    }

    fn restore(&mut self, checkpoint: &[u8]) -> Result<(), FormatError> {
        let check =
            |header: &str| (header == self.header).then_some(0..0).ok_or(checkpoint::OTHER_RUN);
        self.epoch =
            checkpoint::restore(checkpoint, check, &mut self.model.parameters, &mut self.adam)?;
        Ok(())
    }

    fn product(&self) -> Vec<u8> {
        self.model.to_bytes()
    }
}
