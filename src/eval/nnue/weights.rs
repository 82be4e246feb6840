//! A network in floating point, and its quantisation.

use super::{ACTIVATION_ONE, BLOCK, Block, Domain, MAX_OUTPUT_WEIGHT, Network, WEIGHT_ONE};

pub type Units = [f32; BLOCK];

/// Rows of `width` blocks: the hidden biases, two of output weights, one that starts with the
/// output bias, and then one for each input.
#[derive(Clone)]
pub struct Weights {
    pub width: usize,
    pub blocks: Vec<Units>,
}

pub const BIASES: usize = 0;
pub const OUTPUTS: usize = 1;
pub const OUTPUT_BIAS: usize = 3;
pub const FIRST_INPUT: usize = 4;
const MAX_OUTPUT: f32 = MAX_OUTPUT_WEIGHT as f32 / WEIGHT_ONE as f32;

#[inline(always)]
pub fn add_times(sums: &mut Units, factor: f32, units: &Units) {
    for unit in 0..BLOCK {
        sums[unit] += factor * units[unit];
    }
}

#[inline(always)]
pub fn add_multiple(row: &mut [Units], factor: f32, other: &[Units]) {
    for (sums, units) in row.iter_mut().zip(other) {
        // A copy cannot overlap the other row, which lets the loop vectorise.
        let mut total = *sums;
        add_times(&mut total, factor, units);
        *sums = total;
    }
}

/// Summed in lanes, which vectorises and still gives the same bits on every machine.
#[inline(always)]
pub fn dot(first: &[Units], second: &[Units]) -> f32 {
    let mut lanes = [0.0; 16];
    for (first, second) in first.iter().zip(second) {
        for unit in 0..BLOCK {
            lanes[unit % 16] += first[unit] * second[unit];
        }
    }
    let quarter =
        |lane: usize| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

impl Weights {
    pub fn zeros(width: usize, rows: usize) -> Self {
        Self { width, blocks: vec![[0.0; BLOCK]; width * rows] }
    }

    pub const fn rows(&self) -> usize {
        self.blocks.len() / self.width
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Units] {
        &self.blocks[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Units] {
        &mut self.blocks[row * self.width..][..self.width]
    }

    /// Keeps the output weights within what can be quantised.
    pub fn clip(&mut self) {
        for row in [OUTPUTS, OUTPUTS + 1] {
            for weight in self.row_mut(row).as_flattened_mut() {
                *weight = weight.clamp(-MAX_OUTPUT, MAX_OUTPUT);
            }
        }
    }

    /// The reverse of `quantise`.
    pub fn of(network: &Network) -> Self {
        let real = |blocks: &[Block], one: i32| -> Vec<Units> {
            blocks.iter().map(|block| block.0.map(|it| f32::from(it) / one as f32)).collect()
        };
        let width = network.biases.len();
        let mut output_bias = Self::zeros(width, 1).blocks;
        output_bias[0][0] = network.output_bias as f32 / (ACTIVATION_ONE * WEIGHT_ONE) as f32;
        let rows = [
            real(&network.biases, ACTIVATION_ONE),
            real(&network.outputs, WEIGHT_ONE),
            output_bias,
            real(&network.inputs, ACTIVATION_ONE),
        ];
        Self { width, blocks: rows.concat() }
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
            rules: Default::default(),
            inputs: rows(FIRST_INPUT, self.rows() - FIRST_INPUT, ACTIVATION_ONE),
            biases: rows(BIASES, 1, ACTIVATION_ONE),
            outputs: rows(OUTPUTS, 2, WEIGHT_ONE),
            output_bias: (self.row(OUTPUT_BIAS)[0][0] * (ACTIVATION_ONE * WEIGHT_ONE) as f32)
                .round() as i32,
        }
    }
}
