//! Game records: PGN as people and programs write it, and standard algebraic notation.

mod annotate;
mod definition;
mod error;
mod lookahead;
mod notation;
mod raw;
mod reader;
mod record;
mod replay;
mod result;
mod san;
mod splitter;
mod start;
#[cfg(test)]
mod tests;
mod tokens;
pub mod tree;
mod tree_write;
mod variations;
mod western;
mod write;
mod wxf;

#[cfg(feature = "page")]
pub use annotate::Fault;
pub use annotate::annotate;
pub use error::ReplayError;
pub use raw::{Flaw, RawGame};
pub use reader::{PgnError, Reader};
pub use record::{Annotation, Record, Tags};
pub use replay::Replayer;
pub use result::GameResult;
pub use splitter::Splitter;
pub use tokens::{is_tag_name, moves_among, without_number};
pub use tree::Node;
pub use tree_write::{tree_outcome, write_tree};
pub use variations::Tree;

/// The tag that marks a file whose ranks count from 0.
const FIRST_RANK_TAG: &str = "FirstRank";
/// XBoard's tag for how the pieces move.
const MEN_TAG: &str = "VariantMen";
pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The value of a `Date` tag.
#[cfg(feature = "cli")]
pub fn today() -> String {
    chrono::Local::now().format("%Y.%m.%d").to_string()
}
