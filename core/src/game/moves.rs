//! A move in 32 bits.

#![warn(missing_docs)]

use arrayvec::ArrayVec;

use crate::board::SquareIndex;
use crate::rules::Kind;

/// What a move does besides going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveType {
    /// Nothing but a capture, or a ship's turn.
    Plain,
    /// To a piece of the player's choice, as a pawn's is.
    Promotion,
    /// It may promote as well.
    EnPassant,
    /// Stored as the king taking its partner, which is never ambiguous.
    Castling,
    /// The Station's one leap.
    Leap,
    /// From the hand. It starts on a square beyond the board.
    Drop,
    /// To the piece's one promoted form, as in shogi.
    PiecePromotion,
    /// Back to what the piece was before such a promotion.
    Demotion,
}

/// A move. It has a meaning only in the position that it came from, which
/// [describes](crate::engine::Position::describe) its squares and pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    /// No move. It is legal nowhere, since it goes nowhere.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(from: SquareIndex, to: SquareIndex, mover: Kind, victim: Kind) -> Self {
        let kinds = mover.index() << 14 | mover.index() << 19 | victim.index() << 24;
        Self((from.index() | to.index() << 7 | kinds) as u32)
    }

    #[inline(always)]
    pub(crate) const fn becoming(self, kind: Kind) -> Self {
        Self(self.0 & !(31 << 19) | (kind.index() as u32) << 19)
    }

    /// The move must be plain so far.
    #[inline(always)]
    pub(crate) const fn of_type(self, move_type: MoveType) -> Self {
        Self(self.0 | (move_type as u32) << 29)
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[doc(hidden)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[doc(hidden)]
    pub const fn from(self) -> SquareIndex {
        SquareIndex::new(self.0 as usize & 127)
    }

    pub(crate) const fn to(self) -> SquareIndex {
        SquareIndex::new(self.0 as usize >> 7 & 127)
    }

    #[doc(hidden)]
    pub const fn mover(self) -> Kind {
        Kind::new(self.0 as usize >> 14 & 31)
    }

    /// The piece that stands on the destination afterwards.
    #[doc(hidden)]
    pub const fn becomes(self) -> Kind {
        Kind::new(self.0 as usize >> 19 & 31)
    }

    pub(crate) const fn victim(self) -> Kind {
        Kind::new(self.0 as usize >> 24 & 31)
    }

    #[doc(hidden)]
    pub const fn move_type(self) -> MoveType {
        match self.0 >> 29 {
            0 => MoveType::Plain,
            1 => MoveType::Promotion,
            2 => MoveType::EnPassant,
            3 => MoveType::Castling,
            4 => MoveType::Leap,
            5 => MoveType::Drop,
            6 => MoveType::PiecePromotion,
            _ => MoveType::Demotion,
        }
    }

    /// Whether it takes a piece.
    pub const fn is_capture(self) -> bool {
        self.victim().index() != Kind::NONE.index()
    }

    /// Whether it is castling.
    pub const fn is_castling(self) -> bool {
        matches!(self.move_type(), MoveType::Castling)
    }

    /// Whether it takes a pawn en passant.
    pub const fn is_en_passant(self) -> bool {
        matches!(self.move_type(), MoveType::EnPassant)
    }

    /// Whether it promotes a piece. A ship's turn is no promotion.
    pub const fn is_promotion(self) -> bool {
        match self.move_type() {
            MoveType::Promotion | MoveType::PiecePromotion => true,
            MoveType::EnPassant => self.becomes().index() != self.mover().index(),
            _ => false,
        }
    }

    /// Whether it puts a piece from the hand on the board.
    pub const fn is_drop(self) -> bool {
        matches!(self.move_type(), MoveType::Drop)
    }

    /// Whether it only hands over the turn, in a game that allows that.
    #[doc(hidden)]
    pub const fn is_pass(self) -> bool {
        self.from().index() == self.to().index()
    }

    /// Whether it changes the material.
    pub(crate) const fn is_noisy(self) -> bool {
        self.is_capture() || matches!(self.move_type(), MoveType::Promotion)
    }
}

/// No position has more moves. On 120 squares, `n` pieces have `n * (120 - n)` at most, and each
/// other square can be entered by four pawn moves, as any of 25 pieces. Rules that could
/// give more are refused.
pub const MOST_MOVES: usize = 12_288;

/// Where moves are listed. There is one type of list, so that there is one copy of each generator.
pub type MoveList = ArrayVec<Move, MOST_MOVES>;
