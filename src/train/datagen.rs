//! Self-play. Each game depends only on the seed and its number, so a run can be resumed or
//! split over machines.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rand::RngExt;
use rayon::prelude::*;

use super::data::{self, Cause, DataError, StoredGame, StoredMove, UNSCORED};
use super::ending::adjudication;
use crate::board::PerColour;
use crate::engine::{SyncSearch, Variant};
use crate::eval::nnue::Domain;
use crate::io::append::{AppendFile, Framing};
use crate::io::files::WriteError;
use crate::io::shard::Shard;
use crate::play::{EvalChoice, SelfPlay};
use crate::records::openings;

const OPENING_PLIES: std::ops::RangeInclusive<usize> = 6..=13;

pub struct Generation {
    /// The games take turns, each with its network if it has one.
    pub variants: Vec<(Variant, EvalChoice)>,
    /// Of all shards together.
    pub games: u64,
    pub soft_nodes: u64,
    pub seed: u64,
    pub shard: Shard,
}

/// Appends the games that the file lacks. Returns how many games and plies it then holds.
/// `is_enough` is told the plies so far, and may end the work early.
pub fn generate(
    mut job: Generation,
    path: &Path,
    progress: &ProgressBar,
    is_enough: &(dyn Fn(usize) -> bool + Sync),
) -> Result<(usize, usize), DataError> {
    job.variants.sort_by(|first, second| first.0.canonical_name().cmp(second.0.canonical_name()));
    job.variants.dedup_by(|first, second| first.0.canonical_name() == second.0.canonical_name());
    let domain = common_domain(job.variants.iter().map(|it| &it.0));
    let domain = domain.map_err(|cause| cause.in_file(path))?;
    let header = data::FORMAT.begin(&domain.to_string());
    let mut file = AppendFile::open(path, Framing { header, ..Framing::default() })?;
    let stored = resume(&mut file, &domain)?;
    job.run(file, stored, progress, is_enough)
}

pub fn common_domain<'a>(variants: impl Iterator<Item = &'a Variant>) -> Result<Domain, Cause> {
    let mut domains = variants.map(|variant| variant.game().domain());
    let mut all = domains.next().ok_or(Cause::NoVariant)?;
    domains.try_for_each(|domain| all.absorb(&domain)).map_err(Cause::UnlikeVariants)?;
    Ok(all)
}

impl Generation {
    fn run(
        &self,
        file: AppendFile,
        stored: Vec<StoredGame>,
        progress: &ProgressBar,
        is_enough: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<(usize, usize), DataError> {
        let done: HashSet<u64> =
            stored.iter().filter(|it| it.seed == self.seed).map(|it| it.number).collect();
        let missing = (0..self.games).filter(|&it| self.shard.owns(it) && !done.contains(&it));
        progress
            .set_length(self.games.div_ceil(self.shard.parts()).saturating_sub(done.len() as u64));
        let totals = (stored.len(), stored.iter().map(|game| game.moves.len()).sum());
        drop(stored);
        let (queue, output) = (Mutex::new(missing), Mutex::new((file, totals)));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(
            |_| -> Result<(), DataError> {
                let mut searcher = SyncSearch::new(2)?;
                while let Some(number) = next() {
                    let game = self.play(number, &mut searcher);
                    let (file, (games, plies)) =
                        &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
                    file.append(&game.to_bytes())?;
                    (*games, *plies) = (*games + 1, *plies + game.moves.len());
                    progress.set_message(format!("{plies} positions"));
                    progress.inc(1);
                    if is_enough(*plies) {
                        break;
                    }
                }
                Ok(())
            },
        )?;
        Ok(output.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    fn play(&self, number: u64, searcher: &mut SyncSearch) -> StoredGame {
        let mut generator = openings::generator(self.seed, number);
        let index = generator.random_range(0..self.variants.len() as u16);
        let (variant, evaluation) = &self.variants[usize::from(index)];
        let plies = generator.random_range(OPENING_PLIES);
        let mut game = openings::random_game(variant, plies, &mut generator);
        let mut scores = vec![UNSCORED; game.moves().len()];
        let mut play = SelfPlay {
            searchers: std::slice::from_mut(searcher),
            evaluations: PerColour([evaluation; 2]),
            soft_nodes: PerColour([self.soft_nodes; 2]),
            adjudication: adjudication(scores.len()),
        };
        let end = play.finish(&mut game, |_, _, best| {
            scores.push(best.score.to_internal() as i16);
            best.moves[0]
        });
        let moves = game.positions().iter().zip(game.moves());
        let moves = moves.map(|(position, &played)| StoredMove::new(position, played));
        StoredGame {
            seed: self.seed,
            number,
            variant: index,
            winner: end.winner(),
            start: variant.has_random_start().then(|| game.positions()[0].fen()),
            moves: moves.zip(scores).collect(),
        }
    }
}

/// Returns the file's games, and drops only what a kill or a power cut has spoilt.
fn resume(file: &mut AppendFile, domain: &Domain) -> Result<Vec<StoredGame>, DataError> {
    let (path, mut bytes) = (file.path().to_owned(), Vec::new());
    file.reader()?.read_to_end(&mut bytes).map_err(WriteError::at(&path))?;
    let contents = data::parse(&bytes).map_err(|error| Cause::from(error).in_file(&path))?;
    let agreement = contents.domain.check_covers(domain).and(domain.check_covers(&contents.domain));
    agreement.map_err(|mismatch| Cause::OtherGames(mismatch).in_file(&path))?;
    file.cut_torn_tail(contents.whole_bytes as u64)?;
    // The games of an earlier version are games of this one too, so only its number changes.
    file.restamp(&data::FORMAT.stamp())?;
    Ok(contents.games)
}
