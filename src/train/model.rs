//! A network's forward and backward pass.

use arrayvec::ArrayVec;
use rand::RngExt;
use rayon::prelude::*;

use super::samples::{MAX_RUN_LENGTH, Run, SampleSet, Step};
use super::targets::{self, Surprises};
use crate::board::Colour;
use crate::board::cpu::{Cpu, accelerated, prefetch};
use crate::eval::nnue::BLOCK;
use crate::eval::nnue::weights::{
    BIASES, FIRST_INPUT, OUTPUT_BIAS, OUTPUTS, Weights, add_multiple, add_times,
};

/// A new unit starts where it is not clipped, and so has a slope to learn from.
pub const FIRST_BIAS: f32 = 0.25;
/// Runs that a thread evaluates at a time.
const PART: usize = 512;

impl Weights {
    pub fn add(&mut self, other: &Self) {
        accelerated!(Cpu::detect(), add_multiple(&mut self.blocks, 1.0, &other.blocks));
    }

    /// With new units up to `width` blocks, which say too little to spoil what the others know.
    pub fn widened(&self, width: usize, generator: &mut impl RngExt) -> Self {
        let mut wider = Self::zeros(width.max(self.width), self.rows());
        for (row, blocks) in wider.blocks.chunks_mut(wider.width).enumerate() {
            let (old, new) = blocks.split_at_mut(self.width);
            old.copy_from_slice(self.row(row));
            new.as_flattened_mut().fill_with(|| match row {
                BIASES => FIRST_BIAS,
                OUTPUT_BIAS => 0.0,
                _ => generator.random_range(-0.03..0.03),
            });
        }
        wider
    }

    /// Room for the hidden layer of a run: a row for each sample and view.
    fn activations(&self) -> Self {
        Self::zeros(self.width, 2 * MAX_RUN_LENGTH)
    }

    /// The summed squared error over `runs`, whose gradient is added to `gradient` if given.
    pub fn loss(
        &self,
        set: &SampleSet,
        runs: &[Run],
        targets: &[f32],
        surprises: Surprises,
        mut gradient: Option<&mut Self>,
    ) -> f64 {
        let (mut hidden, mut loss) = (self.activations(), 0.0);
        let most_pull = surprises.most_pull();
        accelerated!(Cpu::detect(), {
            for (index, &run) in runs.iter().enumerate() {
                if let Some(&later) = runs.get(index + 2) {
                    set.prefetch(later);
                    prefetch(&targets[later.samples().start]);
                }
                let steps = set.steps(run);
                let mut slopes = self.forward(&steps, &mut hidden);
                for (slope, target) in slopes.iter_mut().zip(&targets[run.samples()]) {
                    let (expectation, error) = (*slope, *slope - target);
                    loss += f64::from(error * error);
                    let pull = error.clamp(-most_pull, most_pull);
                    *slope = 2.0 * pull * expectation * (1.0 - expectation);
                }
                if let Some(gradient) = &mut gradient {
                    self.backward(&steps, &hidden, &slopes, gradient);
                }
            }
        });
        loss
    }

    /// The share of the points that the network expects in each sample.
    pub fn opinions(&self, set: &SampleSet) -> Vec<f32> {
        let mut opinions = vec![0.0; set.samples.len()];
        let mut rest = &mut opinions[..];
        let parts = set.runs.chunks(PART).filter_map(|runs| {
            Some((runs, rest.split_off_mut(..runs.iter().map(|run| run.samples().len()).sum())?))
        });
        parts.collect::<Vec<_>>().into_par_iter().for_each(|(runs, opinions)| {
            let (mut hidden, mut places) = (self.activations(), opinions.iter_mut());
            accelerated!(Cpu::detect(), {
                for &run in runs {
                    let found = self.forward(&set.steps(run), &mut hidden);
                    found.into_iter().zip(&mut places).for_each(|(it, place)| *place = it);
                }
            });
        });
        opinions
    }

    /// The share of the points that each sample is expected to bring. Leaves the clipped
    /// activations in `hidden`.
    #[inline(always)]
    fn forward(&self, steps: &[Step<'_>], hidden: &mut Self) -> ArrayVec<f32, MAX_RUN_LENGTH> {
        let mut lanes = [[0.0; 8]; MAX_RUN_LENGTH];
        for view in Colour::BOTH {
            for block in 0..self.width {
                let mut sums = self.row(BIASES)[block];
                for (index, (mover, changes)) in steps.iter().enumerate() {
                    for change in changes[view] {
                        let row = FIRST_INPUT + change.input();
                        add_times(&mut sums, change.sign(), &self.blocks[row * self.width + block]);
                    }
                    let weights = &self.row(OUTPUTS + usize::from(view != *mover))[block];
                    let active = &mut hidden.row_mut(2 * index + view as usize)[block];
                    let mut output = lanes[index];
                    for unit in 0..BLOCK {
                        active[unit] = sums[unit].clamp(0.0, 1.0);
                        output[unit % 8] += active[unit] * active[unit] * weights[unit];
                    }
                    lanes[index] = output;
                }
            }
        }
        let output = |lanes: &[f32; 8]| self.row(OUTPUT_BIAS)[0][0] + lanes.iter().sum::<f32>();
        lanes[..steps.len()].iter().map(output).map(targets::expectation).collect()
    }

    /// A change lasts to the end of its run, so it takes the slopes of all the samples from it on.
    #[inline(always)]
    fn backward(&self, steps: &[Step<'_>], hidden: &Self, slopes: &[f32], gradient: &mut Self) {
        gradient.row_mut(OUTPUT_BIAS)[0][0] += slopes.iter().sum::<f32>();
        for view in Colour::BOTH {
            for block in 0..self.width {
                let mut onwards = [0.0; BLOCK];
                for (index, (mover, changes)) in steps.iter().enumerate().rev() {
                    let (row, slope) = (OUTPUTS + usize::from(view != *mover), slopes[index]);
                    let active = &hidden.row(2 * index + view as usize)[block];
                    let (weights, outputs) =
                        (&self.row(row)[block], &mut gradient.row_mut(row)[block]);
                    for unit in 0..BLOCK {
                        outputs[unit] += slope * active[unit] * active[unit];
                        let unclipped = if active[unit] < 1.0 { active[unit] } else { 0.0 };
                        onwards[unit] += 2.0 * slope * unclipped * weights[unit];
                    }
                    for change in changes[view] {
                        let row = FIRST_INPUT + change.input();
                        let sums = &mut gradient.blocks[row * self.width + block];
                        add_times(sums, change.sign(), &onwards);
                    }
                }
                add_times(&mut gradient.row_mut(BIASES)[block], 1.0, &onwards);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::PerColour;
    use crate::records::openings::generator;
    use crate::train::samples::Collector;

    #[test]
    fn the_gradient_of_a_run_is_that_of_its_samples_taken_apart() {
        let (mut generator, mut weights) = (generator(1, 0), Weights::zeros(2, FIRST_INPUT + 12));
        weights.blocks.as_flattened_mut().fill_with(|| generator.random_range(-0.1..0.15));
        let (mut together, mut apart) = (Collector::default(), SampleSet::default());
        for (step, side) in (0..7).zip(Colour::BOTH.into_iter().cycle()) {
            let inputs = PerColour([vec![0, 1, 2, 3 + step], vec![11, 10, 9, 8 - step]]);
            let mut alone = Collector::default();
            alone.push(inputs.clone(), side, 1, 0.3);
            apart.append(&alone.set);
            together.push(inputs, side, 1, 0.3);
        }
        assert_eq!((together.set.runs.len(), apart.runs.len()), (1, 7));
        let [first, second] = [together.set, apart].map(|set| {
            let mut gradient = Weights::zeros(2, FIRST_INPUT + 12);
            let (targets, surprises) = (set.outlooks(), Surprises::Limited);
            let loss = weights.loss(&set, &set.runs, &targets, surprises, Some(&mut gradient));
            [gradient.blocks.as_flattened(), &[loss as f32]].concat()
        });
        assert!(first.iter().filter(|slope| slope.abs() > 1e-4).count() > 500);
        assert!(first.iter().zip(second).all(|(one, other)| (one - other).abs() < 1e-5));
    }
}
