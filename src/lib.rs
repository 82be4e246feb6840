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
//! | search without a clock, threads or files, as in WebAssembly | [`Host`] |
//! | read and write records | [`pgn`], [`epd`] |
//! | answer as pyffish and ffish.js do | [`fairy_stockfish`] |
//! | speak UCI to the engine | [`uci`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | The `circlet` command |
//! | `page` | The module `page`, which answers the board's requests in WebAssembly |
//! | `web` | `circlet serve`, the board in the browser |
//!
//! All are on by default, and no item above needs any. With `default-features = false` the
//! library has few dependencies, starts a thread or opens a file only when asked to, and compiles
//! for `wasm32-unknown-unknown`.

// The tools use more of the engine than the library exports. The full build finds what is dead.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod board;
mod engine;
mod eval;
pub mod fairy_stockfish;
mod game;
mod io;
mod legend;
mod perft;
mod pictures;
mod protocol;
mod records;
mod rules;
mod search;
mod tablebase;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod learn;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod players;
#[cfg(feature = "cli")]
mod spsa;
#[cfg(feature = "cli")]
mod standings;
#[cfg(feature = "cli")]
mod statistics;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod validate;
#[cfg(feature = "page")]
mod web;

pub use board::{Colour, Square, SquareError};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use engine::{
    Catalog, Ending, Engine, Game, Loaded, MoveDetails, MoveError, Outcome, Piece, Position,
    SettingError, Variant, VariantError, WriteError,
};
pub use game::{Count, FenError, Move};
pub use search::{Bound, Clock, Conclusion, Event, Host, Interruption, Limits, Report, Score};

/// Games as Portable Game Notation.
pub mod pgn {
    pub use crate::records::pgn::{Node, PgnError, Reader, Record, Tree};
}

/// Positions as Extended Position Description: test suites and opening books.
pub mod epd {
    pub use crate::records::epd::{EpdError, Reader, Record};
}

/// What the board's page asks for, answered without a server.
#[cfg(feature = "page")]
pub mod page {
    pub use crate::web::hosted::{Backend, Refusal, Request};
}

/// The Universal Chess Interface within another program, without a pipe or a thread.
pub mod uci {
    pub use crate::protocol::uci::{Interpreter, Reply, Work};
}

/// What the engine calls itself.
const NAME: &str = concat!("Circlet ", env!("CARGO_PKG_VERSION"));
