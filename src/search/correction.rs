//! Correction history: how far the evaluation has been off in like positions.

use super::history::{Context, apply_gravity};
use super::parameters::HISTORY_LIMIT;
use super::tuning::Tuning;
use crate::board::cpu::prefetch;
use crate::board::{Bits, Colour};
use crate::eval::Evaluated;

const INDEX_BITS: u32 = 12;
const SIZE: usize = 1 << INDEX_BITS;

/// The two sides to move are neighbours, since the next ply mostly reads the same places.
type BySide = [[i16; 2]; SIZE];

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Corrections {
    structure: BySide,
    /// By the squares of White's officers, and of Black's.
    officers: [BySide; 2],
    last_move: [i16; Context::COUNT],
    last_two_moves: [i16; 4 * SIZE],
}

#[inline(always)]
fn hash(squares: impl Bits) -> usize {
    let mix = |hash: u64, &word: &u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (squares.words().as_ref().iter().fold(0, mix) >> (u64::BITS - INDEX_BITS)) as usize
}

impl Corrections {
    #[inline(always)]
    fn errors<G: Evaluated>(
        &mut self,
        position: &G::Position,
        [last, before]: [Context; 2],
    ) -> [&mut i16; 5] {
        let (state, officers) = (position.as_ref(), G::officers(position));
        let (side, [white, black]) = (state.side as usize, &mut self.officers);
        [
            &mut self.structure[state.structure_key as usize % SIZE][side],
            &mut white[hash(officers[Colour::White])][side],
            &mut black[hash(officers[Colour::Black])][side],
            &mut self.last_move[last.index()],
            &mut self.last_two_moves[(last.index() * 2053 + before.index()) % (4 * SIZE)],
        ]
    }

    #[inline(always)]
    pub fn prefetch<G: Evaluated>(&mut self, position: &G::Position, contexts: [Context; 2]) {
        self.errors::<G>(position, contexts).into_iter().for_each(|error| prefetch(error));
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn get<G: Evaluated>(
        &mut self,
        tuning: &Tuning,
        position: &G::Position,
        contexts: [Context; 2],
    ) -> i32 {
        let [structure, white, black, last, last_two] =
            self.errors::<G>(position, contexts).map(|error| i32::from(*error));
        let sum = tuning.structure_correction * structure
            + tuning.officer_correction * (white + black)
            + tuning.move_correction * (last + last_two);
        sum / 65_536
    }

    /// A search of this depth has scored `error` above the corrected evaluation.
    pub fn update<G: Evaluated>(
        &mut self,
        tuning: &Tuning,
        position: &G::Position,
        contexts: [Context; 2],
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth * tuning.correction_rate / 16)
            .clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for value in self.errors::<G>(position, contexts) {
            apply_gravity(value, bonus);
        }
    }
}
