//! Training the general model, on games of many variants at once.

mod gradient;
mod invention;
mod round;
mod trainer;

pub use round::{Round, read_round};
pub use trainer::GeneralTrainer;
