//! EPD files as they occur: perft suites, test positions and opening books.

mod error;
mod puzzle;
mod reader;
mod record;

use error::Cause;
pub use error::{EpdError, Place};
pub use puzzle::{Attempt, Puzzle};
pub use reader::Reader;
pub use record::Record;
pub use record::without_counters;

/// Opcodes that cannot be taken for a move or a field of a FEN, and so need no `;` before them.
const PLAIN_OPCODES: [&str; 9] = ["bm", "am", "dm", "id", "ce", "pv", "acd", "hmvc", "fmvn"];

fn is_plain_opcode(word: &str) -> bool {
    PLAIN_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}
