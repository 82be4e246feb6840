//! Who attacks what: checks, pins, and the squares that a king must avoid.

use super::{Grid, Position};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::rules::Kind;

impl<B: Bitboard> Grid<B> {
    /// Moves a set as a side's pawns step, or with `sideways` as they capture.
    #[inline(always)]
    pub fn advance(&self, pawns: B, colour: Colour, sideways: i32) -> B {
        self.pawn_steps.advance(pawns, colour, sideways)
    }

    #[inline(always)]
    pub fn pawn_attacks(&self, pawns: B, colour: Colour) -> B {
        self.advance(pawns, colour, -1) | self.advance(pawns, colour, 1)
    }

    /// Where one pawn could go without capturing.
    pub fn pawn_steps_from(&self, from: SquareIndex, colour: Colour, occupied: B) -> B {
        let ahead = self.advance(B::of(from), colour, 0) & !occupied;
        let crossed = ahead.when(self.sides[colour].double_step_region.has(from));
        (ahead | self.advance(crossed, colour, 0)) & self.layout.all & !occupied
    }

    /// The squares that pawns attack, or could step to on an empty board.
    #[inline(always)]
    pub(super) fn pawn_span(&self, pawns: B, colour: Colour) -> B {
        let crossed = self.advance(pawns & self.sides[colour].double_step_region, colour, 0);
        self.pawn_attacks(pawns, colour) | self.advance(pawns | crossed, colour, 0)
    }

    /// The pawns and leapers of either colour that stand where `by`'s would attack a square.
    #[inline(always)]
    pub(super) fn leaping_attackers(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
    ) -> B {
        let mut attackers = self.sides[!by].pawn_attacks[square] & position.all(Kind::PAWN);
        attackers |= self.sides[by].common_sources[square].square & position.leaping;
        for leaper in &self.sides[by].leapers {
            attackers |= leaper.sources[square].square & position.all(leaper.kind);
        }
        attackers
    }

    /// Those of `by`'s pieces on `occupied` that attack a square, given that occupancy.
    #[inline(always)]
    pub fn attackers(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
        occupied: B,
    ) -> B {
        let army = position.colours[by] & occupied;
        let mut attackers = self.leaping_attackers(position, square, by);
        attackers |= self.sliders.rook(square, occupied) & position.straight;
        attackers |= self.sliders.bishop(square, occupied) & position.diagonal;
        let side = &self.sides[by];
        for irregular in &side.irregulars {
            let candidates = irregular.sources[square].square & position.all(irregular.kind) & army;
            for from in candidates.squares() {
                let arrives = side.movers[irregular.mover].movement.arrives(from, square, occupied);
                attackers |= B::of(from).when(arrives);
            }
        }
        attackers & army
    }

    /// Whether there are any `attackers`. It is quicker where few sliders are in line with the square.
    #[inline(always)]
    pub(super) fn is_attacked(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
        occupied: B,
    ) -> bool {
        let mut attackers = self.leaping_attackers(position, square, by);
        self.for_each_sniper(
            position,
            square,
            by,
            #[inline(always)]
            |sniper, path| attackers |= sniper.when((path & occupied).is_empty()),
        );
        self.for_each_defiant_route(
            position,
            square,
            by,
            #[inline(always)]
            |sniper, route, hurdles| attackers |= sniper.when(route & occupied == hurdles),
        );
        (attackers & position.colours[by] & occupied).any()
    }

    /// The pieces of either colour that alone stand between a side's king and a check.
    #[inline(always)]
    pub fn screens(&self, position: &Position<B>, side: Colour) -> B {
        let mut screens = B::EMPTY;
        self.for_each_sniper(
            position,
            position.kings[side],
            !side,
            #[inline(always)]
            |_, path| {
                let blockers = path & position.occupied;
                screens |= blockers.when(!blockers.has_several());
            },
        );
        screens
    }

    /// Visits each of `by`'s pieces that would attack a square if its one path there were clear.
    #[inline(always)]
    pub(super) fn for_each_sniper(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
        mut visit: impl FnMut(B, B),
    ) {
        let army = position.colours[by];
        let sliders = self.sliders.straight[square] & position.straight
            | self.sliders.diagonal[square] & position.diagonal;
        for from in (sliders & army).squares() {
            visit(B::of(from), self.sliders.between(square, from));
        }
        let side = &self.sides[by];
        for irregular in &side.irregulars[side.defiant..] {
            let snipers = irregular.sources[square].square & position.all(irregular.kind) & army;
            for from in snipers.squares() {
                visit(
                    B::of(from),
                    side.movers[irregular.mover].movement.sources.passed(from, square),
                );
            }
        }
    }

    /// Visits each route to a square that a piece of `by`'s that defies masks could take: the
    /// piece, the squares that matter, and those of them that it needs occupied.
    #[inline(always)]
    pub(super) fn for_each_defiant_route(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
        mut visit: impl FnMut(B, B, B),
    ) {
        let side = &self.sides[by];
        for menace in &side.irregulars[..side.defiant] {
            let sources = &side.movers[menace.mover].movement.sources;
            for from in (menace.sources[square].square & position.pieces(by, menace.kind)).squares()
            {
                for route in sources.routes(from, square) {
                    visit(B::of(from), route.passed, route.hurdles);
                }
            }
        }
    }

    /// Masks are intersected, never counted: with slip pieces a double check can be blocked.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&self, position: &mut Position<B>) {
        let us = position.state.side;
        let leapers = self.leaping_attackers(position, position.kings[us], !us);
        let leapers = leapers & position.colours[!us];
        let mut check_mask =
            if leapers.any() { leapers.when(!leapers.has_several()) } else { B::FULL };
        let mut lone_blockers = B::EMPTY;
        self.for_each_sniper(
            position,
            position.kings[us],
            !us,
            #[inline(always)]
            |sniper, path| {
                let blockers = path & position.occupied;
                check_mask &= path | sniper | B::FULL.when(blockers.any());
                lone_blockers |= blockers.when(!blockers.has_several());
            },
        );
        position.check_mask = check_mask;
        position.pinned = lone_blockers & position.colours[us];
        position.state.in_check = check_mask != B::FULL;
        if self.sides[!us].defiant > 0 {
            self.add_defiant_checks_and_pins(position);
        }
    }

    /// Likewise for a side that may have no king, and then has neither.
    #[inline(always)]
    pub(super) fn find_any_checks_and_pins(&self, position: &mut Position<B>) {
        if position.pieces(position.state.side, Kind::KING).any() {
            self.find_checks_and_pins(position);
        } else {
            (position.check_mask, position.pinned) = (B::FULL, B::EMPTY);
        }
    }

    /// No mask describes the answers to a hopper's check, nor the squares on which a piece would
    /// become its hurdle. Then every piece counts as pinned, and `keep_safe` decides.
    #[inline(never)]
    fn add_defiant_checks_and_pins(&self, position: &mut Position<B>) {
        let (us, occupied) = (position.state.side, position.occupied);
        let (mut pinned, mut in_check) = (position.pinned, position.state.in_check);
        accelerated!(self.cpu, {
            self.for_each_defiant_route(
                position,
                position.kings[us],
                !us,
                #[inline(always)]
                |_, passed, hurdles| {
                    let (blockers, missing) = (passed & occupied & !hurdles, hurdles & !occupied);
                    let is_one_move_away = !blockers.has_several() & !missing.has_several();
                    pinned |= (blockers | B::FULL.when(blockers.is_empty())).when(is_one_move_away);
                    in_check |= (blockers | missing).is_empty();
                },
            );
        });
        (position.pinned, position.state.in_check) = (pinned & position.colours[us], in_check);
    }

    /// Those of a piece's targets that leave no route to its king open.
    #[inline(never)]
    fn keep_safe_from_defiant(&self, position: &Position<B>, piece: B, mut targets: B) -> B {
        let (us, occupied) = (position.state.side, position.occupied ^ piece);
        accelerated!(self.cpu, {
            self.for_each_defiant_route(
                position,
                position.kings[us],
                !us,
                #[inline(always)]
                |sniper, passed, hurdles| {
                    let wrong = passed & occupied ^ hurdles;
                    targets &= passed & !occupied | sniper | B::FULL.when(wrong.any());
                    targets &= !(wrong & !occupied).when(!wrong.has_several());
                },
            );
        });
        targets
    }

    /// Those targets of a pinned piece that do not expose its king. It may have two pinners.
    #[inline(always)]
    pub(super) fn keep_safe(&self, position: &Position<B>, from: SquareIndex, mut targets: B) -> B {
        let (us, piece) = (position.state.side, B::of(from));
        if self.sides[!us].defiant > 0 {
            targets = self.keep_safe_from_defiant(position, piece, targets);
        }
        self.for_each_sniper(
            position,
            position.kings[us],
            !us,
            #[inline(always)]
            |sniper, path| {
                targets &= path | sniper | B::FULL.when(path & position.occupied != piece)
            },
        );
        targets
    }

    /// Whether the mover's king is attacked once these squares are emptied and those filled.
    #[inline(never)]
    pub(super) fn exposes_king(&self, position: &Position<B>, emptied: B, filled: B) -> bool {
        let us = position.state.side;
        let occupied = position.occupied & !emptied | filled;
        position.pieces(us, Kind::KING).any()
            && accelerated!(
                self.cpu,
                self.attackers(position, position.kings[us], !us, occupied) & !filled
            )
            .any()
    }

    /// Those of the king's targets that no enemy attacks once the king has left its square.
    #[inline(always)]
    pub(super) fn safe_for_king(&self, position: &Position<B>, us: Colour, targets: B) -> B {
        let (king, enemies, side) = (position.kings[us], position.colours[!us], &self.sides[!us]);
        let occupied = position.occupied ^ B::of(king);
        let mut attacked = self.pawn_attacks(position.pieces(!us, Kind::PAWN), !us);
        let [straight, diagonal] = side.slider_zones[king];
        for from in (straight & position.straight & enemies).squares() {
            if (self.sliders.straight[from] & targets & !attacked).any() {
                attacked |= self.sliders.rook(from, occupied);
            }
        }
        for from in (diagonal & position.diagonal & enemies).squares() {
            if (self.sliders.diagonal[from] & targets & !attacked).any() {
                attacked |= self.sliders.bishop(from, occupied);
            }
        }
        for from in (side.common_sources[king].king_zone & position.leaping & enemies).squares() {
            attacked |= side.common_leaps[from];
        }
        for leaper in &side.leapers {
            let near = leaper.sources[king].king_zone & position.all(leaper.kind) & enemies;
            for from in near.squares() {
                attacked |= side.movers[leaper.mover].movement.captures.leaps[from];
            }
        }
        for irregular in &side.irregulars {
            let near = irregular.sources[king].king_zone & position.all(irregular.kind) & enemies;
            for from in near.squares() {
                let reach = &side.movers[irregular.mover].movement.captures;
                attacked |= reach.irregular_targets(from, occupied);
            }
        }
        targets & !attacked
    }
}
