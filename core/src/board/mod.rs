//! Squares, sets of squares, and the geometry of square and hexagonal boards.

mod bitboard;
pub mod cpu;
pub mod hex;
mod lookup;
mod sliders;
mod square;

pub use bitboard::Bitboard;
pub use lookup::Lookup;
pub use sliders::Sliders;
pub use square::{Colour, PerColour, PerSquare, Size, Square, SquareError, SquareIndex};
