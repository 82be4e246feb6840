//! The network in floating point: its forward and backward pass, and its quantisation.

use std::collections::HashMap;

use bytemuck::Zeroable;
use rand::Rng;
use rayon::prelude::*;

use super::samples::Sample;
use super::targets;
use crate::board::cpu::{Cpu, accelerated, prefetch};
use crate::eval::network::{
    ACTIVATION_ONE, BLOCK, Block, Domain, MOST_OUTPUT_WEIGHT, Network, WEIGHT_ONE,
};

pub type Units = [f32; BLOCK];

/// Rows of `width` blocks: the hidden biases, two of output weights, one that starts with the
/// output bias, and then one for each input.
#[derive(Clone)]
pub struct Weights {
    pub width: usize,
    pub blocks: Vec<Units>,
}

const BIASES: usize = 0;
const OUTPUTS: usize = 1;
const OUTPUT_BIAS: usize = 3;
const FIRST_INPUT: usize = 4;
/// A larger error pulls no harder (Huber's loss): it is mostly tactics, which no weight can learn.
const MOST_PULL: f32 = 0.04;
/// Samples that a thread evaluates at a time.
const PART: usize = 4096;
const LARGEST_OUTPUT: f32 = MOST_OUTPUT_WEIGHT as f32 / WEIGHT_ONE as f32;

#[inline(always)]
fn add(row: &mut [Units], other: &[Units]) {
    for (units, others) in row.iter_mut().zip(other) {
        *units = std::array::from_fn(|unit| units[unit] + others[unit]);
    }
}

impl Weights {
    pub fn zeros(width: usize, rows: usize) -> Self {
        Self { width, blocks: vec![[0.0; BLOCK]; width * rows] }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Units] {
        &self.blocks[row * self.width..][..self.width]
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [Units] {
        &mut self.blocks[row * self.width..][..self.width]
    }

    pub fn add(&mut self, other: &Self) {
        accelerated!(Cpu::detect(), add(&mut self.blocks, &other.blocks));
    }

    /// The summed squared error over `samples`, whose gradient is added to `gradient` if given.
    pub fn loss(
        &self,
        samples: &[Sample],
        inputs: &[u16],
        result_share: f32,
        mut gradient: Option<&mut Self>,
    ) -> f64 {
        let (mut hidden, mut loss) = (Self::zeros(self.width, 2), 0.0);
        accelerated!(Cpu::detect(), {
            for (index, sample) in samples.iter().enumerate() {
                if let Some(later) = samples.get(index + 4) {
                    later.inputs(inputs).iter().for_each(|view| prefetch(&view[view.len() / 2]));
                }
                let views = sample.inputs(inputs);
                let expectation = targets::expectation(self.forward(views, &mut hidden));
                let error = expectation - sample.target(result_share);
                loss += f64::from(error * error);
                if let Some(gradient) = &mut gradient {
                    let pull = error.clamp(-MOST_PULL, MOST_PULL);
                    let slope = 2.0 * pull * expectation * (1.0 - expectation);
                    self.backward(views, &mut hidden, slope, gradient);
                }
            }
        });
        loss
    }

    /// The share of the points that the network expects in each sample.
    pub fn opinions(&self, samples: &[Sample], inputs: &[u16]) -> Vec<f32> {
        let mut opinions = vec![0.0; samples.len()];
        let parts = samples.par_chunks(PART).zip(opinions.par_chunks_mut(PART));
        parts.for_each(|(samples, opinions)| {
            let mut hidden = Self::zeros(self.width, 2);
            accelerated!(Cpu::detect(), {
                for (sample, opinion) in samples.iter().zip(opinions) {
                    let output = self.forward(sample.inputs(inputs), &mut hidden);
                    *opinion = targets::expectation(output);
                }
            });
        });
        opinions
    }

    /// Leaves the clipped activations in `hidden`.
    #[inline(always)]
    fn forward(&self, views: [&[u16]; 2], hidden: &mut Self) -> f32 {
        let mut lanes = [0.0; 8];
        for (side, view) in views.into_iter().enumerate() {
            for block in 0..self.width {
                let mut sums = self.row(BIASES)[block];
                for &input in view {
                    let weights =
                        &self.blocks[(FIRST_INPUT + usize::from(input)) * self.width + block];
                    for unit in 0..BLOCK {
                        sums[unit] += weights[unit];
                    }
                }
                let weights = &self.row(OUTPUTS + side)[block];
                let active = &mut hidden.row_mut(side)[block];
                for unit in 0..BLOCK {
                    active[unit] = sums[unit].clamp(0.0, 1.0);
                    lanes[unit % 8] += active[unit] * active[unit] * weights[unit];
                }
            }
        }
        self.row(OUTPUT_BIAS)[0][0] + lanes.iter().sum::<f32>()
    }

    #[inline(always)]
    fn backward(&self, views: [&[u16]; 2], hidden: &mut Self, slope: f32, gradient: &mut Self) {
        gradient.row_mut(OUTPUT_BIAS)[0][0] += slope;
        for (side, view) in views.into_iter().enumerate() {
            for block in 0..self.width {
                let (active, weights) =
                    (&hidden.row(side)[block], &self.row(OUTPUTS + side)[block]);
                let (outputs, mut slopes) =
                    (&mut gradient.row_mut(OUTPUTS + side)[block], [0.0; BLOCK]);
                for unit in 0..BLOCK {
                    outputs[unit] += slope * active[unit] * active[unit];
                    let unclipped = if active[unit] < 1.0 { active[unit] } else { 0.0 };
                    slopes[unit] = 2.0 * slope * unclipped * weights[unit];
                }
                for row in
                    view.iter().map(|&input| FIRST_INPUT + usize::from(input)).chain([BIASES])
                {
                    let sums = &mut gradient.blocks[row * self.width + block];
                    for unit in 0..BLOCK {
                        sums[unit] += slopes[unit];
                    }
                }
            }
        }
    }

    pub fn quantise(&self, domain: &Domain) -> Network {
        let rows = |first: usize, count: usize, one: i32| {
            let blocks = &self.blocks[first * self.width..][..count * self.width];
            let quantise =
                |units: &Units| Block(units.map(|weight| (weight * one as f32).round() as i16));
            blocks.iter().map(quantise).collect::<Vec<Block>>()
        };
        Network {
            domain: domain.clone(),
            inputs: rows(FIRST_INPUT, domain.inputs(), ACTIVATION_ONE),
            biases: rows(BIASES, 1, ACTIVATION_ONE),
            outputs: rows(OUTPUTS, 2, WEIGHT_ONE),
            output_bias: (self.row(OUTPUT_BIAS)[0][0] * (ACTIVATION_ONE * WEIGHT_ONE) as f32)
                .round() as i32,
        }
    }
}

/// Lets inputs learn from each other, which matters most when data is scarce.
///
/// An input's weights are trained as the sum of a row of its own, a row for its piece wherever it
/// stands, and a row for each way of moving that the piece has, on that square. So a marshal
/// learns from rooks and knights. Only the sum is kept in the finished network.
pub struct Factoring {
    /// The shared rows of each input.
    shared: Vec<Vec<usize>>,
    rows: usize,
}

impl Factoring {
    pub fn new(domain: &Domain) -> Self {
        let mut shared = vec![Vec::new(); domain.inputs()];
        let mut rows: HashMap<(bool, String, Option<usize>), usize> = HashMap::new();
        for (letter, traits) in domain.traits() {
            for (is_own, cell) in [true, false]
                .into_iter()
                .flat_map(|own| (0..domain.cells()).map(move |it| (own, it)))
            {
                let keys = traits.iter().map(|name| (is_own, name.clone(), Some(cell)));
                for key in keys.chain([(is_own, letter.to_string(), None)]) {
                    let next = FIRST_INPUT + domain.inputs() + rows.len();
                    shared[domain.first_input(letter, is_own) + cell]
                        .push(*rows.entry(key).or_insert(next));
                }
            }
        }
        Self { shared, rows: FIRST_INPUT + domain.inputs() + rows.len() }
    }

    /// The parameters to start from.
    pub fn initial(&self, width: usize, generator: &mut impl Rng) -> Weights {
        let mut parameters = Weights::zeros(width, self.rows);
        let own_rows = FIRST_INPUT + self.shared.len();
        for (row, blocks) in parameters.blocks.chunks_mut(width).enumerate() {
            for weight in blocks.as_flattened_mut() {
                *weight = match row {
                    BIASES => 0.25,
                    OUTPUT_BIAS => 0.0,
                    OUTPUTS..OUTPUT_BIAS => generator.random_range(-0.15..0.15),
                    _ if row < own_rows => 0.0,
                    _ => generator.random_range(-0.02..0.02),
                };
            }
        }
        parameters
    }

    /// The network that the parameters add up to.
    pub fn compose(&self, parameters: &Weights) -> Weights {
        let own = &parameters.blocks[..(FIRST_INPUT + self.shared.len()) * parameters.width];
        let mut weights = Weights { width: parameters.width, blocks: own.to_vec() };
        accelerated!(Cpu::detect(), {
            for (input, shared) in self.shared.iter().enumerate() {
                for &row in shared {
                    add(weights.row_mut(FIRST_INPUT + input), parameters.row(row));
                }
            }
        });
        weights
    }

    /// Extends the gradient of the composed network to all the parameters.
    pub fn spread(&self, gradient: &mut Weights) {
        let (width, own_rows) = (gradient.width, FIRST_INPUT + self.shared.len());
        gradient.blocks.resize(self.rows * width, Units::zeroed());
        let (own, others) = gradient.blocks.split_at_mut(own_rows * width);
        accelerated!(Cpu::detect(), {
            for (own, shared) in own.chunks(width).skip(FIRST_INPUT).zip(&self.shared) {
                for &row in shared {
                    add(&mut others[(row - own_rows) * width..][..width], own);
                }
            }
        });
    }

    /// Keeps the output weights within what can be quantised.
    pub fn clip(parameters: &mut Weights) {
        for row in [OUTPUTS, OUTPUTS + 1] {
            for weight in parameters.row_mut(row).as_flattened_mut() {
                *weight = weight.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT);
            }
        }
    }
}
