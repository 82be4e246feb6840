//! A game in XBoard's terms, which its protocol, its records and its command line all need.

mod limits;
pub mod names;
pub mod notation;
pub mod setup;
mod table;

pub use limits::limits;
pub use table::{PieceTable, Slot, forgets_castling};
