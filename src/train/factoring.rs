//! Weights that several inputs share during training.

use std::collections::HashMap;

use bytemuck::Zeroable;
use rand::RngExt;

use super::model::FIRST_BIAS;
use crate::board::cpu::{Cpu, accelerated};
use crate::eval::nnue::Domain;
use crate::eval::nnue::weights::{
    BIASES, FIRST_INPUT, OUTPUT_BIAS, OUTPUTS, Units, Weights, add_multiple,
};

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
    pub fn new(domain: &Domain, motifs: usize) -> Self {
        let mut shared = vec![Vec::new(); domain.motif_inputs(motifs).end];
        let own_rows = FIRST_INPUT + shared.len();
        let mut rows: HashMap<(bool, String, Option<usize>), usize> = HashMap::new();
        for (letter, traits) in domain.traits() {
            for (is_own, cell) in [true, false]
                .into_iter()
                .flat_map(|own| (0..domain.cells()).map(move |it| (own, it)))
            {
                let keys = traits.iter().map(|name| (is_own, name.clone(), Some(cell)));
                for key in keys.chain([(is_own, letter.to_string(), None)]) {
                    let next = own_rows + rows.len();
                    shared[domain.first_input(letter, is_own) + cell]
                        .push(*rows.entry(key).or_insert(next));
                }
            }
        }
        Self { shared, rows: own_rows + rows.len() }
    }

    /// The parameters to start from.
    pub fn initial(&self, width: usize, generator: &mut impl RngExt) -> Weights {
        let mut parameters = Weights::zeros(width, self.rows);
        let own_rows = FIRST_INPUT + self.shared.len();
        for (row, blocks) in parameters.blocks.chunks_mut(width).enumerate() {
            for weight in blocks.as_flattened_mut() {
                *weight = match row {
                    BIASES => FIRST_BIAS,
                    OUTPUT_BIAS => 0.0,
                    OUTPUTS..OUTPUT_BIAS => generator.random_range(-0.15..0.15),
                    _ if row < own_rows => 0.0,
                    _ => generator.random_range(-0.02..0.02),
                };
            }
        }
        parameters
    }

    /// Parameters that add up to this network.
    pub fn adopt(&self, mut network: Weights) -> Weights {
        network.blocks.resize(self.rows * network.width, Units::zeroed());
        network
    }

    /// The network that the parameters add up to.
    pub fn compose(&self, parameters: &Weights) -> Weights {
        let own = &parameters.blocks[..(FIRST_INPUT + self.shared.len()) * parameters.width];
        let mut weights = Weights { width: parameters.width, blocks: own.to_vec() };
        accelerated!(Cpu::detect(), {
            for (input, shared) in self.shared.iter().enumerate() {
                for &row in shared {
                    add_multiple(weights.row_mut(FIRST_INPUT + input), 1.0, parameters.row(row));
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
                    add_multiple(&mut others[(row - own_rows) * width..][..width], 1.0, own);
                }
            }
        });
    }
}
