//! The Universal Chess Interface.
//!
//! `execute` knows what the commands mean. `piped` runs them on standard input and output, with a
//! thread for each search, and `hosted` within another program, on its thread.

mod command;
mod execute;
mod go;
mod hosted;
mod output;
#[cfg(feature = "cli")]
mod piped;

pub use command::COMMANDS;
pub use hosted::{Interpreter, Reply, Work};
#[cfg(feature = "cli")]
pub(super) use piped::run;
