//! `circlet tune`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::common::{EvaluationChoice, Parallelism, VariantList, between, progress_bar, report};
use crate::io::{files, text};
use crate::search::Setting;
use crate::spsa::{Progress, Spsa};

#[derive(clap::Args)]
#[command(mut_arg("variant", |it| it.help("The game, or several that are to share the values")))]
pub struct Arguments {
    #[command(flatten)]
    variants: VariantList,
    /// The file for the values. If it exists, only those in it are tuned, from where they stand
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The number of pairs of games, with those that the file has had already
    #[arg(long, default_value_t = 10_000, value_parser = between(0, 100_000_000), value_name = "N")]
    pairs: usize,
    /// Each search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 5000, value_name = "N")]
    nodes: u64,
    /// Decides the openings and the nudges
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    parallelism: Parallelism,
    #[command(flatten)]
    evaluation: EvaluationChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { ref output, pairs, nodes, seed, .. } = arguments;
    let inputs = arguments.variants.files.paths.iter().chain(&arguments.evaluation.eval_file);
    files::check_not_input(output, inputs)?;
    let variants = arguments.evaluation.assign(arguments.variants.load()?.1)?;
    let _reservation = files::Reservation::of(output)?;
    let mut progress = if output.exists() {
        let text = text::read(output, Setting::MAX_BYTES)?;
        Progress::parse(&text).with_context(|| format!("{} is refused", output.display()))?
    } else {
        let fresh = Progress { pairs: 0, settings: variants[0].0.game().tuning().settings() };
        files::replace(output, fresh.to_string().as_bytes())?;
        fresh
    };
    ensure!(!progress.settings.is_empty(), "{} names no parameter to tune", output.display());
    arguments.parallelism.apply()?;

    let spsa = Spsa { variants, pairs: pairs as u64, soft_nodes: nodes, seed };
    let bar = progress_bar(spsa.pairs).with_position(progress.pairs);
    while progress.pairs < spsa.pairs {
        spsa.advance(&mut progress);
        files::replace(output, progress.to_string().as_bytes())?;
        bar.set_position(progress.pairs);
    }
    bar.finish_and_clear();
    Ok(report!("{} holds the values after {} pairs of games", output.display(), progress.pairs)?)
}
