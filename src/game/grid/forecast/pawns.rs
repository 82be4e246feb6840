//! How a move changes the number of the opponent's pawn moves.

use super::super::{Grid, Position};
use super::critical::CriticalSquares;
use crate::board::Bitboard;
use crate::board::size;
use crate::rules::Kind;

/// The pawns' moves on one occupancy.
#[derive(Clone, Copy)]
struct Steps<B> {
    count: i32,
    /// A piece that arrives in one of these sets gives the pawns a capture.
    gains: [B; 2],
    /// One that arrives in one of these blocks a move, or takes the pawn that has it.
    losses: [B; 4],
}

impl<B: Bitboard> Steps<B> {
    #[inline(always)]
    fn new(grid: &Grid<B>, passed: &Position<B>, pawns: B, lifted: B) -> Self {
        let them = passed.state.side;
        let (empty, ours) = (!passed.occupied ^ lifted, passed.colours[!them] ^ lifted);
        let single = grid.advance(pawns, them, 0) & empty;
        let may_go_on = grid.advance(grid.sides[them].double_step_region, them, 0);
        let double = grid.advance(single & may_go_on, them, 0) & empty;
        let (left, right) = (grid.advance(pawns, them, -1), grid.advance(pawns, them, 1));
        let crossed = grid.advance(double, !them, 0);
        Self {
            count: size(single | double) + size(left & ours) + size(right & ours),
            gains: [left, right],
            losses: [
                single | double | grid.advance(single, !them, 0),
                crossed | grid.advance(crossed, !them, 0),
                grid.advance(left & ours, !them, 1),
                grid.advance(right & ours, !them, -1),
            ],
        }
    }

    #[inline(always)]
    fn change_on_arrival(&self, targets: B) -> i32 {
        let mut change = 0;
        for gains in self.gains {
            change += size(targets & gains);
        }
        for losses in self.losses {
            change -= size(targets & losses);
        }
        change
    }
}

pub struct Pawns<'a, B: Bitboard> {
    grid: &'a Grid<B>,
    passed: &'a Position<B>,
    /// Those that are not pinned, and whose every move is one plain move.
    plain: B,
    /// The others, which are counted apart.
    pub unusual: B,
    steps: Steps<B>,
    /// The squares that they attack or could step to.
    pub watched: B,
}

impl<'a, B: Bitboard> Pawns<'a, B> {
    /// Moves that touch the unusual ones become critical.
    #[inline(always)]
    pub fn new(
        grid: &'a Grid<B>,
        passed: &'a Position<B>,
        critical: &mut CriticalSquares<B>,
    ) -> Self {
        let them = passed.state.side;
        let (side, all) = (&grid.sides[them], passed.pieces(them, Kind::PAWN));
        let plain = all & side.plain_pawns & !passed.pinned;
        if plain != all {
            critical.guard(all ^ plain | grid.pawn_span(all ^ plain, them));
            // A capture may give a pawn one more choice.
            critical.destinations |= passed.colours[them].when(!grid.promotion_limits.is_empty());
        }
        let steps = Steps::new(grid, passed, plain, B::EMPTY);
        let watched = grid.pawn_span(plain, them);
        Self { grid, passed, plain, unusual: all ^ plain, steps, watched }
    }

    /// The moves of the plain ones.
    #[inline(always)]
    pub const fn count(&self) -> i32 {
        self.steps.count
    }

    /// Where any of the pawns could capture en passant.
    #[inline(always)]
    pub fn attacked(&self) -> B {
        let them = self.passed.state.side;
        self.grid.pawn_attacks(self.passed.pieces(them, Kind::PAWN), them)
    }

    /// The sum over moves to these targets, were their origin to stay occupied.
    #[inline(always)]
    pub fn change_on_arrival(&self, targets: B) -> i32 {
        self.steps.change_on_arrival(targets)
    }

    /// What the emptying of their origins adds to that, for our pawns that all move by `step` bits.
    #[inline(always)]
    pub fn change_on_pawns_leaving(&self, step: i32, origins: B) -> i32 {
        let (grid, them) = (self.grid, self.passed.state.side);
        let [left, right] = self.steps.gains;
        let is_towards = |sideways: i32| step == -grid.pawn_steps.shift(them, sideways);
        // The arrival has accounted for the moves of a pawn that is captured, or blocked anew.
        let mut change = -size(origins & left.when(!is_towards(-1)))
            - size(origins & right.when(!is_towards(1)));
        if is_towards(-1) | is_towards(1) {
            let (empty, ahead) = (!self.passed.occupied, grid.advance(self.plain, them, 0));
            let hurried = grid.advance(self.plain & grid.sides[them].double_step_region, them, 0);
            change += size(origins & (ahead | grid.advance(hurried & empty, them, 0)))
                + size(grid.advance(origins & hurried, them, 0) & empty);
        }
        change
    }

    /// What the emptying of another piece's origin adds.
    #[inline(always)]
    pub fn change_on_leaving(&self, origin: B, targets: B) -> i32 {
        if (self.watched & origin).is_empty() {
            return 0;
        }
        let lifted = Steps::new(self.grid, self.passed, self.plain, origin);
        size(targets) * (lifted.count - self.steps.count) + lifted.change_on_arrival(targets)
            - self.steps.change_on_arrival(targets)
    }
}
