//! Tuning the search by games: simultaneous perturbation stochastic approximation (SPSA).
//!
//! For each pair of games every parameter is nudged up or down at random, and the opponent's the
//! other way. All of them then move a little towards the winner's.

use std::collections::HashSet;
use std::fmt;

use rand::RngExt;
use rayon::prelude::*;

use crate::engine::{SyncSearch, Variant};
use crate::play::{Adjudication, Agreement, EvalChoice, ResignRule, play_pair};
use crate::records::openings::{Series, generator};
use crate::search::{Setting, TuningError};
use crate::train;

const OPENING_PLIES: usize = 8;
/// So many pairs are played with the same values, however many threads there are.
const BATCH: u64 = 16;
/// A nudge, as a share of the parameter's range. A smaller one would drown in the noise of games.
const NUDGE: f64 = 1.0 / 6.0;
/// The rates of all the pairs add up to this many nudges for each game won.
const TOTAL_RATE: f64 = 25.0;
/// Keeps a short run from jumping about.
const MAX_RATE: f64 = 0.03;
const RESIGN_SCORE: i32 = 600;
const HEADING: &str = "# Pairs of games so far: ";

/// How far a run has got. Its text can be given to the engine as it is.
#[derive(Clone)]
pub struct Progress {
    pub pairs: u64,
    pub settings: Vec<Setting>,
}

impl Progress {
    pub fn parse(text: &str) -> Result<Self, TuningError> {
        let pairs = text.lines().find_map(|line| line.strip_prefix(HEADING)?.trim().parse().ok());
        Ok(Self { pairs: pairs.unwrap_or(0), settings: Setting::parse_all(text)? })
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{HEADING}{}", self.pairs)?;
        self.settings
            .iter()
            .try_for_each(|it| writeln!(formatter, "{} = {}", it.parameter.name, it.value))
    }
}

pub struct Spsa {
    /// The games take turns.
    pub variants: Vec<(Variant, EvalChoice)>,
    /// Of the whole run.
    pub pairs: u64,
    pub soft_nodes: u64,
    pub seed: u64,
}

impl Spsa {
    /// Plays the next few pairs.
    pub fn advance(&self, progress: &mut Progress) {
        let numbers = progress.pairs..(progress.pairs + BATCH).min(self.pairs);
        let trials = numbers.clone().into_par_iter().map(|number| {
            let nudges = self.nudges(number, &progress.settings);
            (self.lead(number, &progress.settings, &nudges) * self.rate(number), nudges)
        });
        for (step, nudges) in trials.collect::<Vec<_>>() {
            progress.settings = moved(&progress.settings, &nudges, step);
        }
        progress.pairs = numbers.end;
    }

    /// It falls to nothing, so that the end of the run averages out the luck of its start.
    fn rate(&self, number: u64) -> f64 {
        let pairs = self.pairs as f64;
        (2.0 * TOTAL_RATE / pairs).min(MAX_RATE) * (1.0 - number as f64 / pairs)
    }

    fn nudges(&self, number: u64, settings: &[Setting]) -> Vec<f64> {
        // The openings have the seed itself.
        let mut generator = generator(!self.seed, number);
        let nudge = |setting: &Setting| {
            let range = &setting.parameter.range;
            f64::from(range.end() - range.start()) * if generator.random() { NUDGE } else { -NUDGE }
        };
        settings.iter().map(nudge).collect()
    }

    /// The wins of the values that have the nudges added, less those of the other side.
    fn lead(&self, number: u64, settings: &[Setting], nudges: &[f64]) -> f64 {
        let (variant, evaluation) = &self.variants[number as usize % self.variants.len()];
        let mut series = Series::new(variant.clone(), OPENING_PLIES, self.seed);
        let Some((_, opening)) = series.choose(number, &HashSet::new()) else { return 0.0 };
        let mut searchers = [1.0, -1.0].map(|sign| {
            let mut searcher = SyncSearch::new(2).expect("2 MB of memory are free");
            searcher.settings = moved(settings, nudges, sign);
            searcher
        });
        let adjudication = Adjudication {
            resign: Some(ResignRule { moves: 2, score: RESIGN_SCORE, agreement: Agreement::Both }),
            ..train::adjudication(opening.moves().len())
        };
        let [first, second] = play_pair(
            &opening,
            &mut searchers,
            [evaluation; 2],
            [self.soft_nodes; 2],
            adjudication,
        );
        (first + second) as f64 - 2.0
    }
}

fn moved(settings: &[Setting], nudges: &[f64], times: f64) -> Vec<Setting> {
    settings.iter().zip(nudges).map(|(setting, nudge)| setting.moved_by(nudge * times)).collect()
}
