//! The model that turns a game's description into the weights of its network.
//!
//! An input's row is a blend of learnt tables. Some are looked up where the piece stands, some
//! wherever it attacks, and some have a single row. The *mixer*, a small network with one layer of
//! rectified units, reads the input's descriptors and says how much of each table it gets. The
//! biases and output weights are linear in the game's descriptors.

use std::ops::Range;

use super::description::{DESCRIPTORS, Description, Input};
use crate::board::cpu::{Cpu, accelerated};
use crate::eval::nnue::weights::{FIRST_INPUT, Units, Weights, add_multiple, add_times, dot};
use crate::eval::nnue::{BLOCK, Network};

/// The tables of each sort, numbered in one series.
const ANYWHERE: Range<usize> = 0..12;
const STANDING: Range<usize> = 12..24;
const ATTACKED: Range<usize> = 24..27;
pub const TABLES: usize = ATTACKED.end;

/// Where each part of the model's parameters begins.
pub mod rows {
    use super::super::description::BESIDE_GRID;
    use super::super::descriptors::OF_GAME;
    use super::super::grid::POINTS;
    use super::*;

    /// For each of the game's descriptors, its part in the rows of a network that are no inputs.
    pub const HEAD: usize = 0;
    /// The mixer's weights from each descriptor, and then those to each table's share.
    pub const MIXER_INPUTS: usize = HEAD + OF_GAME * FIRST_INPUT;
    pub const MIXER_OUTPUTS: usize = MIXER_INPUTS + DESCRIPTORS;
    /// The tables for the viewer's pieces, and then those for the opponent's.
    pub const FIRST_TABLE: usize = MIXER_OUTPUTS + TABLES;
    pub const ALL: usize = FIRST_TABLE + 2 * PER_SIDE;

    /// These count from the start of a side's tables. The rows of one point lie together.
    pub(super) const WHERE_STANDING: usize = ANYWHERE.end;
    pub(super) const WHERE_ATTACKED: usize =
        WHERE_STANDING + (BESIDE_GRID + 1) * (STANDING.end - STANDING.start);
    pub(super) const PER_SIDE: usize = WHERE_ATTACKED + POINTS * (ATTACKED.end - ATTACKED.start);
}

/// What a row of the parameters belongs to.
#[derive(Clone, Copy)]
pub enum Part {
    Head,
    MixerInput,
    MixerOutput,
    Anywhere,
    Standing,
    Attacked,
}

impl Part {
    pub const fn of(row: usize) -> Self {
        match row {
            ..rows::MIXER_INPUTS => Self::Head,
            rows::MIXER_INPUTS..rows::MIXER_OUTPUTS => Self::MixerInput,
            rows::MIXER_OUTPUTS..rows::FIRST_TABLE => Self::MixerOutput,
            _ => match (row - rows::FIRST_TABLE) % rows::PER_SIDE {
                ..rows::WHERE_STANDING => Self::Anywhere,
                rows::WHERE_STANDING..rows::WHERE_ATTACKED => Self::Standing,
                _ => Self::Attacked,
            },
        }
    }
}

/// A row of a table that goes into an input's row, times the table's share and this weight.
pub struct Term {
    pub row: usize,
    pub table: usize,
    pub weight: f32,
}

impl Input {
    #[inline(always)]
    pub fn for_each_term(&self, mut visit: impl FnMut(Term)) {
        let side = rows::FIRST_TABLE + usize::from(!self.is_own) * rows::PER_SIDE;
        for (first, tables, points) in [
            (side, ANYWHERE, &[(0, 1.0)][..]),
            (side + rows::WHERE_STANDING, STANDING, &self.standing),
            (side + rows::WHERE_ATTACKED, ATTACKED, &self.attacked),
        ] {
            for &(point, weight) in points {
                for (row, table) in
                    (first + usize::from(point) * tables.len()..).zip(tables.clone())
                {
                    visit(Term { row, table, weight });
                }
            }
        }
    }
}

/// What the mixer makes of an input.
pub struct Mixture {
    pub activations: Vec<Units>,
    pub shares: [f32; TABLES],
}

/// The mixer has as many units as the networks that it makes.
#[derive(Clone)]
pub struct Model {
    pub parameters: Weights,
}

impl Model {
    #[inline(always)]
    pub fn mix(&self, input: &Input) -> Mixture {
        let mut activations = vec![[0.0; BLOCK]; self.parameters.width];
        for (block, activations) in activations.iter_mut().enumerate() {
            let mut sums = [0.0; BLOCK];
            for (row, &descriptor) in (rows::MIXER_INPUTS..).zip(&input.descriptors) {
                if descriptor != 0.0 {
                    add_times(&mut sums, descriptor, &self.parameters.row(row)[block]);
                }
            }
            for unit in 0..BLOCK {
                activations[unit] = sums[unit].max(0.0);
            }
        }
        let mut shares = [0.0; TABLES];
        for (row, share) in (rows::MIXER_OUTPUTS..).zip(&mut shares) {
            *share = dot(&activations, self.parameters.row(row));
        }
        Mixture { activations, shares }
    }

    pub fn weights(&self, description: &Description) -> Weights {
        let parameters = &self.parameters;
        let mut weights =
            Weights::zeros(parameters.width, FIRST_INPUT + description.domain.inputs());
        accelerated!(Cpu::detect(), {
            for (index, &descriptor) in description.game.iter().enumerate() {
                for row in 0..FIRST_INPUT {
                    let part = parameters.row(rows::HEAD + index * FIRST_INPUT + row);
                    add_multiple(weights.row_mut(row), descriptor, part);
                }
            }
            for input in &description.inputs {
                let shares = self.mix(input).shares;
                for block in 0..parameters.width {
                    let mut sums = [0.0; BLOCK];
                    input.for_each_term(
                        #[inline(always)]
                        |Term { row, table, weight }| {
                            add_times(
                                &mut sums,
                                weight * shares[table],
                                &parameters.row(row)[block],
                            );
                        },
                    );
                    weights.row_mut(FIRST_INPUT + input.number)[block] = sums;
                }
            }
        });
        weights.clip();
        weights
    }

    pub fn network(&self, description: &Description) -> Network {
        self.weights(description).quantise(&description.domain)
    }
}
