//! `circlet check`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::common::show;
use crate::engine::Catalog;

#[derive(clap::Args)]
pub struct Arguments {
    /// A variant file
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let sections = Catalog::new().load_file(&arguments.file)?;
    sections.iter().try_for_each(|section| show!("{section}"))?;
    let refused = sections.iter().filter(|section| !section.problems.is_empty()).count();
    show!("\n{} of {} sections load", sections.len() - refused, sections.len())?;
    ensure!(refused == 0, "{refused} refused");
    Ok(())
}
