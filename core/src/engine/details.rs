//! A move as people see it.

#![warn(missing_docs)]

use super::{MoveError, Piece, Position};
use crate::board::{Colour, Square};
use crate::game::{Move, MoveType};
use crate::rules::{Kind, Wing};

/// What a move does in its position, from [`Position::describe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveDetails {
    /// For a drop, its destination.
    pub(crate) from: Square,
    /// As coordinate notation has it: for castling, the king's destination or its partner.
    #[doc(hidden)]
    pub to: Square,
    /// In upper case, as are the other letters. That of a promoted piece is its new form's.
    #[doc(hidden)]
    pub piece: char,
    /// What stands on the destination afterwards.
    #[doc(hidden)]
    pub becomes: char,
    #[doc(hidden)]
    pub castling: Option<Castling>,
    before: Piece,
    after: Piece,
    victim: Option<Piece>,
    played: Move,
}

impl MoveDetails {
    /// Where the piece starts. A drop starts where it ends, and so does a pass.
    pub const fn origin(&self) -> Square {
        self.from
    }

    /// Where it ends. For castling that is where the king does, however the move is written.
    pub fn destination(&self) -> Square {
        self.castling.map_or(self.to, |castling| castling.king_to)
    }

    /// The piece that moves.
    pub const fn piece(&self) -> Piece {
        self.before
    }

    /// The piece afterwards: another one after a promotion or demotion, a ship's turn or the
    /// Station's leap.
    pub const fn becomes(&self) -> Piece {
        self.after
    }

    /// What the piece is promoted to.
    pub fn promotion(&self) -> Option<Piece> {
        self.played.is_promotion().then(|| self.becomes())
    }

    /// The piece that is taken, even if en passant.
    pub fn captured(&self) -> Option<Piece> {
        self.victim
    }

    /// Whether the move only hands over the turn, in a game that allows that.
    pub const fn is_pass(&self) -> bool {
        self.played.is_pass()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling {
    pub wing: Wing,
    pub king_to: Square,
    pub partner: Square,
}

impl Castling {
    pub const fn symbol(self) -> &'static str {
        match self.wing {
            Wing::King => "O-O",
            Wing::Queen => "O-O-O",
        }
    }
}

impl Position {
    /// A legal move's squares and pieces.
    ///
    /// ```
    /// use circlet::{Colour, Piece, Variant};
    ///
    /// let position = Variant::built_in("chess")?.position("3r3k/4P3/8/8/8/8/8/K7 w - - 0 1")?;
    /// let details = position.describe(position.parse_san("exd8=N")?)?;
    /// assert_eq!((details.origin(), details.destination()), ("e7".parse()?, "d8".parse()?));
    /// assert_eq!(details.promotion(), Some(Piece::new(Colour::White, 'N')));
    /// assert_eq!(details.captured(), Some(Piece::new(Colour::Black, 'R')));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, played: Move) -> Result<MoveDetails, MoveError> {
        self.legal(played).map(|played| self.details(played))
    }

    /// Like `describe`, for a move that is known to be legal.
    #[doc(hidden)]
    pub fn details(&self, played: Move) -> MoveDetails {
        let game = self.variant().game();
        let mut to = game.coordinate(played.to());
        let from = if played.is_drop() { to } else { game.coordinate(played.from()) };
        let is_castling = played.move_type() == MoveType::Castling && self.inner().is_legal(played);
        let castling = is_castling.then(|| {
            let (king_to, is_ambiguous) = self.inner().castling_target(played);
            let wing = if to.file > from.file { Wing::King } else { Wing::Queen };
            let castling = Castling { wing, king_to: game.coordinate(king_to), partner: to };
            if !is_ambiguous && !self.variant().is_chess960() {
                to = castling.king_to;
            }
            castling
        });
        let side = self.side_to_move();
        let piece = |colour: Colour, kind: Kind, base: Option<Kind>| match base {
            Some(base) => Piece::new(colour, game.letter(base)).promoted(),
            None => Piece::new(colour, game.letter(kind)),
        };
        let [base, victims_base] = self.inner().bases(played);
        let base_after = match played.move_type() {
            MoveType::PiecePromotion | MoveType::Drop => {
                Some(played.mover()).filter(|&kind| kind != played.becomes() || !played.is_drop())
            }
            MoveType::Promotion | MoveType::Demotion => None,
            _ => base,
        };
        MoveDetails {
            from,
            to,
            piece: game.letter(played.mover()),
            becomes: game.letter(played.becomes()),
            castling,
            before: piece(side, played.mover(), base),
            after: piece(side, played.becomes(), base_after),
            victim: played.is_capture().then(|| piece(!side, played.victim(), victims_base)),
            played,
        }
    }
}
