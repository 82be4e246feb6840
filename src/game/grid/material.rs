//! Positions in which no mate can exist. When in doubt, play goes on.

use super::{Grid, Position};
use crate::board::{Bitboard, Colour, Square};
use crate::rules::{Kind, Stalemate};

impl<B: Bitboard> Grid<B> {
    /// For positions without pawns.
    pub(super) fn lacks_mating_material(&self, position: &Position<B>) -> bool {
        let men = position.colours[Colour::White] | position.colours[Colour::Black];
        let pieces = men ^ position.all(Kind::KING);
        if pieces.has_several() && (pieces & (position.straight | !position.diagonal)).any() {
            return false;
        }
        if self.definition.stalemate != Stalemate::Draw || !self.has_ordinary_kings() {
            return false;
        }
        let Some(square) = pieces.squares().next() else { return true };
        if position.walls().any() {
            return false;
        }
        if pieces.has_several() {
            return self.are_bishops_on_one_colour(position, pieces);
        }
        let white = position.colours[Colour::White].has(square);
        let (colour, kind) =
            (if white { Colour::White } else { Colour::Black }, position.kind_on(square));
        !*self.kinds[kind.index()].mates_alone[colour]
            .get_or_init(|| self.mate_exists(colour, kind))
    }

    /// Kings that leap alike in all directions can never check each other.
    fn has_ordinary_kings(&self) -> bool {
        let king = self.definition.kinds().find(|&(kind, _)| kind == Kind::KING);
        king.is_some_and(|(_, king)| ["K", "N", "KN"].contains(&king.betza.text()))
    }

    fn are_bishops_on_one_colour(&self, position: &Position<B>, pieces: B) -> bool {
        let shade = |square: Square| (B::coordinate(square).file + B::coordinate(square).rank) % 2;
        let is_orthodox = |(kind, piece): (Kind, &crate::rules::Piece)| {
            position.all(kind).is_empty()
                || piece.betza.text() == if kind == Kind::KING { "K" } else { "B" }
        };
        pieces.squares().all(|square| shade(square) == shade(pieces.lowest()))
            && self.definition.kinds().all(is_orthodox)
    }

    /// Tries every placement of king and piece against a bare king.
    #[cold]
    fn mate_exists(&self, colour: Colour, kind: Kind) -> bool {
        let Some(piece) = self.sides[colour].mover(kind) else { return true };
        let king_steps = &self.sides[colour].movers[0].movement.captures.leaps;
        self.board.squares().any(|from| {
            let reach = piece.movement.any_target(&self.sliders, from);
            reach.squares().any(|victim| {
                let flights = king_steps[victim] | B::of(victim);
                (self.board & !flights & !B::of(from)).squares().any(|king| {
                    let uncovered = flights & !king_steps[king];
                    let attacks =
                        || piece.movement.captures.targets(&self.sliders, from, B::of(king));
                    (uncovered & !reach).is_empty() && (uncovered & !attacks()).is_empty()
                })
            })
        })
    }
}
