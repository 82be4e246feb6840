//! The facade that protocols, tools and library users share: variants, positions, games, and an
//! engine that searches them. Below it everything is generic; here it meets `dyn`.

mod catalog;
mod compiled;
mod details;
mod diagram;
mod endgames;
mod game;
mod legend;
mod networks;
mod notation;
mod parallel;
mod piece;
mod pool;
mod position;
mod searching;
mod solo;
mod variant;
pub mod xboard;

pub use crate::game::{Ending, Outcome};
pub use catalog::{Catalog, GENERIC_NAMES, Loaded, NAME_BREAK, VariantError};
pub use details::MoveDetails;
pub use endgames::Endgames;
pub use game::Game;
pub use legend::{PieceLegend, Target};
pub use networks::{Evaluation, LEARNT_NOTICE, learnt_path};
pub use notation::MoveError;
pub use parallel::Tree;
pub use piece::Piece;
pub use position::Position;
pub use searching::{Engine, SettingError};
pub use solo::Solo;
pub use variant::Variant;
