//! Positions in which no mate can exist. When in doubt, play goes on.

use super::tables::Mover;
use super::{Grid, Position};
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::game::material::can_mate;
use crate::rules::{Definition, Fate, Kind, KindSet};

/// Which dead draws a game has. This is judged from the tables, so that spelling does not matter.
pub(super) struct DeadDraws {
    /// Whether stalemate is a draw, and the kings can never check each other.
    exist: bool,
    /// The kinds that are plain bishops, if the kings are orthodox.
    bishops: KindSet,
}

impl DeadDraws {
    pub fn new<B: Bitboard>(rules: &Definition, movers: &PerColour<Vec<Mover<B>>>) -> Self {
        let [white, black] = Colour::each(|side| &movers[side][0].movement);
        let is_mutual = white.is_leaper()
            && black.is_leaper()
            && white.captures.leaps == black.captures.leaps
            && white.captures.leaps == white.sources.leaps;
        let is_orthodox = rules.size.coordinates().all(|from| {
            let neighbours = rules.size.coordinates().filter(|&to| from.distance(to) == 1);
            white.captures.leaps[B::square(from)] == B::from_coordinates(neighbours)
        });
        let bishops =
            movers[Colour::White].iter().filter(|it| is_orthodox && it.movement.is_bishop());
        Self {
            exist: is_mutual && rules.stalemate == Fate::Draw,
            bishops: bishops.map(|mover| mover.kind).collect(),
        }
    }
}

impl<B: Bitboard> Grid<B> {
    /// For positions without pawns.
    pub(super) fn lacks_mating_material(&self, position: &Position<B>) -> bool {
        let men = position.colours[Colour::White] | position.colours[Colour::Black];
        let pieces = men ^ position.all(Kind::KING);
        if pieces.has_several() && (pieces & (position.straight | !position.diagonal)).any() {
            return false;
        }
        if !self.dead_draws.exist {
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

    fn are_bishops_on_one_colour(&self, position: &Position<B>, pieces: B) -> bool {
        let shade =
            |square: SquareIndex| (B::coordinate(square).file + B::coordinate(square).rank) % 2;
        pieces.squares().all(|square| {
            self.dead_draws.bishops.has(position.kind_on(square))
                && shade(square) == shade(pieces.lowest())
        })
    }

    fn mate_exists(&self, colour: Colour, kind: Kind) -> bool {
        let Some(piece) = self.sides[colour].mover(kind) else { return true };
        let king_steps = &self.sides[colour].movers[0].movement.captures.leaps;
        can_mate(king_steps, &piece.movement, &self.sliders, self.board)
    }
}
