//! The hunt of a bare king: it is driven to a corner, with the other king close by.

use super::Terms;
use crate::board::{Bitboard, Colour, SquareIndex};

/// For a hunt that has reached its end. Each step that is still to go takes something off.
const CORNERED: i32 = 1400;

impl<B: Bitboard> Terms<'_, B> {
    #[inline(always)]
    pub(super) fn hunt(&self, hunter: Colour) -> i32 {
        let (own, prey) = (self.position.kings[hunter], self.position.kings[!hunter]);
        let Some((bishop, knight)) = self.bishop_and_knight(hunter) else {
            return CORNERED - 4 * self.weights.centrality[prey] - 16 * self.walk(own, prey);
        };
        // They mate only in a corner of the bishop's colour. To leave the wrong one, the prey must
        // be let off the edge for a while, so the way to the right one outweighs all else.
        let corners = self.weights.corners.keeping(|corner| self.walk(bishop, corner) % 2 == 0);
        let to_corner = corners.squares().map(|corner| self.walk(prey, corner)).min().unwrap_or(0);
        let to_go = 150 * to_corner + 30 * self.walk(own, prey) + 8 * self.walk(knight, prey);
        let size = self.game.layout.geometry.size;
        CORNERED - to_go * 8 / i32::from(size.files.max(size.ranks).max(8))
    }

    /// Their squares, if a side has just these two besides its king, or another such pair.
    #[inline(always)]
    fn bishop_and_knight(&self, side: Colour) -> Option<(SquareIndex, SquareIndex)> {
        let pair = self.position.colours[side] ^ B::of(self.position.kings[side]);
        if pair.count() != 2 {
            return None;
        }
        let piece = |at: SquareIndex| &self.weights.pieces[self.position.kind_on(at).index()];
        let bishop = pair.squares().find(|&at| piece(at).keeps_colour)?;
        Some((bishop, pair.squares().find(|&at| piece(at).alternates)?))
    }

    /// The steps from one square to another along files and ranks.
    #[inline(always)]
    fn walk(&self, from: SquareIndex, to: SquareIndex) -> i32 {
        let (layout, offset) = (&self.game.layout, self.game.layout.offset(from, to));
        offset.right.abs() + offset.forward.abs() / layout.geometry.tiling.forward().forward
    }
}
