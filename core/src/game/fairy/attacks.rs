//! Who attacks what, and the checks and pins of any number of royal pieces.

use super::movers::Mover;
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::rules::Kind;

impl Fairy {
    /// Those of `by`'s pieces on `occupied` that attack a square, given that occupancy.
    #[inline(always)]
    pub fn attackers(
        &self,
        position: &Position,
        square: SquareIndex,
        by: Colour,
        occupied: u128,
    ) -> u128 {
        let army = position.colours[by] & occupied;
        let mut attackers = 0;
        if (self.sliders.straight[square] & position.straight & army).any() {
            attackers |= self.sliders.rook(square, occupied) & position.straight;
        }
        if (self.sliders.diagonal[square] & position.diagonal & army).any() {
            attackers |= self.sliders.bishop(square, occupied) & position.diagonal;
        }
        for from in (self.sides[by].nearby[square] & army).squares() {
            let mover = self.mover(by, position.kind_on(from));
            attackers |= u128::of(from).when(mover.arrives(&self.sliders, from, square, occupied));
        }
        if (position.unmoved & army).any() {
            attackers |= self.first_attackers(position, square, position.unmoved & army, occupied);
        }
        attackers & army
    }

    /// Where a piece would attack a square from. A hopper's squares are left out.
    #[inline(always)]
    pub fn sources(
        &self,
        mover: &Mover,
        square: SquareIndex,
        lines: [u128; 2],
        occupied: u128,
    ) -> u128 {
        let mut sources =
            lines[0] & mover.straight | lines[1] & mover.diagonal | mover.leap_sources[square];
        for from in mover.path_sources[square].when(!mover.defies_masks).squares() {
            let is_clear = (mover.movement.sources.passed(from, square) & occupied).is_empty();
            sources |= u128::of(from).when(is_clear);
        }
        sources
    }

    /// What a rook and a bishop would reach, as `sources` wants it.
    #[inline(always)]
    pub fn lines(&self, square: SquareIndex, occupied: u128) -> [u128; 2] {
        [self.sliders.rook(square, occupied), self.sliders.bishop(square, occupied)]
    }

    /// Whether a true king of this side is attacked. Only that counts for the rules on checks.
    #[inline(never)]
    pub(super) fn is_king_attacked(&self, position: &Position, colour: Colour) -> bool {
        let attacked = |king| self.attackers(position, king, !colour, position.occupied).any();
        (position.pieces(colour, Kind::KING) & !self.sheltered(position, colour))
            .squares()
            .any(attacked)
    }

    /// Where a royal piece cannot be taken, since the blast would take an enemy one with it.
    #[inline(always)]
    pub(super) fn sheltered(&self, position: &Position, colour: Colour) -> u128 {
        if !self.definition.moves.explodes {
            return 0;
        }
        let hostages = position.royals & position.colours[!colour];
        let hostages = hostages & !position.all_of(self.blast_immune);
        hostages.squares().fold(0, |squares, hostage| squares | self.neighbours[hostage])
    }

    #[inline(always)]
    pub(super) fn find_royals(&self, position: &mut Position) {
        let rule = &self.definition.goals.extinction;
        let mut last = 0;
        for &kinds in &self.species {
            let members = position.all_of(kinds);
            for army in position.colours.0 {
                last |= (members & army).when((members & army).count() <= rule.count + 1);
            }
        }
        position.royals = position.all(Kind::KING) | last.when(rule.is_royal);
        position.vital = position.royals | last.when(self.extinction_loses());
    }

    /// Masks are intersected, so they serve for several royal pieces as for one.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&self, position: &mut Position) {
        let (us, occupied) = (position.state.side, position.occupied);
        let (own, enemies) = (position.colours[us], position.colours[!us]);
        if self.always_suspect == u128::FULL
            || position.unmoved.any() && self.is_within_first_moves(position, us)
        {
            (position.suspects, position.check_mask) = (u128::FULL, u128::FULL);
            position.state.in_check =
                self.is_in_check(position, position.royals & own, self.heirs(position), occupied);
            return;
        }
        let (mut check_mask, mut lone_blockers) = (u128::FULL, 0);
        let mut visit = |sniper: SquareIndex, path: u128| {
            let blockers = path & occupied;
            check_mask &= path | u128::of(sniper) | u128::FULL.when(blockers.any());
            lone_blockers |= blockers.when(!blockers.has_several());
        };
        for royal in (position.royals & own & !self.sheltered(position, us)).squares() {
            let sliders = self.sliders.straight[royal] & position.straight
                | self.sliders.diagonal[royal] & position.diagonal;
            for from in (sliders & enemies).squares() {
                visit(from, self.sliders.between(royal, from));
            }
            for from in (self.sides[!us].nearby[royal] & enemies).squares() {
                let mover = self.mover(!us, position.kind_on(from));
                if mover.leap_sources[royal].has(from) {
                    visit(from, 0);
                } else if mover.path_sources[royal].has(from) {
                    visit(from, mover.movement.sources.passed(from, royal));
                }
            }
        }
        position.check_mask = check_mask;
        position.suspects = (lone_blockers | position.royals) & own | self.always_suspect;
        position.state.in_check = check_mask != u128::FULL;
    }
}
