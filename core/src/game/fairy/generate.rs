//! Legal moves of the pieces on the board, with their promotions.

use super::movers::Mover;
use super::position::Duty;
use super::sink::{HAND, Scope, Sink, Way};
use super::{Fairy, Position};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, SquareIndex};
use crate::game::{MoveType, Ruleset, Stage};
use crate::rules::Kind;

impl Fairy {
    #[inline(never)]
    pub(super) fn emit(&self, position: &Position, scope: Scope, sink: &mut Sink<'_>) {
        if position.outcome.is_none() {
            accelerated!(self.cpu, self.emit_by_duty(position, scope, sink));
        }
    }

    pub(super) fn count(&self, position: &Position, scope: Scope) -> u64 {
        let mut sink = Sink::Count(0);
        self.emit(position, scope, &mut sink);
        if let Sink::Count(count) = sink { count } else { 0 }
    }

    #[inline(always)]
    fn emit_by_duty(&self, position: &Position, scope: Scope, sink: &mut Sink<'_>) {
        let (us, duty) = (position.state.side, position.duty);
        if matches!(duty, Duty::None | Duty::Capture) {
            let enemies = position.colours[!us];
            let open = enemies | (!position.occupied).when(duty == Duty::None);
            let within = Scope { destinations: scope.destinations & open, ..scope };
            let done = self.emit_pawns(position, &within, sink);
            for from in (position.colours[us] & scope.origins & !done).squares() {
                self.emit_piece(position, from, &within, sink);
            }
            if position.en_passant.any() && scope.stage != Stage::Quiet {
                self.emit_en_passant(position, &scope, sink);
            }
        }
        if scope.stage == Stage::Noisy || duty == Duty::Capture {
            return;
        }
        if position.held[us].any() && (scope.origins & HAND).any() && duty != Duty::Pass {
            self.emit_drops(position, &scope, sink);
        }
        if duty == Duty::None && (position.castling & position.colours[us] & scope.origins).any() {
            self.emit_castling(position, &scope, sink);
        }
        let rules = &self.definition.sides[us].fairy;
        if duty == Duty::Pass || duty == Duty::None && rules.may_pass && !rules.passes_on_stalemate
        {
            self.emit_pass(position, &scope, sink);
        }
    }

    /// Hands on those of the moves that are legal.
    #[inline(always)]
    pub(super) fn offer(&self, position: &Position, way: Way, targets: u128, sink: &mut Sink<'_>) {
        if targets.any() {
            sink.take(position, way, self.keep_legal(position, way, targets));
        }
    }

    #[inline(always)]
    fn emit_piece(
        &self,
        position: &Position,
        from: SquareIndex,
        scope: &Scope,
        sink: &mut Sink<'_>,
    ) {
        let (us, kind, occupied) = (position.state.side, position.kind_on(from), position.occupied);
        let (mover, enemies) = (self.mover(us, kind), position.colours[!us]);
        let attacks = mover.attacks(&self.sliders, from, occupied);
        let mut targets = attacks & enemies;
        if scope.stage != Stage::Noisy || mover.promotes_as_pawn {
            targets |= mover.steps(&self.sliders, from, occupied, attacks);
        }
        if position.unmoved.has(from) {
            let (attacks, steps) = self.first_reach(position, from, occupied);
            targets |= attacks & enemies | steps;
        }
        if self.mutually_immune.has(kind) {
            targets &= !position.all(kind);
        }
        targets &= scope.destinations;
        let may_change = mover.promotes_as_pawn
            && (targets & self.sides[us].promotion_region).any()
            || mover.form.is_some()
            || self.definition.moves.piece_promotion.is_reversible;
        if may_change && targets.any() {
            targets = self.emit_promotions(position, from, targets, scope, sink);
        }
        let targets = targets & mover.standing & scope.staged(enemies);
        self.offer(position, Way::plain(from, kind), targets, sink);
    }

    /// Returns the targets on which the piece may stay as it is.
    #[inline(always)]
    fn emit_promotions(
        &self,
        position: &Position,
        from: SquareIndex,
        targets: u128,
        scope: &Scope,
        sink: &mut Sink<'_>,
    ) -> u128 {
        let us = position.state.side;
        let (mover, side) = (self.mover(us, position.kind_on(from)), &self.sides[us]);
        let (way, enemies) = (Way::plain(from, mover.kind), position.colours[!us]);
        let promoting = (targets & side.promotion_region).when(mover.promotes_as_pawn);
        if promoting.any() {
            let choices = side.promotions.kinds().filter(|&kind| self.has_room(position, kind));
            let best = choices.clone().max_by_key(|&kind| self.value(kind));
            for kind in choices {
                let staged = scope.staged(enemies | u128::FULL.when(Some(kind) == best));
                self.offer(
                    position,
                    way.becoming(kind, MoveType::Promotion),
                    promoting & staged,
                    sink,
                );
            }
        }
        let mut staying = targets & !promoting.when(self.definition.mandatory_promotion);

        let turning = targets & self.turning_squares(position, mover, from);
        if turning.any() {
            for way in self.turns(position, mover, from).into_iter().flatten() {
                self.offer(position, way, turning & scope.staged(enemies), sink);
                let is_compulsory = self.definition.moves.piece_promotion.is_compulsory;
                staying &= !turning.when(is_compulsory && mover.kind != Kind::PAWN);
            }
        }
        staying
    }

    /// Where a move from this square may turn a piece over, as in shogi.
    #[inline(always)]
    fn turning_squares(&self, position: &Position, mover: &Mover, from: SquareIndex) -> u128 {
        let region = self.sides[mover.colour].promotion_region;
        let starts_within = region.has(from) && mover.kind != Kind::PAWN;
        let needs_capture = self.definition.moves.piece_promotion.needs_capture;
        (region | u128::FULL.when(starts_within)) & !(!position.occupied).when(needs_capture)
    }

    /// The piece's promotion to its other form, and its demotion.
    #[inline(always)]
    fn turns(&self, position: &Position, mover: &Mover, from: SquareIndex) -> [Option<Way>; 2] {
        let way = Way::plain(from, mover.kind);
        let form = mover.form.filter(|&form| self.has_room(position, form));
        let is_reversible = self.definition.moves.piece_promotion.is_reversible;
        let base = position.base(from).filter(|_| is_reversible);
        [
            form.map(|form| way.becoming(form, MoveType::PiecePromotion)),
            base.map(|base| way.becoming(base, MoveType::Demotion)),
        ]
    }

    #[inline(always)]
    fn has_room(&self, position: &Position, kind: Kind) -> bool {
        position.pieces(position.state.side, kind).count() < self.kinds[kind.index()].limit
    }

    #[inline(always)]
    fn emit_en_passant(&self, position: &Position, scope: &Scope, sink: &mut Sink<'_>) {
        for to in (position.en_passant & scope.destinations).squares() {
            for from in (self.en_passant_capturers(position, to) & scope.origins).squares() {
                sink.take(position, Self::en_passant_way(position, from), u128::of(to));
            }
        }
    }

    fn en_passant_way(position: &Position, from: SquareIndex) -> Way {
        let kind = position.kind_on(from);
        Way::plain(from, kind).becoming(kind, MoveType::EnPassant)
    }

    /// A piece that could also just move there does that, and takes nothing.
    #[inline(never)]
    pub(super) fn en_passant_capturers(&self, position: &Position, to: SquareIndex) -> u128 {
        let (us, occupied) = (position.state.side, position.occupied);
        self.attackers(position, to, us, occupied).keeping(|from| {
            let mover = self.mover(us, position.kind_on(from));
            mover.takes_en_passant
                && !mover.steps(&self.sliders, from, occupied, u128::of(to)).has(to)
                && !self.first_steps(position, from).has(to)
                && self.is_safe(position, Self::en_passant_way(position, from).to(position, to))
        })
    }

    /// A pass is a move from a square to itself: the king's, or else the lowest piece's.
    #[inline(never)]
    fn emit_pass(&self, position: &Position, scope: &Scope, sink: &mut Sink<'_>) {
        let own = position.colours[position.state.side];
        let kings = own & position.all(Kind::KING);
        let Some(square) = if kings.any() { kings } else { own }.squares().next() else { return };
        let way = Way::plain(square, position.kind_on(square));
        if (scope.origins & scope.destinations).has(square)
            && self.is_safe(position, way.to(position, square))
        {
            sink.take(position, way, u128::of(square));
        }
    }

    /// The position must have no duty yet.
    #[inline(always)]
    pub(super) fn find_duty(&self, position: &Position) -> Duty {
        let us = position.state.side;
        let captures = Scope { destinations: position.colours[!us], ..Scope::ALL };
        if self.definition.moves.must_capture
            && (position.en_passant.any()
                || self.count(position, Scope { stage: Stage::Noisy, ..captures }) > 0)
        {
            Duty::Capture
        } else if (position.held[us] & self.owed_drops).any()
            && self.count(position, Scope { origins: HAND, ..Scope::ALL }) > 0
        {
            Duty::Drop
        } else if self.definition.sides[us].fairy.passes_on_stalemate
            && self.count(position, Scope::ALL) == 0
        {
            Duty::Pass
        } else {
            Duty::None
        }
    }
}
