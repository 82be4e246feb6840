//! Perft as a tool: on all cores, against a suite, or against another engine.

mod parallel;
mod suite;

pub use parallel::divide;
pub use suite::expectations;
