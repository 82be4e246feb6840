//! Perft as a tool: on all cores, against a suite, or against another engine.

mod against;
mod parallel;
mod suite;

pub use against::{Finding, compare};
pub use parallel::divide;
pub use suite::expectations;
