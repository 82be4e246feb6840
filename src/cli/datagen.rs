//! `circlet datagen`

use std::path::PathBuf;

use anyhow::Result;

use super::common::{EvaluationChoice, Parallelism, VariantList, progress_bar, report};
use crate::io::files;
use crate::io::shard::Shard;
use crate::train::{self, Generation};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variants: VariantList,
    /// The data file. Running the same command again carries on where it stopped
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The number of games, of all shards together
    #[arg(long, default_value_t = 50_000, value_name = "N")]
    games: u64,
    /// Each search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 1000, value_name = "N")]
    nodes: u64,
    /// Decides the openings. Use a new one for new games
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Play only part K of N
    #[arg(long, default_value_t = Shard::WHOLE, value_name = "K/N")]
    shard: Shard,
    #[command(flatten)]
    parallelism: Parallelism,
    #[command(flatten)]
    evaluation: EvaluationChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inputs = arguments.variants.files.paths.iter().chain(&arguments.evaluation.eval_file);
    files::check_not_input(&arguments.output, inputs)?;
    let variants = arguments.evaluation.assign(arguments.variants.load()?.1)?;
    arguments.parallelism.apply()?;
    let &Arguments { games, nodes, seed, shard, .. } = arguments;
    let job = Generation { variants, games, soft_nodes: nodes, seed, shard };
    let progress = progress_bar(0);
    let totals = train::generate(job, &arguments.output, &progress, &|_| false);
    progress.finish_and_clear();
    let (games, plies) = totals?;
    Ok(report!("{} holds {games} games, {plies} positions", arguments.output.display())?)
}
