//! The answers of Fairy-Stockfish's libraries, pyffish and ffish.js, for programs that were written
//! against them.
//!
//! The rules are the same as elsewhere in this crate. What differs is how a FEN is read and written,
//! how a move is spelt, which endings wait for a claim, and what counts as too little material. A game
//! that Fairy-Stockfish could not play, such as one on hexagons, gets Circlet's own answers.
//!
//! ```
//! use circlet::fairy_stockfish::{Board, FenStyle, Notation, Variants};
//!
//! let mut board = Board::new(&Variants::new().get("minishogi")?, "startpos")?;
//! let step = board.parse_move("a2a3")?;
//! assert_eq!(board.notate(step, Notation::ShogiHodges)?, "P-5c");
//! board.play(step)?;
//! assert_eq!(board.fen(FenStyle::default()), "rbsgk/4p/P4/5/KGSBR[] b - - 1 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod diagram;
mod endings;
mod fen_reading;
mod fen_writing;
mod material;
mod memory;
mod notation;
#[cfg(test)]
mod tests;
mod validation;
mod variants;

pub use board::Board;
pub use fen_writing::FenStyle;
pub use notation::{Notation, NotationError};
pub use validation::{FenFault, validate_fen};
pub use variants::{Variants, captures_to_hand, start_fen};

use crate::engine::{Piece, Position, Variant};
use crate::rules::{Definition, PieceKey};

/// The rules of a game whose board and moves Fairy-Stockfish could have.
fn familiar_rules(variant: &Variant) -> Option<&Definition> {
    variant.definition().filter(|rules| {
        let board = &rules.geometry;
        let is_strange = board.is_hexagonal()
            || board.size.files > 12
            || board.size.ranks > 10
            || rules.has_trade_rules()
            || rules
                .pieces
                .values()
                .any(|it| it.betza.has_first_moves() || it.betza.has_special_routes());
        !is_strange
    })
}

/// The key by which a piece moves, which for one that is turned over is its new form's.
fn key_of(variant: &Variant, piece: Piece) -> Option<PieceKey> {
    variant.definition()?.slot_of(variant.moves_as(piece)?)
}

/// Whether a true king is in check. In Fairy-Stockfish a pseudo-royal piece mostly does not count.
fn checks_king(position: &Position) -> bool {
    let mut checked = position.checked_pieces().into_iter().filter_map(|at| position.piece_on(at));
    let variant = position.variant();
    checked.any(|piece| variant.is_stations() || key_of(variant, piece) == Some(PieceKey::KING))
}
