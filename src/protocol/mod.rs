//! UCI and XBoard: two thin translators over one engine.

mod cutechess;
#[cfg(feature = "cli")]
mod messages;
mod options;
#[cfg(feature = "cli")]
mod piece_images;
#[cfg(feature = "cli")]
mod serve;
mod session;
pub mod uci;
#[cfg(feature = "cli")]
mod xboard;

#[cfg(feature = "cli")]
pub use {piece_images::PieceImages, serve::serve};
