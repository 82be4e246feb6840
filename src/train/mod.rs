//! Networks from self-play: generating games, and learning from them.

mod data;
mod datagen;
mod model;
mod optimiser;
mod samples;
mod targets;
mod trainer;

pub use datagen::{Generation, generate};
pub use samples::Samples;
pub use trainer::{Recipe, Trainer};
