//! The drops of both sides. What we capture joins our own hand, so the opponent's stays as it is.

use arrayvec::ArrayVec;

use crate::board::Bitboard;
use crate::board::size;
use crate::rules::Kind;

#[derive(Default)]
pub struct Hands<B> {
    /// Each kind that the side to move may drop, and where.
    pub ours: ArrayVec<(Kind, B), { Kind::MOST }>,
    /// For each kind that the opponent holds, the squares that it may be dropped on if they are empty.
    pub theirs: ArrayVec<B, { Kind::MOST }>,
}

impl<B: Bitboard> Hands<B> {
    /// The opponent's drops, were these squares empty.
    #[inline(always)]
    pub(super) fn drops_onto(&self, squares: B) -> i32 {
        let mut drops = 0;
        for &region in &self.theirs {
            drops += size(region & squares);
        }
        drops
    }

    /// What the opponent's drops gain, in all, from moves that each empty one of some squares and
    /// fill one of others. Each of the first is emptied so many `times`.
    #[inline(always)]
    pub(super) fn change(&self, emptied: B, times: i32, filled: B) -> i32 {
        let mut change = 0;
        for &region in &self.theirs {
            change += times * size(region & emptied) - size(region & filled);
        }
        change
    }
}
