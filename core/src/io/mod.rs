//! Plumbing that knows no game: text, pipes, files, memory, sorting, and a job's share of machines.

pub mod container;
pub mod decoding;
pub mod files;
pub mod lines;
pub mod memory;
pub mod shard;
pub mod sorting;
pub mod text;
