//! `circlet average`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::common::report;
use super::epochs::check_absent;
use crate::eval::nnue::Network;
use crate::io::files;
use crate::train::Average;

#[derive(clap::Args)]
pub struct Arguments {
    /// Two or more networks that were trained from the same one. A file named twice counts twice
    #[arg(required = true, num_args = 2.., value_name = "NETWORK")]
    networks: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Arguments { networks, output }: &Arguments) -> Result<()> {
    files::check_stdout_not_input(networks)?;
    check_absent(output)?;
    let _reservation = files::Reservation::of(output)?;
    let refusal = |path: &Path| format!("cannot average {}", path.display());
    let load = |path: &Path| Network::load(path).with_context(|| refusal(path));
    let mut average = Average::new(load(&networks[0])?);
    for path in &networks[1..] {
        average.add(load(path)?).with_context(|| refusal(path))?;
    }
    files::replace(output, &average.network().to_bytes())?;
    Ok(report!("wrote {}", output.display())?)
}
