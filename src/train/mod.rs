//! Networks from self-play: generating games, and learning from them.

mod corpus;
mod data;
mod datagen;
mod duel;
mod factoring;
mod learner;
mod model;
mod odds;
mod optimiser;
mod samples;
mod selfplay;
mod targets;
mod trainer;
mod transplant;

pub use corpus::Corpus;
pub use datagen::{Generation, generate};
pub use learner::{Learner, MEASURING_NODES, Round};
pub use targets::{Hindsight, Surprises};
pub use trainer::{Recipe, Trainer};
pub use transplant::kinship;
