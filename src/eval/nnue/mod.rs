//! Efficiently updatable networks: (piece, square) inputs from both sides' views, one hidden
//! layer of squared clipped units, and one output.

mod accumulators;
mod domain;
mod embedded;
mod file;
mod layout;
pub mod motif;
pub mod weights;

use std::collections::BTreeSet;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::Evaluated;
use crate::board::cpu::Cpu;
use crate::rules::RulesChecksum;
pub use accumulators::Accumulators;
pub use domain::{Domain, Mismatch};
#[cfg(test)]
pub use embedded::embedded;
pub use embedded::{Source, all_embedded, general_model, linked, shipped};
pub use file::{MAX_FILE_BYTES, NetworkError, read_hidden_size};
pub use layout::{Layout, Perspective};
pub use motif::{Motif, Motifs};

/// The hidden layer is a whole number of blocks.
pub const BLOCK: usize = 64;
pub const MAX_HIDDEN: usize = 1024;
/// What a hidden unit's 1.0 is stored as.
pub const ACTIVATION_ONE: i32 = 255;
/// What an output weight's 1.0 is stored as.
pub const WEIGHT_ONE: i32 = 64;
/// Keeps an activation times an output weight within 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Centipawns for an output of 1.0.
pub const OUTPUT_SCALE: i32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub domain: Domain,
    /// Those of the games that `circlet learn` made it for. Other networks go by their domain alone.
    pub rules: BTreeSet<RulesChecksum>,
    /// One row for each input: those of the pieces, and then those of the motifs.
    pub inputs: Vec<Block>,
    pub biases: Vec<Block>,
    /// A row for the side to move, then one for its opponent.
    pub outputs: Vec<Block>,
    pub output_bias: i32,
}

impl Network {
    /// How many hidden units each side's view feeds.
    pub fn hidden(&self) -> usize {
        self.biases.len() * BLOCK
    }

    /// How many of its game's motifs it knows, from the first on.
    pub fn motifs(&self) -> usize {
        (self.inputs.len() / self.biases.len() - self.domain.inputs()) / Motif::INPUTS
    }
}

/// A network together with the way that one game's pieces map to its inputs.
pub struct Nnue {
    network: Arc<Network>,
    layout: Layout,
    cpu: Cpu,
}

impl Nnue {
    pub fn new<G: Evaluated>(
        mut network: Arc<Network>,
        game: &G,
        cpu: Cpu,
    ) -> Result<Self, NetworkError> {
        let (own, offered) = (network.motifs(), game.motifs().count);
        let layout =
            Layout::new(&network.domain, game, own != 0).map_err(NetworkError::Mismatch)?;
        if own > offered {
            return Err(NetworkError::Motifs { own, game: offered });
        }
        if (1..offered).contains(&own) {
            let blocks = network.domain.motif_inputs(offered).end * network.biases.len();
            Arc::make_mut(&mut network).inputs.resize(blocks, Block::zeroed());
        }
        Ok(Self { network, layout, cpu })
    }

    pub fn sees_motifs(&self) -> bool {
        self.network.motifs() != 0
    }
}
