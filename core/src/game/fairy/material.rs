//! Positions that neither side can win. When in doubt, play goes on.

use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::material::can_mate;
use crate::rules::Fate;

impl Fairy {
    /// For positions with three men at most.
    pub(super) fn lacks_winning_material(&self, position: &Position) -> bool {
        let (rules, royals) = (&self.definition, position.royals);
        let is_plain = |colour: Colour| {
            let own = royals & position.colours[colour];
            own.count() == 1
                && self.moves_as_king(position, own.lowest())
                && position.held[colour].is_empty()
        };
        if self.has_flags
            || rules.drops.captures_to_hand
            || rules.stalemate != Fate::Draw
            || rules.goals.repetition != Fate::Draw
            || rules.goals.tiebreak.is_some()
            || !self.species.is_empty() && !rules.goals.extinction.is_royal
            || (position.castling | position.unmoved).any()
            || !Colour::BOTH.into_iter().all(is_plain)
        {
            return false;
        }
        let Some(square) = (position.men() & !royals).squares().next() else { return true };
        let piece = self.mover(position.colour_on(square), position.kind_on(square));
        let is_ordinary = !(piece.promotes_as_pawn
            || piece.form.is_some()
            || rules.moves.piece_promotion.is_reversible
            || rules.goals.counts_checks
            || rules.moves.king_stands
            || rules.moves.flying_general
            || position.occupied != position.men());
        let try_mates = || can_mate(&self.neighbours, &piece.movement, &self.sliders, self.board);
        is_ordinary && !*piece.mates_alone.get_or_init(try_mates)
    }

    fn moves_as_king(&self, position: &Position, square: SquareIndex) -> bool {
        let piece = self.mover(position.colour_on(square), position.kind_on(square));
        *piece.is_orthodox_king.get_or_init(|| {
            let steps = |from: SquareIndex| piece.possible(from) == self.neighbours[from];
            piece.movement.is_leaper() && self.board.squares().all(steps)
        })
    }
}
