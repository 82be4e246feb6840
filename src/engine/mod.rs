//! The facade that protocols, tools and library users share: variants, positions, games, and an
//! engine that searches them. Below it everything is generic; here it meets `dyn`.

mod catalog;
mod chances;
mod compiled;
mod details;
mod diagram;
mod fen;
mod game;
mod history;
pub(crate) mod legs;
mod move_error;
#[cfg(feature = "page")]
mod narration;
mod nnue_choice;
mod notation;
mod piece;
pub(crate) mod placements;
mod position;
mod reason;
mod rulesets;
mod search;
mod sync_search;
mod tablebases;
mod threads;
mod variant;
mod writing;
pub mod xboard;

pub use crate::game::{Ending, Outcome};
pub use catalog::{Catalog, GENERIC_NAMES, Loaded, NAME_BREAK, VariantError};
pub use chances::Chances;
pub use details::MoveDetails;
pub use game::Game;
pub use move_error::MoveError;
#[cfg(feature = "page")]
pub use narration::facing;
pub use nnue_choice::{Evaluation, LEARNT_NOTICE, LearntNetworks};
pub use piece::Piece;
pub use position::Position;
pub use search::{Engine, SettingError};
pub use sync_search::SyncSearch;
pub use tablebases::TablebaseFolder;
pub use variant::Variant;
pub use writing::WriteError;
