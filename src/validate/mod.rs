//! Perft as a tool: against a suite, or against another engine.

mod against;
mod suite;

pub use against::{ComparisonError, Finding, compare, random_moves};
pub use suite::{SuiteError, expectations};
