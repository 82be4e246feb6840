//! `circlet learn`: rounds of self-play and training, and the folder where their networks are kept.

mod duel;
mod folder;
mod games;
mod learner;
mod training;

pub use duel::Duel;
pub use folder::{finder, place_for};
pub use learner::{Learner, MEASURING_NODES, Round, Trial};
