//! Networks from self-play: generating games, and learning from them.

mod corpus;
mod data;
mod datagen;
mod factoring;
mod model;
mod odds;
mod optimiser;
mod samples;
pub mod selfplay;
mod targets;
mod trainer;
mod transplant;

pub use corpus::Corpus;
pub use data::DataError;
pub use datagen::{Generation, common_domain, generate};
pub use targets::{Hindsight, Surprises};
pub use trainer::{Recipe, Trainer};
pub use transplant::kinship;
