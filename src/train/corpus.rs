//! Stored games, replayed into the positions that are worth learning from.

use std::path::PathBuf;

use rayon::prelude::*;

use super::data::{self, Cause, Contents, DataError, StoredGame, UNSCORED};
use super::odds::Results;
use super::samples::{Collector, SampleSet};
use super::targets::{self, Hindsight, Surprises};
use crate::engine::{Catalog, Variant};
use crate::eval::nnue::{Domain, Layout, Motifs};
use crate::game::zobrist;
use crate::io::container::{Damage, FormatError};
use crate::search::score;

/// One game in this many is held out, whole, since positions of one game resemble each other.
const HELD_OUT: u64 = 40;

pub struct Corpus {
    pub domain: Domain,
    /// Those that its samples show.
    pub(super) motifs: Motifs,
    pub games: usize,
    pub plies: usize,
    pub results: Results,
    pub hindsight: Hindsight,
    pub(super) fingerprint: u64,
    pub(super) training: SampleSet,
    pub(super) validation: SampleSet,
}

impl Corpus {
    pub fn new(domain: Domain, hindsight: Hindsight) -> Self {
        let (training, validation, results) = Default::default();
        Self {
            domain,
            motifs: Motifs::NONE,
            games: 0,
            plies: 0,
            results,
            hindsight,
            fingerprint: 0,
            training,
            validation,
        }
    }

    /// `paths` must not be empty.
    pub fn load(
        paths: &[PathBuf],
        catalog: &Catalog,
        hindsight: Hindsight,
    ) -> Result<Self, DataError> {
        let mut files: Vec<Contents> = Vec::new();
        let mut domain: Option<Domain> = None;
        for path in paths {
            let contents = data::read(path).map_err(|cause| cause.in_file(path))?;
            let absorbed =
                domain.get_or_insert_with(|| contents.domain.clone()).absorb(&contents.domain);
            absorbed.map_err(|mismatch| Cause::UnlikeEarlierFiles(mismatch).in_file(path))?;
            files.push(contents);
        }
        let mut corpus = Self::new(domain.expect("there is at least one file"), hindsight);
        for (path, contents) in paths.iter().zip(files) {
            corpus.add(contents, catalog).map_err(|cause| cause.in_file(path))?;
        }
        Ok(corpus)
    }

    /// The numbers of positions to train on and to validate on.
    pub fn counts(&self) -> (usize, usize) {
        (self.training.samples.len(), self.validation.samples.len())
    }

    /// After an error, the games before the faulty one may have been added.
    pub fn add(&mut self, contents: Contents, catalog: &Catalog) -> Result<(), Cause> {
        let variants = contents.domain.variants().map(|name| catalog.variant(name));
        let variants = variants.collect::<Result<Vec<_>, _>>()?;
        let offered = variants.iter().map(|it| it.game().motifs()).find(|&it| it != Motifs::NONE);
        self.motifs = offered.unwrap_or(self.motifs);
        self.add_games(contents, &variants)
    }

    /// Likewise, given the variants that the header names. The samples show the motifs that the
    /// corpus already has, and a new one has none.
    pub(super) fn add_games(
        &mut self,
        mut contents: Contents,
        variants: &[Variant],
    ) -> Result<(), Cause> {
        let sees_motifs = self.motifs != Motifs::NONE;
        let layouts =
            variants.iter().map(|it| Ok((it, it.game().layout(&self.domain, sees_motifs)?)));
        let variants = layouts.collect::<Result<Vec<_>, _>>().map_err(Cause::Redefined)?;
        self.fingerprint = self.fingerprint.wrapping_add(contents.fingerprint());
        // Each lot is dropped once it is replayed, so that its memory serves for the samples.
        for lot in contents.games.chunks_mut(1024) {
            let replayed = lot.par_iter().map(|game| {
                let known = variants.get(usize::from(game.variant));
                let (variant, layout) = known.ok_or(FormatError::Damaged(Damage::GameVariant))?;
                replay(game, variant, layout, self.hindsight)
            });
            let sets = replayed.collect::<Result<Vec<_>, Cause>>()?;
            for (game, (set, results)) in lot.iter_mut().zip(sets) {
                let is_held_out =
                    zobrist::digest([game.seed, game.number, 1]).is_multiple_of(HELD_OUT);
                if is_held_out {
                    self.validation.append(&set)
                } else {
                    self.training.append(&set)
                }
                results.into_iter().for_each(|(score, result)| self.results.count(score, result));
                self.games += 1;
                self.plies += std::mem::take(&mut game.moves).len();
            }
        }
        Ok(())
    }
}

/// Leaves out what the network is never asked about: forced moves, captures in the air, bare kings.
/// Also gives the score and the result of each sample.
fn replay(
    game: &StoredGame,
    variant: &Variant,
    layout: &Layout,
    hindsight: Hindsight,
) -> Result<(SampleSet, Vec<(i16, u8)>), Cause> {
    let (number, name) = (game.number, || variant.name().to_owned());
    let start = game.start.as_ref().map(|fen| variant.position(fen)).transpose();
    let start = start.map_err(|_| Cause::IllegalStart { number, variant: name() })?;
    let mut position = start.unwrap_or_else(|| variant.start());
    let (mut collector, mut results) = (Collector::default(), Vec::new());
    let outlooks = targets::outlooks(game, position.side_to_move(), hindsight);
    for (&(stored, score), outlook) in game.moves.iter().zip(outlooks) {
        let played = stored.resolve(&position);
        let played = played.ok_or_else(|| Cause::IllegalMove { number, variant: name() })?;
        let (inner, side) = (position.inner(), position.side_to_move());
        let is_quiet = !inner.is_forced() && !played.is_noisy() && !inner.has_bare_king();
        // A mate from a quiet position is the largest surprise of all.
        let counts = hindsight.surprises == Surprises::Whole || !score::is_decisive(score.into());
        if is_quiet && score != UNSCORED && counts {
            let result = (2.0 * game.points(side)) as u8;
            collector.push(inner.inputs(layout), side, result, outlook);
            results.push((score, result));
        }
        position = position.after(played);
    }
    Ok((collector.set, results))
}

#[cfg(test)]
mod tests {
    use indicatif::ProgressBar;

    use super::*;
    use crate::io::shard::Shard;
    use crate::train::{Generation, generate};

    #[test]
    fn a_sample_and_its_target_take_few_bytes() {
        let (catalog, folder) = (Catalog::new(), tempfile::tempdir().unwrap());
        for (name, limit) in
            [("euchess", 50), ("stations", 100), ("crazyhouse", 50), ("fischerandom", 100)]
        {
            let (variants, path) =
                (vec![(catalog.variant(name).unwrap(), None)], folder.path().join(name));
            let job =
                Generation { variants, games: 8, soft_nodes: 30, seed: 1, shard: Shard::WHOLE };
            generate(job, &path, &ProgressBar::hidden(), &|_| false).unwrap();
            let hindsight = Hindsight { weight: 0.8, surprises: Surprises::Limited };
            let corpus = Corpus::load(&[path], &catalog, hindsight).unwrap();
            let bytes = corpus.training.bytes() / corpus.counts().0 + size_of::<f32>();
            assert!(bytes < limit, "{name}: {bytes}");
        }
    }
}
