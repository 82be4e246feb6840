//! The part of Circlet in which speed matters, from the rules and generators up to training.
//!
//! Programs should use the `circlet` crate, which exports what is promised to last. Anything else
//! here is public only so that its tools can reach it, and may change in any release.

// The files that define what `circlet` exports turn this back on.
#![allow(missing_docs)]

pub mod board;
pub mod drawing;
pub mod engine;
pub mod eval;
pub mod game;
pub mod io;
pub mod perft;
pub mod records;
pub mod rules;
pub mod search;
pub mod standings;
pub mod statistics;
pub mod tables;
pub mod train;

/// What the engine calls itself.
pub const NAME: &str = concat!("Circlet ", env!("CARGO_PKG_VERSION"));
