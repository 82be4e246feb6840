//! Between a raw setup and a position that the generator can trust.

use super::{Grid, Position};
use crate::board::{Bitboard, Colour, Square};
use crate::game::validation::{self, LongStep};
use crate::game::{Cell, FenError, Impossible, Malformed, Ruleset, Setup};
use crate::rules::Kind;

impl<B: Bitboard> Grid<B> {
    pub(super) fn validate(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position<B>, FenError> {
        let mut position = Position::empty(setup.side, setup.clock);
        for (at, cell) in setup.cells() {
            match cell {
                Cell::Empty => {}
                Cell::Blocked => position.add_wall(self.layout.index(at)),
                Cell::Piece(letter) => self.place(&mut position, letter, at)?,
            }
        }
        for colour in Colour::BOTH {
            let kings = position.pieces(colour, Kind::KING).count();
            if kings != 1 {
                return Err(validation::wrong_king_count(colour, kings, 1).into());
            }
        }
        let waiting = !setup.side;
        let attackers =
            self.attackers(&position, position.kings[waiting], setup.side, position.occupied);
        if attackers.any() && !setup.tolerates_check {
            return Err(Impossible::Check { waiting }.into());
        }
        position.set_castling(self.castling.read(&position, &setup.castling, chess960, notes)?);
        let possible = self.double_steps(&position);
        if let Some(step) =
            validation::read_en_passant(&self.layout, &setup.en_passant, possible, notes)
        {
            self.offer_en_passant(&mut position, step.crossed.lowest());
        }
        self.find_checks_and_pins(&mut position);
        Ok(position)
    }

    fn place(&self, position: &mut Position<B>, letter: char, at: Square) -> Result<(), FenError> {
        let (rules, colour) = (&self.definition, Colour::of_letter(letter));
        let kind =
            validation::kind_of(rules, letter).ok_or(Malformed::UnknownPiece { letter, at })?;
        if kind == Kind::PAWN && !validation::pawn_can_stand(rules, &self.start, colour, at) {
            return Err(Impossible::Pawn(colour, at).into());
        }
        position.put(colour, &self.kinds[kind.index()], self.layout.index(at));
        Ok(())
    }

    /// Those that can have been the last move.
    fn double_steps(&self, position: &Position<B>) -> Vec<LongStep<B>> {
        let them = !position.state.side;
        let empty = self.layout.all & !position.occupied;
        let from_origin = self.advance(self.sides[them].double_step_region & empty, them, 0);
        let behind_pawn = self.advance(position.pieces(them, Kind::PAWN), !them, 0);
        let crossed = (from_origin & behind_pawn & empty).squares().map(B::of);
        let step = |crossed: B| LongStep {
            crossed,
            to: self.advance(crossed, them, 0).lowest(),
            is_by_pawn: true,
        };
        crossed.map(step).collect()
    }

    pub(super) fn describe(&self, position: &Position<B>) -> Setup {
        let mut setup =
            Setup::new(self.geometry(), position.state.side, position.state.clock, |at| {
                let square = self.layout.index(at);
                match Colour::BOTH.into_iter().find(|&colour| position.colours[colour].has(square))
                {
                    Some(colour) => {
                        Cell::Piece(colour.letter(self.letter(position.kind_on(square))))
                    }
                    None if position.occupied.has(square) => Cell::Blocked,
                    None => Cell::Empty,
                }
            });
        setup.en_passant.extend(position.en_passant.map(|square| self.layout.square(square)));
        setup.castling = self.castling.write(position);
        setup
    }
}
