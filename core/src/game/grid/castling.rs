//! Castling moves, Chess960's included, and the rights that other moves spoil.

use super::sinks::Sink;
use super::{Grid, Position};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::castling::usable_rights;
use crate::game::{Move, MoveType};
use crate::rules::Kind;

impl<B: Bitboard> Grid<B> {
    #[inline(always)]
    pub(super) fn castling_destinations(
        &self,
        colour: Colour,
        king: SquareIndex,
        partner: SquareIndex,
    ) -> (SquareIndex, SquareIndex) {
        self.sides[colour].castling.destinations(king, partner)
    }

    /// A side's castling king and its partners.
    #[inline(always)]
    pub(super) fn castlers(&self, position: &Position<B>, rights: B, colour: Colour) -> (B, B) {
        let own = rights & position.colours[colour];
        let king = own & position.all(self.sides[colour].castling.king);
        (king, own ^ king)
    }

    #[inline(always)]
    pub(super) fn emit_castling(
        &self,
        position: &Position<B>,
        us: Colour,
        sink: &mut impl Sink<B>,
    ) {
        let (kings, partners) = self.castlers(position, position.castling, us);
        // Mostly the king is hemmed in, which this sees without looking at either wing.
        if ((kings << 1 | kings >> 1) & (partners | !position.occupied)).is_empty() {
            return;
        }
        let king = kings.lowest();
        for partner in partners.squares() {
            if (self.sliders.between(king, partner) & position.occupied).is_empty()
                && self.may_castle(position, king, partner)
            {
                let castling = Move::new(king, partner, self.sides[us].castling.king, Kind::NONE);
                sink.special(castling.of_type(MoveType::Castling));
            }
        }
    }

    #[inline(never)]
    fn may_castle(&self, position: &Position<B>, king: SquareIndex, partner: SquareIndex) -> bool {
        accelerated!(self.cpu, self.is_clear_and_safe(position, king, partner))
    }

    #[inline(always)]
    fn is_clear_and_safe(
        &self,
        position: &Position<B>,
        king: SquareIndex,
        partner: SquareIndex,
    ) -> bool {
        let us = position.state.side;
        let (king_to, partner_to) = self.castling_destinations(us, king, partner);
        let (emptied, filled) = (B::of(king) | B::of(partner), B::of(king_to) | B::of(partner_to));
        let between = |from: SquareIndex, to: SquareIndex| self.sliders.between(from, to);
        let crossed = between(king, king_to) | between(partner, partner_to) | filled;
        if position.state.in_check || (crossed & position.occupied & !emptied).any() {
            return false;
        }
        if king != position.kings[us] {
            return !self.exposes_king(position, emptied, filled);
        }
        // The last square is judged on the resulting board: the partner may have been a shield.
        for square in (between(king, king_to) | B::of(king_to)).squares() {
            let occupied = if square == king_to {
                position.occupied & !emptied | filled
            } else {
                position.occupied ^ B::of(king)
            };
            if self.attackers(position, square, !us, occupied).any() {
                return false;
            }
        }
        true
    }

    /// The squares that must be empty for a castling, and those that must not be attacked.
    #[inline(always)]
    pub(super) fn castling_needs(
        &self,
        colour: Colour,
        king: SquareIndex,
        partner: SquareIndex,
    ) -> (B, B) {
        let (king_to, partner_to) = self.castling_destinations(colour, king, partner);
        let way = |from: SquareIndex, to: SquareIndex| self.sliders.between(from, to) | B::of(to);
        let crossed = way(king, king_to) | way(partner, partner_to) | way(king, partner);
        (crossed & !(B::of(king) | B::of(partner)), way(king, king_to))
    }

    /// Takes away the rights that a move is about to spoil.
    pub(super) fn revoke_castling(&self, position: &mut Position<B>, played: Move) {
        let rights = position.castling & !(B::of(played.from()) | B::of(played.to()));
        let bars_wing = self.definition.opposite_castling && played.is_castling();
        let [white, black] = Colour::each(|colour| {
            let (king, partners) = self.castlers(position, rights, colour);
            usable_rights(king, partners, bars_wing.then_some(played))
        });
        position.set_castling(white | black);
    }
}
