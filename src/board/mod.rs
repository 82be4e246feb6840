//! Squares, sets of squares, and the geometry of square and hexagonal boards.

mod bitboard;
mod bits;
pub mod cpu;
mod geometry;
pub mod hex;
mod layout;
mod lines;
mod lookup;
mod naming;
mod packing;
mod per_square;
mod sliders;
mod square;
mod tiling;
mod wide;

pub use bitboard::Bitboard;
pub use bits::{Bits, size};
pub use geometry::{Geometry, Ranks, Reflection, TooManyCells};
pub use layout::Layout;
pub use lookup::Lookup;
pub use naming::Naming;
pub use per_square::PerSquare;
pub use sliders::Sliders;
pub use square::{Colour, PerColour, Size, Square, SquareError, SquareIndex};
pub use tiling::{Offset, Tiling};
pub use wide::{Bits128, Bits256};
