//! Elo, its interval and the sequential probability ratio test.
//!
//! Two games from one opening are not independent, so the unit is the pair, with its five possible
//! scores. Where there is no complete pair, it is the game.

use std::f64::consts::SQRT_2;
use std::fmt;

/// The normal quantile for 95%.
const CONFIDENCE: f64 = 1.959_963_984_540_054;

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games by half points scored: losses, draws and wins.
    pub games: [u64; 3],
    /// Complete pairs by half points scored.
    pub pairs: [u64; 5],
}

/// Scores are from 0 to 1.
struct Moments {
    count: f64,
    mean: f64,
    variance: f64,
}

impl Moments {
    fn of(counts: &[u64]) -> Option<Self> {
        let count = counts.iter().sum::<u64>() as f64;
        let average = |value: &dyn Fn(f64) -> f64| {
            let weighted = (0..).zip(counts).map(|(index, &times)| {
                times as f64 * value(f64::from(index) / (counts.len() - 1) as f64)
            });
            weighted.sum::<f64>() / count
        };
        let mean = average(&|score| score);
        (count > 0.0).then(|| Self {
            count,
            mean,
            variance: average(&|score| (score - mean).powi(2)),
        })
    }

    fn standard_error(&self) -> f64 {
        (self.variance / self.count).sqrt()
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// The ends of the 95% interval.
    pub low: f64,
    pub high: f64,
    /// The likelihood of superiority.
    pub superiority: f64,
}

impl Rating {
    pub fn margin(&self) -> f64 {
        if self.elo.is_finite() { (self.high - self.low) / 2.0 } else { f64::INFINITY }
    }
}

impl Tally {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    /// The share of the points, over all games.
    pub fn score(&self) -> f64 {
        Moments::of(&self.games).map_or(0.5, |moments| moments.mean)
    }

    pub fn draw_share(&self) -> f64 {
        self.games[1] as f64 / self.count().max(1) as f64
    }

    fn moments(&self) -> Option<Moments> {
        Moments::of(&self.pairs).or_else(|| Moments::of(&self.games))
    }

    /// The estimate counts every game; its spread comes from the pairs.
    pub fn rating(&self) -> Option<Rating> {
        let (score, error) = (self.score(), self.moments()?.standard_error());
        let lead = if score == 0.5 { 0.0 } else { (score - 0.5) / error };
        Some(Rating {
            elo: elo(score),
            low: elo(score - CONFIDENCE * error),
            high: elo(score + CONFIDENCE * error),
            superiority: (1.0 + libm::erf(lead / SQRT_2)) / 2.0,
        })
    }
}

/// Tests that the difference is `elo1` against that it is `elo0`, with these risks of error.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

pub struct SprtState {
    /// The logarithm of the likelihood ratio.
    ratio: f64,
    lower: f64,
    upper: f64,
}

impl Sprt {
    /// The generalised test in its normal approximation, over complete pairs.
    pub fn state(&self, tally: &Tally) -> SprtState {
        let (null, alternative) = (expected_score(self.elo0), expected_score(self.elo1));
        let ratio = tally.moments().map_or(0.0, |Moments { count, mean, variance }| {
            // Results that are all alike do not show that there is no chance in them.
            let variance = if variance > 0.0 { variance } else { 0.25 / count };
            count * (alternative - null) * (2.0 * mean - null - alternative) / (2.0 * variance)
        });
        let (lower, upper) =
            ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln());
        SprtState { ratio, lower, upper }
    }
}

impl SprtState {
    pub fn is_decided(&self) -> bool {
        !(self.lower..self.upper).contains(&self.ratio)
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ratio, lower, upper } = *self;
        let percent = 100.0 * ratio / upper;
        write!(
            formatter,
            "SPRT: llr {ratio:.3} ({percent:.1}%), lbound {lower:.2}, ubound {upper:.2}"
        )?;
        if self.is_decided() {
            write!(formatter, " - H{} was accepted", u8::from(ratio > 0.0))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 };

    /// Worked apart from this code: from the list of single scores, with the ratio summed over
    /// them as a difference of two normal densities.
    #[test]
    fn figures_equal_worked_examples() {
        for (games, pairs, expected) in [
            ([50, 70, 80], [5, 20, 30, 30, 15], [52.512, 14.671, 91.636, 0.997, 1.290]),
            ([420, 220, 360], [70, 110, 180, 90, 50], [-20.871, -38.668, -3.183, 0.010, -3.181]),
            ([10, 20, 30], [0; 5], [120.412, 50.642, 201.162, 1.000, 0.991]),
        ] {
            let tally = Tally { games, pairs };
            let Rating { elo, low, high, superiority } = tally.rating().unwrap();
            for (found, expected) in
                [elo, low, high, superiority, TEST.state(&tally).ratio].into_iter().zip(expected)
            {
                assert!(
                    (found - expected).abs() < 0.001,
                    "{found} is not {expected} for {tally:?}"
                );
            }
        }
    }

    #[test]
    fn the_test_decides_at_its_bounds() {
        let state = |pairs| TEST.state(&Tally { games: [0; 3], pairs }).to_string();
        assert!(
            state([70, 110, 180, 90, 50]).ends_with("lbound -2.94, ubound 2.94 - H0 was accepted")
        );
        assert!(state([0, 0, 0, 0, 1]).ends_with("ubound 2.94"));
        assert!(state([0, 0, 0, 0, 20]).ends_with("H1 was accepted"));
    }
}
