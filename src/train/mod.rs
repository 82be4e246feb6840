//! NNUE training: generating games by self-play, and fitting a network to them.

mod average;
mod checkpoint;
mod corpus;
pub mod data;
mod datagen;
mod ending;
mod factoring;
pub mod general;
mod model;
mod odds;
mod optimiser;
mod recipe;
mod samples;
mod targets;
mod trainer;
mod training;
mod transplant;

pub use average::Average;
pub use corpus::Corpus;
pub use datagen::{Generation, common_domain, generate};
pub use ending::{adjudication, could_be_played};
pub use recipe::Recipe;
pub use targets::{Hindsight, Surprises};
pub use trainer::Trainer;
pub use training::Training;
pub use transplant::kinship;
