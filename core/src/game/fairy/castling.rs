//! Castling by a piece that may or may not be royal, and the rights that moves and drops change.

use super::sink::{Scope, Sink, Way};
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::castling::{Army, usable_rights};
use crate::game::{Move, MoveType};
use crate::rules::Kind;

impl Fairy {
    /// A side's castling king and its partners.
    #[inline(always)]
    pub(super) fn castlers(&self, position: &Position, colour: Colour) -> (u128, u128) {
        let own = position.castling & position.colours[colour];
        let king = own & position.all(self.sides[colour].castling.king);
        (king, own ^ king)
    }

    pub(super) fn castling_army(&self, position: &Position, colour: Colour) -> Army<u128> {
        let (rules, own) = (&self.sides[colour].castling, position.colours[colour]);
        let partners = position.all_of(rules.partners) & own;
        Army {
            kings: position.pieces(colour, rules.king),
            partners,
            rights: position.castling & own,
        }
    }

    #[inline(always)]
    pub(super) fn emit_castling(&self, position: &Position, scope: &Scope, sink: &mut Sink<'_>) {
        let (kings, partners) = self.castlers(position, position.state.side);
        let (king, kind) = (kings.lowest(), self.sides[position.state.side].castling.king);
        let way = Way::plain(king, kind).becoming(kind, MoveType::Castling);
        for partner in (partners & scope.destinations).when(scope.origins.has(king)).squares() {
            if (self.sliders.between(king, partner) & position.occupied).is_empty()
                && self.may_castle(position, way.to(position, partner))
            {
                sink.take(position, way, u128::of(partner));
            }
        }
    }

    /// A royal piece may not start from or cross an attacked square, nor be the partner.
    #[inline(never)]
    fn may_castle(&self, position: &Position, castling: Move) -> bool {
        let (us, king, partner) = (position.state.side, castling.from(), castling.to());
        let (king_to, partner_to) = self.sides[us].castling.destinations(king, partner);
        let (start, end) = (u128::of(king), u128::of(king_to));
        let (emptied, filled) = (start | u128::of(partner), end | u128::of(partner_to));
        let walked = self.sliders.between(king, king_to);
        let crossed = walked | self.sliders.between(partner, partner_to) | filled;
        if (crossed & position.occupied & !emptied).any()
            || position.royals.has(partner)
            || position.state.in_check && self.is_king_attacked(position, us)
        {
            return false;
        }
        let route = (start | walked).when(position.royals.has(king));
        let faces_king = |square: SquareIndex| {
            let line = self.sliders.rook(square, position.occupied ^ start);
            self.definition.moves.flying_general && (line & position.pieces(!us, Kind::KING)).any()
        };
        if self.is_in_check(position, route, 0, position.occupied ^ start)
            || (route & walked).squares().any(faces_king)
        {
            return false;
        }
        let carry = |pieces: u128| if pieces.has(king) { pieces & !start | end } else { pieces };
        let (royals, heirs) = (position.royals & position.colours[us], self.heirs(position));
        let occupied = position.occupied & !emptied | filled;
        !(castling.mover() == Kind::KING && faces_king(king_to)
            || self.is_in_check(position, carry(royals), carry(heirs), occupied)
            || self.breaks_ban(position, castling))
    }

    pub(super) fn castle(&self, position: &mut Position, castling: Move) {
        let (us, from, to) = (position.state.side, castling.from(), castling.to());
        let (king, partner) =
            (self.mover(us, castling.mover()), self.mover(us, position.kind_on(to)));
        let (king_to, partner_to) = self.sides[us].castling.destinations(from, to);
        let formerly = (position.lift(king, from), position.lift(partner, to));
        position.put(king, king_to, formerly.0);
        position.put(partner, partner_to, formerly.1);
    }

    /// Takes away the rights that a move has spoilt.
    pub(super) fn revoke_castling(&self, position: &mut Position, played: Move) {
        let touched = u128::of(played.from()) ^ u128::of(played.to());
        let rights = position.castling & position.occupied & !touched;
        let bars_wing = self.definition.opposite_castling && played.is_castling();
        let [white, black] = Colour::each(|colour| {
            let (king, partners) = self.castlers(position, colour);
            usable_rights(king & rights, partners & rights, bars_wing.then_some(played))
        });
        position.set_castling(white | black);
    }

    /// A king or partner that is dropped at home may castle with the other, if that is at home.
    pub(super) fn grant_castling(&self, position: &mut Position, dropped: SquareIndex) {
        let us = position.state.side;
        let (rules, army) = (&self.sides[us].castling, self.castling_army(position, us));
        let Some(king) = rules.king_home.filter(|&home| (army.kings & rules.rank).has(home)) else {
            return;
        };
        for home in rules.partner_homes.into_iter().flatten() {
            if army.partners.has(home) && [king, home].contains(&dropped) {
                position.set_castling(position.castling | u128::of(king) | u128::of(home));
            }
        }
    }
}
