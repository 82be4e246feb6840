//! Why a game cannot be played through.

use super::Flaw;
use super::definition::DefinitionError;
use crate::board::Colour;
use crate::engine::{MoveError, VariantError};
use crate::game::FenError;

/// Why one game of a file is refused.
#[derive(Debug, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
pub struct ReplayError {
    /// Counted from 1 within its file.
    pub game: usize,
    pub line: usize,
    pub cause: Cause,
}

impl ReplayError {
    /// How far the game got. A fault of the record as a whole comes after every move.
    #[cfg(feature = "page")]
    pub const fn progress(&self) -> (u32, bool) {
        match self.cause {
            Cause::Move { number, side, .. } => (number, matches!(side, Colour::Black)),
            Cause::Record(_) => (u32::MAX, true),
            Cause::Definition(_) | Cause::Variant(_) | Cause::Fen(_) => (0, false),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Record(Flaw),
    #[error(transparent)]
    Definition(#[from] DefinitionError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("move {number} of {side}: {error}")]
    Move { number: u32, side: Colour, error: MoveError },
}
