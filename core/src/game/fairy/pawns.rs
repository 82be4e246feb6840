//! Orthodox pawns that no special rule touches, moved all at once.

use super::sink::{Scope, Sink};
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour};
use crate::rules::{Definition, Kind, PieceKey};

/// Where a side's pawns need no more thought than in chess.
pub struct PawnRegions {
    /// Every square, unless they are confined to a region.
    attacking: u128,
    /// Where none of their moves can promote either, or be a triple step.
    moving: u128,
    double_step: u128,
}

/// Moves a set forward for a side by a rank, and `sideways` files towards the last file.
#[inline(always)]
const fn advance(pawns: u128, colour: Colour, sideways: i32) -> u128 {
    // A bit in each of ten ranks.
    const FIRST_FILE: u128 = ((1 << (10 * u128::STRIDE)) - 1) / ((1 << u128::STRIDE) - 1);
    let pawns = match sideways {
        0 => pawns,
        -1 => pawns & !FIRST_FILE,
        _ => pawns & !(FIRST_FILE << (u128::STRIDE - 1)),
    };
    match colour {
        Colour::White => pawns << (u128::STRIDE as i32 + sideways),
        Colour::Black => pawns >> (u128::STRIDE as i32 - sideways),
    }
}

impl PawnRegions {
    pub fn new(rules: &Definition, colour: Colour) -> Self {
        let (size, own, moves) = (rules.size, &rules.sides[colour], &rules.moves);
        let attacking = u128::FULL.when(!own.fairy.mobility.contains_key(&PieceKey::PAWN));
        let double_step = own.double_step_region.on::<u128>(size).when(rules.double_step);
        let back = |squares: u128, sideways: i32| advance(squares, !colour, sideways);
        let region: u128 = own.promotion_region.on(size);
        let promoting = back(region, -1) | back(region, 0) | back(region, 1);
        let special = promoting
            | back(back(region, 0), 0) & double_step
            | own.fairy.triple_step_region.on::<u128>(size);
        let is_plain =
            !rules.immobility_illegal && !rules.kind_set(&moves.mutually_immune).has(Kind::PAWN);
        Self { attacking, moving: (attacking & !special).when(is_plain), double_step }
    }
}

impl Fairy {
    /// A side's pawns, if they attack as in chess, and what they attack to either side.
    #[inline(always)]
    pub fn pawn_attacks(&self, position: &Position, colour: Colour) -> (u128, [u128; 2]) {
        let pawns = position.pieces(colour, Kind::PAWN) & self.sides[colour].pawns.attacking;
        (pawns, [advance(pawns, colour, -1) & self.board, advance(pawns, colour, 1) & self.board])
    }

    /// Returns the pawns that it has dealt with.
    #[inline(always)]
    pub(super) fn emit_pawns(
        &self,
        position: &Position,
        scope: &Scope,
        sink: &mut Sink<'_>,
    ) -> u128 {
        let us = position.state.side;
        let (regions, enemies) = (&self.sides[us].pawns, position.colours[!us]);
        let mut pawns =
            position.pieces(us, Kind::PAWN) & scope.origins & regions.moving & !position.suspects;
        if pawns.is_empty() {
            return 0;
        }
        if self.definition.moves.explodes {
            pawns &= !(advance(enemies, !us, -1) | advance(enemies, !us, 1));
        }
        let (empty, wanted) = (self.board & !position.occupied, scope.staged(enemies));
        let first_step = advance(pawns & regions.double_step, us, 0) & empty;
        let forward = u128::STRIDE as i32 * us.sign();
        for (step, targets) in [
            (forward, advance(pawns, us, 0) & empty),
            (2 * forward, advance(first_step, us, 0) & empty),
            (forward - 1, advance(pawns, us, -1) & enemies),
            (forward + 1, advance(pawns, us, 1) & enemies),
        ] {
            sink.take_pawns(position, step, targets & wanted & position.check_mask);
        }
        pawns
    }
}
