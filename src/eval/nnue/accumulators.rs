//! Incremental inference: the hidden layer's sums follow each move as it is made. That fills the
//! wait for the new position's entry in the table.
//!
//! The kernels are plain integer loops that are compiled once for AVX2 and once portably, so the
//! two agree bit for bit.

use arrayvec::ArrayVec;

use super::{ACTIVATION_ONE, BLOCK, Block, Motif, Network, Nnue, OUTPUT_SCALE, WEIGHT_ONE};
use crate::board::cpu::accelerated;
use crate::board::{Colour, PerColour};
use crate::eval::Evaluated;
use crate::game::{Changes, Move, Placed, Ruleset};

pub struct Accumulators<'a> {
    fitted: &'a Nnue,
    network: &'a Network,
    /// A row for each position of the line, and then room for more.
    sums: Vec<PerColour<Block>>,
    /// Where the last position's row begins.
    last: usize,
}

impl<'a> Accumulators<'a> {
    pub fn new<G: Ruleset>(fitted: &'a Nnue, game: &G, root: &G::Position) -> Self {
        let network = &*fitted.network;
        let sums = network.biases.iter().map(|&biases| PerColour([biases; 2])).collect();
        let mut accumulators = Self { fitted, network, sums, last: 0 };
        Colour::BOTH.into_iter().for_each(|side| accumulators.refresh(game, root, side));
        accumulators
    }

    #[inline(always)]
    pub fn push<G: Ruleset>(
        &mut self,
        game: &G,
        before: &G::Position,
        played: Move,
        after: &G::Position,
    ) {
        accelerated!(self.fitted.cpu, {
            // The usual width needs no loop.
            match self.network.biases.len() {
                1 => self.follow(game, before, played, after, 1),
                width => self.follow(game, before, played, after, width),
            }
        });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.last -= self.network.biases.len();
    }

    /// `width` is the number of blocks in a row.
    #[inline(always)]
    fn follow<G: Ruleset>(
        &mut self,
        game: &G,
        before: &G::Position,
        played: Move,
        after: &G::Position,
        width: usize,
    ) {
        let start = self.last;
        self.last += width;
        if self.sums.len() < start + 2 * width {
            self.grow();
        }
        let changes = game.changes(before, played);
        if !changes.are_listed() {
            return self.follow_unlisted(game, before, after);
        }
        let Changes { removed: [left, taken], added: [entered, other] } = changes;
        let (views, inputs) = (self.fitted.layout.views(game, after), &self.network.inputs[..]);
        let (old, new) = self.sums[start..start + 2 * width].split_at_mut(width);
        let rows = |piece: Placed| views.rows(inputs, width, piece);
        let (left, entered) = (rows(left), rows(entered));
        let taken = taken.is_something().then(|| rows(taken));
        let other = other.is_something().then(|| rows(other));
        for block in 0..width {
            let mut sums = old[block];
            combine_both(&mut sums, left, block, i16::wrapping_sub);
            combine_both(&mut sums, entered, block, i16::wrapping_add);
            if let Some(taken) = taken {
                combine_both(&mut sums, taken, block, i16::wrapping_sub);
            }
            if let Some(other) = other {
                combine_both(&mut sums, other, block, i16::wrapping_add);
            }
            new[block] = sums;
        }
        self.refresh_mirrored(game, before, after);
    }

    /// For a move that changes many pieces, such as a blast.
    #[inline(never)]
    fn follow_unlisted<G: Ruleset>(&mut self, game: &G, before: &G::Position, after: &G::Position) {
        let Network { inputs, biases, .. } = self.network;
        let (views, width) = (self.fitted.layout.views(game, after), biases.len());
        accelerated!(self.fitted.cpu, {
            for block in 0..width {
                let rows = |piece: Placed| views.rows(inputs, width, piece);
                let mut sums = self.sums[self.last - width + block];
                game.for_each_difference(
                    before,
                    after,
                    #[inline(always)]
                    |piece| combine_both(&mut sums, rows(piece), block, i16::wrapping_sub),
                );
                game.for_each_difference(
                    after,
                    before,
                    #[inline(always)]
                    |piece| combine_both(&mut sums, rows(piece), block, i16::wrapping_add),
                );
                self.sums[self.last + block] = sums;
            }
        });
        self.refresh_mirrored(game, before, after);
    }

    /// A side whose king has crossed the middle sees every piece elsewhere.
    #[inline(always)]
    fn refresh_mirrored<G: Ruleset>(
        &mut self,
        game: &G,
        before: &G::Position,
        after: &G::Position,
    ) {
        let layout = &self.fitted.layout;
        let (was, is) = (layout.views(game, before).mirrored, layout.views(game, after).mirrored);
        for side in Colour::BOTH {
            if is[side] != was[side] {
                self.refresh(game, after, side);
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.sums.extend_from_within(..);
    }

    /// Computes a side's sums for the last position from its pieces.
    #[inline(never)]
    fn refresh<G: Ruleset>(&mut self, game: &G, position: &G::Position, side: Colour) {
        let Network { inputs: rows, biases, .. } = self.network;
        let views = self.fitted.layout.views(game, position);
        accelerated!(self.fitted.cpu, {
            for (block, mut sums) in biases.iter().copied().enumerate() {
                game.for_each_piece(
                    position,
                    #[inline(always)]
                    |piece| {
                        let row = usize::from(views.input(side, piece)) * biases.len();
                        combine(&mut sums, &rows[row + block], i16::wrapping_add);
                    },
                );
                self.sums[self.last + block][side] = sums;
            }
        });
    }

    /// Of the last position. A move changes motifs all over the board, so they are added only here.
    #[inline(always)]
    pub fn evaluate<G: Evaluated>(
        &self,
        game: &G,
        tables: &G::Weights,
        position: &G::Position,
    ) -> i32 {
        accelerated!(self.fitted.cpu, {
            let Network { inputs: rows, outputs, output_bias, .. } = self.network;
            let (mover, width) = (position.as_ref().side, outputs.len() / 2);
            let mut motifs = ArrayVec::<[u16; 2], { Motif::MOST_AT_ONCE }>::new();
            self.fitted.layout.for_each_motif(
                game,
                tables,
                position,
                mover,
                #[inline(always)]
                |inputs| motifs.push(inputs),
            );
            let (own, other) = outputs.split_at(width);
            let blocks = self.sums[self.last..].iter().zip(own).zip(other);
            let mut total = 0_i32;
            for (block, ((sums, own), other)) in blocks.enumerate() {
                let (mut own_sums, mut other_sums) = (sums[mover], sums[!mover]);
                let weights = |input: u16| &rows[usize::from(input) * width + block];
                if block < game.motifs().blocks {
                    for &[own_input, other_input] in &motifs {
                        combine(&mut own_sums, weights(own_input), i16::wrapping_add);
                        combine(&mut other_sums, weights(other_input), i16::wrapping_add);
                    }
                }
                total = total.wrapping_add(activate(&own_sums, own));
                total = total.wrapping_add(activate(&other_sums, other));
            }
            let output = i64::from(total / ACTIVATION_ONE) + i64::from(*output_bias);
            (output * i64::from(OUTPUT_SCALE) / i64::from(ACTIVATION_ONE * WEIGHT_ONE)) as i32
        })
    }
}

#[inline(always)]
fn combine_both(
    PerColour([white, black]): &mut PerColour<Block>,
    rows: [&[Block]; 2],
    block: usize,
    operation: impl Fn(i16, i16) -> i16,
) {
    combine(white, &rows[0][block], &operation);
    combine(black, &rows[1][block], &operation);
}

#[inline(always)]
fn combine(sums: &mut Block, weights: &Block, operation: impl Fn(i16, i16) -> i16) {
    for unit in 0..BLOCK {
        sums.0[unit] = operation(sums.0[unit], weights.0[unit]);
    }
}

/// Multiplying by the weight before squaring keeps both factors in 16 bits.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn activate(sums: &Block, weights: &Block) -> i32 {
    let mut total = 0_i32;
    for unit in 0..BLOCK {
        let active = sums.0[unit].clamp(0, ACTIVATION_ONE as i16);
        total += i32::from(active.wrapping_mul(weights.0[unit])) * i32::from(active);
    }
    total
}

/// For WebAssembly the compiler does not find the dot product by itself.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn activate(sums: &Block, weights: &Block) -> i32 {
    use std::arch::wasm32::*;
    let [sums, weights] = [sums, weights].map(bytemuck::cast_ref::<_, [v128; BLOCK / 8]>);
    let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVATION_ONE as i16));
    let totals = sums.iter().zip(weights).fold(zero, |totals, (&sums, &weights)| {
        let active = i16x8_min(i16x8_max(sums, zero), one);
        i32x4_add(totals, i32x4_dot_i16x8(i16x8_mul(active, weights), active))
    });
    bytemuck::cast::<_, [i32; 4]>(totals).into_iter().sum()
}
