//! Piece values from results, by logistic regression.
//!
//! The log-odds of White's score are taken to be a constant plus a weight for each piece that White
//! has more of. A value is a weight divided by the first piece's. One game's positions share its
//! result, so the errors are those of whole games (the sandwich estimator), and a ratio's interval
//! is Fieller's.

use super::{CONFIDENCE, Estimate};

/// Keeps the weights finite where the results can be explained perfectly.
const RIDGE: f64 = 0.01;
/// With fewer games than this for a piece, their scatter says too little about its error.
const LEAST_GAMES: usize = 40;

/// One game.
pub struct Sample<'a> {
    /// White's, from 0 to 1.
    pub score: f64,
    /// White's surplus of each piece at some times, each with how much it counts.
    pub surpluses: Vec<(&'a [i8], f64)>,
}

pub struct Value {
    pub estimate: Estimate,
    /// Those in which one side had more of the piece.
    pub games: usize,
}

type Matrix = Vec<Vec<f64>>;

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, element)| *sum += factor * element);
}

fn add_square(sum: &mut Matrix, factor: f64, vector: &[f64]) {
    for (row, &element) in sum.iter_mut().zip(vector).filter(|it| *it.1 != 0.0) {
        add_multiple(row, factor * element, vector);
    }
}

fn diagonal(size: usize, value: f64) -> Matrix {
    let row =
        |row: usize| (0..size).map(|column| if column == row { value } else { 0.0 }).collect();
    (0..size).map(row).collect()
}

/// Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    let mut inverse = diagonal(matrix.len(), 1.0);
    for pivot in 0..matrix.len() {
        let scale = matrix[pivot][pivot];
        matrix[pivot].iter_mut().chain(&mut inverse[pivot]).for_each(|it| *it /= scale);
        let (left, right) = (matrix[pivot].clone(), inverse[pivot].clone());
        for row in (0..matrix.len()).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot];
            add_multiple(&mut matrix[row], factor, &left);
            add_multiple(&mut inverse[row], factor, &right);
        }
    }
    inverse
}

/// Newton's step from some weights, and each game's pull on them.
fn step(samples: &[Sample<'_>], weights: &[f64]) -> (Vec<f64>, Matrix) {
    let size = weights.len();
    let (mut curvature, mut slopes) = (diagonal(size, RIDGE), Vec::new());
    let mut total: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
    let mut inputs = vec![1.0; size];
    for sample in samples {
        let mut slope = vec![0.0; size];
        for &(surplus, share) in &sample.surpluses {
            inputs[..size - 1].iter_mut().zip(surplus).for_each(|(it, &more)| *it = more.into());
            let expected = 1.0 / (1.0 + (-dot(weights, &inputs)).exp());
            add_multiple(&mut slope, share * (sample.score - expected), &inputs);
            add_square(&mut curvature, share * expected * (1.0 - expected), &inputs);
        }
        add_multiple(&mut total, 1.0, &slope);
        slopes.push(slope);
    }
    let inverse = inverse(curvature);
    let solved = |slope: &Vec<f64>| inverse.iter().map(|row| dot(row, slope)).collect();
    (solved(&total), slopes.iter().map(solved).collect())
}

/// `None` for a piece that the sides never differed in, and for all if the first is such a piece.
/// Where the first is a burden, as in losing chess, its value is -1.
pub fn values(samples: &[Sample<'_>], pieces: usize) -> Vec<Option<Value>> {
    let (mut weights, mut covariance) = (vec![0.0; pieces + 1], diagonal(pieces + 1, 0.0));
    for _ in 0..100 {
        let (change, pulls) = step(samples, &weights);
        let largest = change.iter().fold(0.0, |most, it| it.abs().max(most));
        // A full step can overshoot where the curve is flat.
        add_multiple(&mut weights, 1.0 / largest.max(1.0), &change);
        covariance = diagonal(pieces + 1, 0.0);
        pulls.iter().for_each(|pull| add_square(&mut covariance, 1.0, pull));
        if largest < 1e-7 {
            break;
        }
    }
    let games = |piece: usize| {
        let differs = |surplus: &[i8]| surplus.get(piece).is_some_and(|&more| more != 0);
        samples.iter().filter(|sample| sample.surpluses.iter().any(|it| differs(it.0))).count()
    };
    let (unit, unit_games) = (weights[0].abs(), games(0));
    let value = |piece: usize| {
        let (weight, games, spread) = (weights[piece], games(piece), CONFIDENCE * CONFIDENCE);
        // The ratios that the data do not refute are where a quadratic is negative.
        let square = unit * unit - spread * covariance[0][0];
        let linear = weight * unit - spread * covariance[piece][0] * weights[0].signum();
        let constant = weight * weight - spread * covariance[piece][piece];
        let (value, root) = (weight / unit, (linear * linear - square * constant).max(0.0).sqrt());
        let (low, high) = match piece {
            0 => (value, value),
            _ if square <= 0.0 || games.min(unit_games) < LEAST_GAMES => {
                (f64::NEG_INFINITY, f64::INFINITY)
            }
            _ => ((linear - root) / square, (linear + root) / square),
        };
        (games > 0 && unit > 0.0)
            .then_some(Value { estimate: Estimate { value, low, high }, games })
    };
    (0..pieces).map(value).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Fits games whose results are drawn by these values. Each position is given `copies` times,
    /// and a fourth piece is always level.
    fn fitted(truth: [f64; 3], games: usize, copies: usize, seed: u64) -> Vec<Option<Value>> {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let surpluses: Vec<[i8; 4]> = (0..games)
            .map(|_| [3, 2, 1, 0].map(|most| generator.random_range(-most..=most)))
            .collect();
        let samples = surpluses.iter().map(|surplus| {
            let odds = (0.2 + 0.5 * dot(&truth, &surplus.map(f64::from))).exp();
            let score = generator.random_bool(odds / (1.0 + odds)).into();
            Sample { score, surpluses: vec![(&surplus[..], 1.0); copies] }
        });
        values(&Vec::from_iter(samples), 4)
    }

    #[test]
    fn intervals_hold_the_true_values_nineteen_times_in_twenty() {
        for truth in [[1.0, 3.0, 5.0], [-1.0, 2.0, -4.0]] {
            let (mut held, mut width) = (0, 0.0);
            for seed in 0..100 {
                let values = fitted(truth, 600, 3, seed);
                assert_eq!(values[0].as_ref().unwrap().estimate.value, truth[0]);
                assert!(values[3].is_none());
                for piece in [1, 2] {
                    let Estimate { low, high, .. } = values[piece].as_ref().unwrap().estimate;
                    held += usize::from((low..=high).contains(&truth[piece]));
                    width += (high - low) / truth[piece].abs() / 200.0;
                }
            }
            assert!((180..=198).contains(&held) && width < 0.7, "{held} held, {width} wide");
        }
    }

    #[test]
    fn a_few_games_give_values_without_bounds() {
        let values = fitted([1.0, 3.0, 5.0], 12, 1, 1);
        let Estimate { value, low, high } = values[1].as_ref().unwrap().estimate;
        assert!(value.is_finite() && low == f64::NEG_INFINITY && high == f64::INFINITY);
        assert!(fitted([1.0, 3.0, 5.0], 0, 1, 1).iter().all(Option::is_none));
    }
}
