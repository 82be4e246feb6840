//! `--json`: a command's result as one value on standard output. docs/scripting.md has the fields.

use std::io;

use serde::Serialize;

use super::common::report;
pub use crate::json::{interval, score};

#[derive(clap::Args)]
pub struct OutputChoice {
    /// Print the result as one JSON value
    #[arg(long)]
    pub json: bool,
}

pub fn print(value: &impl Serialize) -> io::Result<()> {
    report!("{}", serde_json::to_string(value)?)
}
