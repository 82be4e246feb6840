//! Self-play. Each game depends only on the seed and its number, so a run can be resumed or
//! split over machines.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rand::Rng;
use rayon::prelude::*;

use super::data::{self, Cause, DataError, StoredGame, StoredMove, UNSCORED};
use super::selfplay::{self, Judge, Played};
use crate::board::PerColour;
use crate::engine::{Solo, Variant};
use crate::eval::network::Domain;
use crate::io::files;
use crate::io::shard::Shard;
use crate::io::sorting::Sorting;
use crate::records::openings;

const OPENING_PLIES: std::ops::RangeInclusive<usize> = 6..=13;

pub struct Generation {
    /// The games take turns, each with its network if it has one.
    pub variants: Vec<(Variant, Judge)>,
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
    job.variants
        .arrange_by(|first, second| first.0.canonical_name().cmp(second.0.canonical_name()));
    job.variants.dedup_by(|first, second| first.0.canonical_name() == second.0.canonical_name());
    let domain = common_domain(job.variants.iter().map(|it| &it.0));
    let domain = domain.map_err(|cause| cause.in_file(path))?;
    // Holding a pipe open for reading as well would hide that its reader has gone.
    let is_stored = path.is_file() || !path.exists();
    let file = files::open_locked(path, File::options().create(true).read(is_stored).write(true))?;
    job.run(file, &domain, progress, is_enough).map_err(|cause| cause.in_file(path))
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
        mut file: File,
        domain: &Domain,
        progress: &ProgressBar,
        is_enough: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<(usize, usize), Cause> {
        let stored = resume(&mut file, domain)?;
        let done: HashSet<u64> =
            stored.iter().filter(|it| it.seed == self.seed).map(|it| it.number).collect();
        let missing = (0..self.games).filter(|&it| self.shard.owns(it) && !done.contains(&it));
        progress
            .set_length(self.games.div_ceil(self.shard.parts()).saturating_sub(done.len() as u64));
        let totals = (stored.len(), stored.iter().map(|game| game.moves.len()).sum());
        drop(stored);
        let (queue, output) = (Mutex::new(missing), Mutex::new((file, totals)));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| -> io::Result<()> {
            let mut solo = Solo::new(2).map_err(io::Error::other)?;
            while let Some(number) = next() {
                let game = self.play(number, &mut solo);
                let (file, (games, plies)) =
                    &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
                file.write_all(&game.to_bytes())?;
                (*games, *plies) = (*games + 1, *plies + game.moves.len());
                progress.set_message(format!("{plies} positions"));
                progress.inc(1);
                if is_enough(*plies) {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(output.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    fn play(&self, number: u64, solo: &mut Solo) -> StoredGame {
        let mut generator = openings::generator(self.seed, number);
        let index = generator.random_range(0..self.variants.len() as u16);
        let (variant, judge) = &self.variants[usize::from(index)];
        let plies = generator.random_range(OPENING_PLIES);
        let mut game = openings::random_game(variant, plies, &mut generator);
        let opening_plies = game.moves().len();
        let solos = std::slice::from_mut(solo);
        let Played { winner, scores } =
            selfplay::finish(&mut game, PerColour([judge; 2]), solos, self.soft_nodes);
        let start = variant.is_chess960().then(|| game.positions()[0].fen());
        let moves = game.positions().iter().zip(game.moves()).enumerate().map(
            |(ply, (position, &played))| {
                let score = ply
                    .checked_sub(opening_plies)
                    .map(|it| scores[it] * position.side_to_move().sign());
                (StoredMove::new(position, played), score.map_or(UNSCORED, |score| score as i16))
            },
        );
        StoredGame {
            seed: self.seed,
            number,
            variant: index,
            winner,
            start,
            moves: moves.collect(),
        }
    }
}

/// Readies a file for appending, dropping only what a kill or a power cut has spoilt.
fn resume(file: &mut File, domain: &Domain) -> Result<Vec<StoredGame>, Cause> {
    let (mut bytes, header) = (Vec::new(), data::FORMAT.begin(&domain.to_string()));
    if file.metadata()?.is_file() {
        file.read_to_end(&mut bytes)?;
    }
    if let Some(rest) = header.strip_prefix(&bytes[..]) {
        file.write_all(rest)?;
        return Ok(Vec::new());
    }
    let contents = data::parse(&bytes)?;
    let agreement = contents.domain.check_covers(domain).and(domain.check_covers(&contents.domain));
    agreement.map_err(Cause::OtherGames)?;
    file.set_len(contents.whole_bytes as u64)?;
    // The games of an earlier version are games of this one too, so only its number changes.
    file.rewind()?;
    file.write_all(&data::FORMAT.stamp())?;
    file.seek(io::SeekFrom::End(0))?;
    Ok(contents.games)
}
