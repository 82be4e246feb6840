//! What a square-board game is: its definition, read from text and compiled into tables.

mod army;
pub mod betza;
mod definition;
mod dialect;
pub mod fairy;
mod idle;
mod ini;
mod initial;
mod keys;
mod load;
mod movement;
mod paths;
mod pieces;
mod problem;
mod reach;
mod section;
mod sources;
mod unsupported;
mod values;

pub use army::{Army, BUILT_IN_ARMIES, armies_of, pairing};
pub use definition::{Definition, Fate, Kind, KindSet, PieceDefinition, Region, Wing};
pub use load::{Content, Section, load};
pub use movement::Movement;
pub use paths::{Path, paths};
pub use pieces::PieceKey;
pub use problem::{Cause, Problem};
pub use values::{Worth, expected_mobility, worth};

/// The built-in square-board games, in the format that users write.
pub const BUILT_IN: [&str; 4] = [
    include_str!("builtin/games.ini"),
    include_str!("builtin/armies.ini"),
    include_str!("builtin/goals.ini"),
    include_str!("builtin/drops.ini"),
];
