//! Circlet plays Euchess, Chess with Different Armies, Stations, and variants that you define.
//!
//! ```
//! use circlet::{Engine, Game, Limits, Variant};
//!
//! let euchess = Variant::built_in("euchess")?;
//! assert_eq!(euchess.start().perft(2), 3600);
//!
//! let mut game = Game::new(euchess.start());
//! game.play_text("f3f5")?;
//! let conclusion = Engine::new().search(&game, Limits::depth(5));
//! let reply = conclusion.best_move.expect("the game is not over");
//! println!("{}", game.position().move_text(reply));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose the rules | [`Variant`], or a [`Catalog`] for your own |
//! | ask about the board, and read or write moves | [`Position`], [`Square`], [`Piece`], [`MoveDetails`] |
//! | follow a game to its end | [`Game`] |
//! | search and evaluate | [`Engine`], [`Limits`] |
//! | read and write records | [`pgn`], [`epd`] |

mod arena;
#[doc(hidden)]
pub mod cli;
mod json;
mod learn;
mod pictures;
mod players;
mod protocol;
mod study;
mod validate;
#[cfg(feature = "web")]
mod web;

pub use circlet_core::board::{Colour, Square, SquareError};
pub use circlet_core::engine::{
    Catalog, Ending, Engine, Game, Loaded, MoveDetails, MoveError, Outcome, Piece, Position,
    SettingError, Variant, VariantError,
};
pub use circlet_core::game::{FenError, Move};
pub use circlet_core::search::{Bound, Clock, Conclusion, Event, Limits, Report, Score};

/// Games as Portable Game Notation.
pub mod pgn {
    pub use circlet_core::records::pgn::{PgnError, Reader, Record};
}

/// Positions as Extended Position Description: test suites and opening books.
pub mod epd {
    pub use circlet_core::records::epd::{EpdError, Reader, Record};
}
