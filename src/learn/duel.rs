//! A quick match between two evaluations, in which both search the same number of nodes.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use circlet_core::board::{Colour, PerColour};
use circlet_core::engine::{Solo, Variant};
use circlet_core::records::openings::Series;
use circlet_core::statistics::Tally;
use circlet_core::train::selfplay::{self, Judge};
use rayon::prelude::*;

const OPENING_PLIES: usize = 8;

pub struct Duel {
    /// The games take turns, each with the challenger's evaluation and then the defender's.
    pub variants: Vec<(Variant, Judge, Judge)>,
    pub soft_nodes: u64,
    pub seed: u64,
}

impl Duel {
    /// The challenger's results, from pairs of games for as long as the next one's number `is_wanted`.
    pub fn play(&self, is_wanted: &(dyn Fn(u64) -> bool + Sync)) -> Tally {
        let (next, shared) = (AtomicU64::new(0), Mutex::new((Tally::default(), HashSet::new())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            let mut solos = [(); 2].map(|()| Solo::new(1).expect("1 MB of memory is free"));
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
                let points = Colour::each(|own| {
                    let judges =
                        PerColour::from_fn(|side| if side == own { challenger } else { defender });
                    let played =
                        selfplay::finish(&mut opening.clone(), judges, &mut solos, self.soft_nodes);
                    played.winner.map_or(1, |winner| 2 * usize::from(winner == own))
                });
                let tally = &mut lock().0;
                points.iter().for_each(|&half_points| tally.games[half_points] += 1);
                tally.pairs[points[0] + points[1]] += 1;
            }
        });
        lock().0
    }
}
