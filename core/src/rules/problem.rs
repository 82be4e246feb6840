//! What can be wrong with a line of a variant file.

use std::error::Error;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Kind;
use super::betza::BetzaError;
use super::unsupported::Unsupported;
use crate::board::{Colour, Size, Square};
use crate::io::text::{quoted, single_line};

#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) line: usize,
    key: String,
    pub(super) cause: Cause,
}

impl Problem {
    pub fn new(line: usize, key: &str, cause: Cause) -> Self {
        Self { line, key: single_line(key).chars().take(60).collect(), cause }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.key.is_empty() { "" } else { ": " };
        write!(formatter, "line {}: {}{separator}{}", self.line, self.key, self.cause)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Cause {
    #[error("this line comes before any [section]")]
    OutsideSection,
    #[error("a section's line must be [name] or [name:parent]")]
    BadHeader,
    #[error("write '=' after a key, not ':'")]
    ColonAfterKey,
    #[error("{} is not 'key = value'", quoted(.0))]
    BadEntry(String),

    #[error("a name is a letter or digit, then up to 63 letters, digits or - _ + .")]
    BadName,
    #[error("an army's name has up to {longest} characters, and no '-', which joins two armies")]
    BadArmyName { longest: usize },
    #[error("this name was already used on line {line}")]
    RepeatedName { line: usize },
    #[error("this name is reserved")]
    ReservedName,

    #[error("its parent {} is not a game that Circlet knows{hint}", quoted(name))]
    UnknownParent { name: String, hint: String },
    #[error("its parent {} needs {need}, which Circlet does not support", quoted(name))]
    UnsupportedParent { name: String, need: Unsupported },
    #[error("its parent {} is refused: {root}", quoted(name))]
    RefusedParent { name: String, root: Box<Self> },
    #[error("its parent {} descends from it: a cycle", quoted(.0))]
    CyclicParent(String),
    #[error("a chain of parents may be {most} long at most")]
    TooManyAncestors { most: usize },

    #[error(transparent)]
    Key(KeyError),
    #[error("given again on line {line}, which wins")]
    RepeatedKey { line: usize },
    #[error("its letter is also that of {}", quoted(key))]
    SharedLetter { key: String },
    #[error("no piece is defined; a section that changes chess is [name:chess]")]
    NoPieces,
    #[error("a game may have {} other pieces besides king and pawn", Kind::MOST - 2)]
    TooManyPieces,
    /// Only the compiled game, which this folder does not know, can judge the start position.
    #[error("{0}")]
    Start(Arc<dyn Error + Send + Sync>),

    /// No fault, but worth a warning.
    #[error("Fairy-Stockfish differs: it {reading}")]
    Dialect { reading: String },
    #[error("it has no effect without {need}")]
    Idle { need: &'static str },
    #[error("one check wins, since startFen has no count such as 3+3 after its en passant field")]
    OneCheck,
    #[error("{side} does not promote to {letters}, as in Fairy-Stockfish; add promotionPieceTypes")]
    LostPromotions { side: Colour, letters: String },
    #[error(
        "a new piece does not castle, as in Fairy-Stockfish; add castlingKingPiece or \
         castlingRookPieces"
    )]
    LostCastling,
}

impl Cause {
    /// What is wrong with the ancestor that was refused first.
    pub(super) fn root(&self) -> &Self {
        if let Self::RefusedParent { root, .. } = self { root } else { self }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum KeyError {
    #[error("unknown key{hint}")]
    Unknown { hint: String },
    #[error("an army has no such key{hint}")]
    NotForArmies { hint: String },
    #[error("Circlet does not support {0}")]
    Unsupported(Unsupported),
    #[error("{} is not {expected}", quoted(value))]
    Value { value: String, expected: Expected },
    #[error("no piece has the letter {0:?}")]
    NoSuchPiece(char),
    #[error(transparent)]
    Betza(#[from] BetzaError),
}

/// What a key takes as its value.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Expected {
    #[error("a value")]
    Anything,
    #[error("true or false")]
    Flag,
    #[error("0 or a number from 2 to 100")]
    Repetitions,
    #[error("win, loss or draw")]
    Fate,
    #[error("unweighted, whitedrawodds, blackdrawodds or none")]
    Tiebreak,
    #[error("some of the letters KQkq")]
    CastlingRights,
    #[error("two letters with a colon, such as p:g")]
    TwoLetters,
    #[error("the name of one of XBoard's games")]
    Template,
    #[error("one letter")]
    Letter,
    #[error("one piece's letter")]
    PieceLetter,
    #[error("a letter; use customPiece1 for new moves")]
    LetterAlone,
    #[error("a letter, a colon and Betza, such as c:RN")]
    LetterAndBetza,
    #[error("letter:value")]
    LetterAndValue,
    #[error("an even number of letters and dots, or -")]
    XboardTable,
    #[error("a number from {} to {}", .0.start(), .0.end())]
    Number(RangeInclusive<i32>),
    #[error("a file from a to {}, or from 1 to {files}", Square::new(files - 1, 0).file_letter())]
    File { files: u8 },
    #[error("a square or a *rank of this {0} board")]
    Region(Size),
}
