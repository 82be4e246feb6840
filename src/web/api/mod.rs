//! The functions that the page calls. Each takes a [`Call`] and a typed request, and gives a typed
//! answer or an [`ApiError`]. They run on the caller's thread and know nothing of how a request
//! travels, so that a Web Worker can call them as well as a server can.

mod call;
mod cancellation;
mod catalog;
mod custom_variants;
mod diagrams;
mod engines;
mod error;
mod fit;
mod game_text;
mod legal;
mod pgn_reading;
mod pgn_writing;
mod positions;
mod rulebook;
mod scenery;
mod search;
mod standing;
#[cfg(test)]
mod tests;
mod views;
mod wording;

pub use call::{Call, Occasion, Service};
pub use cancellation::Cancellation;
pub use catalog::{Listing, armies, define, variants};
pub use diagrams::diagram;
pub use engines::{Engines, Searcher};
pub use error::ApiError;
pub use fit::fit;
pub use pgn_reading::{read_pgn, unfold_pgn};
pub use pgn_writing::write_pgn;
pub use positions::{read_fen, shuffle};
pub use rulebook::rulebook;
pub use search::{Listener, Update, evaluations, review, search};
pub use views::{read_move, view};
