//! Why a game cannot be played through.

use super::Flaw;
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

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Record(Flaw),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("move {number} of {side}: {error}")]
    Move { number: u32, side: Colour, error: MoveError },
}
