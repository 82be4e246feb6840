//! Endgame tables: the distance to mate of every position with up to four men.
//!
//! A `model` states a game's moves as plain sets of cells, so that one solver serves every board.
//! `layout` numbers the positions, `solver` works backwards from the mates, `build` orders the
//! work, `file` stores the result, and `probe` reads it for the search.

mod build;
mod checkpoint;
mod error;
mod file;
mod folder;
mod layout;
mod lines;
mod material;
mod model;
mod moves;
mod probe;
mod solver;
mod summary;
#[cfg(test)]
mod tests;
mod value;

pub use build::{Builder, Step};
pub use error::TableError;
pub use folder::Folder;
pub use material::Material;
pub use model::Model;
pub use probe::{Tables, Verdict};
pub use summary::Summary;
