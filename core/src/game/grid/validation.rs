//! Between a raw setup and a position that the generator can trust.

use super::{Grid, Position};
use crate::board::{Bitboard, Colour, Square, SquareIndex};
use crate::game::castling::{self, Army};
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
                Cell::Blocked => position.add_wall(B::square(at)),
                Cell::Piece(letter) => self.place(&mut position, letter, at)?,
            }
        }
        for colour in Colour::BOTH {
            let kings = position.pieces(colour, Kind::KING).count();
            if kings != 1 {
                return Err(Impossible::KingCount(colour, kings).into());
            }
        }
        let waiting = !setup.side;
        if self.attackers(&position, position.kings[waiting], setup.side, position.occupied).any() {
            return Err(Impossible::Check { waiting }.into());
        }
        for right in setup.castling.chars() {
            let colour = Colour::of_letter(right);
            let army = self.castling_army(&position, colour);
            match self.sides[colour].castling.read(army, right, chess960)? {
                Some(squares) => position.set_castling(position.castling | squares),
                None => notes.push(castling::stale(right)),
            }
        }
        if let Some(&named) = setup.en_passant.first() {
            match self.passed_square(&position, named) {
                Some(passed) => self.offer_en_passant(&mut position, passed),
                None => notes.push(format!(
                    "en passant square dropped: no pawn can just have stepped twice on the {}-file",
                    named.file_letter()
                )),
            }
        }
        self.find_checks_and_pins(&mut position);
        Ok(position)
    }

    fn place(&self, position: &mut Position<B>, letter: char, at: Square) -> Result<(), FenError> {
        let colour = Colour::of_letter(letter);
        let piece = self.kinds.iter().find(|piece| piece.letter == letter.to_ascii_uppercase());
        let piece = piece.ok_or(Malformed::UnknownPiece { letter, at })?;
        if piece.kind == Kind::PAWN && !self.pawn_can_stand(colour, at) {
            return Err(Impossible::Pawn(colour, at).into());
        }
        position.put(colour, piece, B::square(at));
        Ok(())
    }

    /// Pawns never reach their own first rank, nor stay where they must promote. The start
    /// position has the last word, since some games begin so.
    fn pawn_can_stand(&self, colour: Colour, at: Square) -> bool {
        let pawn = Cell::Piece(colour.letter(self.letter(Kind::PAWN)));
        let is_first_rank = self.size().relative_rank(colour, at.rank) == 0;
        !is_first_rank && self.sides[colour].pawn_region.has(B::square(at))
            || self.start.cells().any(|(other, cell)| other.rank == at.rank && cell == pawn)
    }

    fn castling_army(&self, position: &Position<B>, colour: Colour) -> Army<B> {
        let (rules, own) = (&self.sides[colour].castling, position.colours[colour]);
        let partners = rules.partners.kinds().fold(B::EMPTY, |set, kind| set | position.all(kind));
        let kings = position.pieces(colour, rules.king);
        Army { kings, partners: partners & own, rights: position.castling & own }
    }

    /// The square on the named file that an enemy pawn can just have passed. If there are
    /// several, the nearest to the named rank.
    fn passed_square(&self, position: &Position<B>, named: Square) -> Option<SquareIndex> {
        let them = !position.state.side;
        let empty = self.board & !position.occupied;
        let from_origin = self.advance(self.sides[them].double_step_region & empty, them, 0);
        let behind_pawn = self.advance(position.pieces(them, Kind::PAWN), !them, 0);
        (from_origin & behind_pawn & empty)
            .squares()
            .filter(|&square| B::coordinate(square).file == named.file)
            .min_by_key(|&square| B::coordinate(square).distance(named))
    }

    pub(super) fn describe(&self, position: &Position<B>) -> Setup {
        let mut setup = Setup::new(self.size(), position.state.side, position.state.clock, |at| {
            let square = B::square(at);
            match Colour::BOTH.into_iter().find(|&colour| position.colours[colour].has(square)) {
                Some(colour) => Cell::Piece(colour.letter(self.letter(position.kind_on(square)))),
                None if position.occupied.has(square) => Cell::Blocked,
                None => Cell::Empty,
            }
        });
        setup.en_passant.extend(position.en_passant.map(B::coordinate));
        for colour in Colour::BOTH {
            let army = self.castling_army(position, colour);
            let letters = self.sides[colour].castling.write(army, self.definition.chess960);
            setup.castling.extend(letters.map(|letter| colour.letter(letter)));
        }
        setup
    }
}
