//! A quick match between two evaluations, in which nodes stand in for time.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use crate::engine::{SyncSearch, Variant};
use crate::play::{EvalChoice, play_pair};
use crate::records::openings::Series;
use crate::statistics::Tally;
use crate::train;

const OPENING_PLIES: usize = 8;
/// A game with too few different openings is given up after so many tries for each pair.
const MAX_TRIES: u64 = 10;
/// The speed of a search with motifs, beside one without.
const MOTIF_SPEED_PERCENT: u64 = 75;

pub struct Duel {
    /// The games take turns, each with the challenger's evaluation and then the defender's.
    pub variants: Vec<(Variant, EvalChoice, EvalChoice)>,
    pub soft_nodes: u64,
    /// However late it is, so many pairs of games are played.
    pub min_pairs: u64,
    pub seed: u64,
}

impl Duel {
    /// The challenger's results, from up to `pairs` pairs of games, as many as the time allows.
    pub fn play(&self, pairs: u64, deadline: Instant) -> Tally {
        let (next, shared) = (AtomicU64::new(0), Mutex::new((Tally::default(), HashSet::new())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |number: u64| {
            let is_needed =
                (lock().1.len() as u64) < self.min_pairs && number < MAX_TRIES * self.min_pairs;
            is_needed || number < pairs && Instant::now() < deadline
        };
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            let mut searchers =
                [(); 2].map(|()| SyncSearch::new(1).expect("1 MB of memory is free"));
            let series =
                self.variants.iter().map(|it| Series::new(it.0.clone(), OPENING_PLIES, self.seed));
            let mut series: Vec<Series> = series.collect();
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|&number| is_wanted(number)) {
                let index = number as usize % series.len();
                let Some((_, opening)) = series[index].choose(number, &HashSet::new()) else {
                    continue;
                };
                // The same games again would only make the interval look narrow.
                if !lock().1.insert((index, opening.position().key())) {
                    continue;
                }
                let (_, challenger, defender) = &self.variants[index];
                let adjudication = train::adjudication(opening.moves().len());
                let points = play_pair(
                    &opening,
                    &mut searchers,
                    [challenger, defender],
                    fair_nodes(self.soft_nodes, [challenger, defender]),
                    adjudication,
                );
                let tally = &mut lock().0;
                points.iter().for_each(|&half_points| tally.games[half_points] += 1);
                tally.pairs[points[0] + points[1]] += 1;
            }
        });
        lock().0
    }
}

/// The nodes that take two evaluations about the same time. The quicker one gets `most`.
fn fair_nodes(most: u64, evaluations: [&EvalChoice; 2]) -> [u64; 2] {
    let are_slow = evaluations.map(|it| it.as_ref().is_some_and(|nnue| nnue.sees_motifs()));
    let fewer = if are_slow == [true; 2] { most } else { most * MOTIF_SPEED_PERCENT / 100 };
    are_slow.map(|is_slow| if is_slow { fewer } else { most })
}

#[test]
fn motifs_cost_nodes_against_an_evaluation_without_them() {
    let catalog = crate::engine::Catalog::new();
    let [seeing, blind] = ["chess", "slippers-fide"]
        .map(|name| crate::engine::Engine::new().network_for(&catalog.variant(name).unwrap()));
    assert_eq!(fair_nodes(1000, [&seeing, &blind]), [750, 1000]);
    assert_eq!(fair_nodes(1000, [&None, &seeing]), [1000, 750]);
    assert_eq!(fair_nodes(1000, [&seeing, &seeing]), [1000, 1000]);
    assert_eq!(fair_nodes(1000, [&blind, &None]), [1000, 1000]);
}
