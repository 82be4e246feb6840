//! Orthodox pawns that no special rule touches, moved all at once.

use super::sink::{Scope, Sink};
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, Layout};
use crate::game::pawn_steps::PawnSteps;
use crate::rules::{Definition, Kind, PieceKey};

/// Where a side's pawns need no more thought than in chess.
pub struct PawnRegions<B: Bitboard> {
    /// Every square, unless they are confined to a region or the board has no stride.
    attacking: B,
    /// Where none of their moves can promote either, or be a triple step.
    moving: B,
    double_step: B,
}

impl<B: Bitboard> PawnRegions<B> {
    pub fn new(
        rules: &Definition,
        layout: &Layout<B>,
        steps: &PawnSteps<B>,
        colour: Colour,
    ) -> Self {
        let (own, moves) = (&rules.sides[colour], &rules.moves);
        let is_free = !own.fairy.mobility.contains_key(&PieceKey::PAWN);
        let attacking = B::FULL.when(is_free && Layout::<B>::has_stride(&rules.geometry));
        let double_step = own.double_step_region.on(layout).when(rules.double_step);
        let back = |squares: B, sideways: i32| steps.advance(squares, !colour, sideways);
        let tabled = rules.promotion(PieceKey::PAWN, colour).region.on::<B>(layout);
        let region = own.promotion_region.on::<B>(layout) | tabled;
        let promoting = back(region, -1) | back(region, 0) | back(region, 1);
        let special = promoting
            | back(back(region, 0), 0) & double_step
            | own.fairy.triple_step_region.on(layout);
        let is_immune = rules.kind_set(&moves.mutually_immune).has(Kind::PAWN);
        let is_plain = !(rules.immobility_illegal || moves.bans_checks || is_immune);
        Self { attacking, moving: (attacking & !special).when(is_plain), double_step }
    }
}

impl<B: Bitboard> Fairy<B> {
    /// A side's pawns, if they attack as in chess, and what they attack to either side.
    #[inline(always)]
    pub fn pawn_attacks(&self, position: &Position<B>, colour: Colour) -> (B, [B; 2]) {
        let pawns = position.pieces(colour, Kind::PAWN) & self.sides[colour].pawns.attacking;
        let attacks =
            |sideways: i32| self.pawn_steps.advance(pawns, colour, sideways) & self.layout.all;
        (pawns, [attacks(-1), attacks(1)])
    }

    /// Where those pawns could go without capturing.
    #[inline(always)]
    pub fn pawn_steps_of(&self, position: &Position<B>, colour: Colour) -> B {
        let (regions, empty) = (&self.sides[colour].pawns, self.layout.all & !position.occupied);
        let pawns = position.pieces(colour, Kind::PAWN) & regions.attacking;
        let step = |from: B| self.pawn_steps.advance(from, colour, 0) & empty;
        step(pawns | step(pawns & regions.double_step))
    }

    /// Returns the pawns that it has dealt with.
    #[inline(always)]
    pub(super) fn emit_pawns(
        &self,
        position: &Position<B>,
        scope: &Scope<B>,
        sink: &mut Sink<'_>,
    ) -> B {
        let (us, steps) = (position.state.side, &self.pawn_steps);
        let (regions, enemies) = (&self.sides[us].pawns, position.colours[!us]);
        let mut pawns =
            position.pieces(us, Kind::PAWN) & scope.origins & regions.moving & !position.suspects;
        if pawns.is_empty() {
            return B::EMPTY;
        }
        let (empty, wanted) = (self.layout.all & !position.occupied, scope.staged(enemies));
        if position.hazards.any() {
            let back = |squares: B, sideways: i32| steps.advance(squares, !us, sideways);
            let (victims, entered) =
                (position.hazards & enemies, back(position.hazards & empty, 0));
            pawns &= !(back(victims, -1) | back(victims, 1) | entered | back(entered, 0));
        }
        let first_step = steps.advance(pawns & regions.double_step, us, 0) & empty;
        let forward = steps.shift(us, 0);
        for (step, targets) in [
            (forward, steps.advance(pawns, us, 0) & empty),
            (2 * forward, steps.advance(first_step, us, 0) & empty),
            (steps.shift(us, -1), steps.advance(pawns, us, -1) & enemies),
            (steps.shift(us, 1), steps.advance(pawns, us, 1) & enemies),
        ] {
            sink.take_pawns(position, step, targets & wanted & position.check_mask);
        }
        pawns
    }
}
