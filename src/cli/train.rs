//! `circlet train`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::common::{Parallelism, VariantFiles, between, fraction, report};
use super::epochs::{self, check_absent, checkpoint_of};
use crate::eval::Odds;
use crate::eval::nnue::{BLOCK, MAX_HIDDEN, Network};
use crate::io::files;
use crate::train::{Corpus, Hindsight, Recipe, Surprises, Trainer, kinship};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files from `circlet datagen`
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    #[command(flatten)]
    files: VariantFiles,
    /// The network to write. FILE.checkpoint is kept beside it until training ends
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Carry on from the checkpoint
    #[arg(long)]
    resume: bool,
    /// Start from this network, of the same game or a like one
    #[arg(long, value_name = "FILE")]
    start_from: Option<PathBuf>,
    /// Hidden units for each side, a multiple of 64 [default: those of --start-from, or 64]
    #[arg(long, value_parser = between(BLOCK, MAX_HIDDEN), value_name = "N")]
    hidden: Option<usize>,
    /// Passes over the data
    #[arg(long, default_value_t = 10, value_parser = between(1, 100_000), value_name = "N")]
    epochs: usize,
    /// The rate that the cosine decay starts from
    #[arg(long, default_value_t = 0.002, value_parser = fraction, value_name = "RATE")]
    learning_rate: f32,
    /// AdamW's decay
    #[arg(long, default_value_t = 0.5, value_parser = fraction, value_name = "RATE")]
    weight_decay: f32,
    /// The game result's share of the target; the search's scores have the rest
    #[arg(long, default_value_t = 0.0, value_parser = fraction, value_name = "SHARE")]
    result_share: f32,
    /// How much each later position of a game counts, beside the one before it
    #[arg(long, default_value_t = 0.8, value_parser = fraction, value_name = "SHARE")]
    hindsight: f32,
    /// What to make of scores that swing
    #[arg(long, value_enum, default_value_t = Surprises::Limited, value_name = "HOW")]
    surprises: Surprises,
    /// How far the network's own opinions of later positions replace the stored scores
    #[arg(long, default_value_t = 0.0, value_parser = fraction, value_name = "SHARE")]
    own_share: f32,
    /// Decides the first weights and the shuffling
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    parallelism: Parallelism,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { hidden, learning_rate, weight_decay, seed, ref output, .. } = arguments;
    let &Arguments { result_share, own_share, .. } = arguments;
    let hindsight = Hindsight { weight: arguments.hindsight, surprises: arguments.surprises };
    let checkpoint = checkpoint_of(output);
    let inputs =
        || arguments.data.iter().chain(&arguments.files.paths).chain(&arguments.start_from);
    [output, &checkpoint].iter().try_for_each(|path| files::check_not_input(path, inputs()))?;
    files::check_stdout_not_input(inputs())?;
    check_absent(output)?;
    let _reservation = files::Reservation::of(output)?;
    ensure!(
        arguments.resume || !checkpoint.exists(),
        "{} exists; remove it or add --resume",
        checkpoint.display()
    );
    arguments.parallelism.apply()?;

    let origin = arguments.start_from.as_deref().map(Network::load).transpose()?;
    let fewest = origin.as_ref().map_or(BLOCK, Network::hidden);
    let hidden = hidden.unwrap_or(fewest);
    ensure!(hidden.is_multiple_of(BLOCK), "--hidden must be a multiple of {BLOCK}");
    ensure!(hidden >= fewest, "--hidden cannot be less than the {fewest} of --start-from");
    let samples = Corpus::load(&arguments.data, &arguments.files.catalog()?, hindsight)?;
    ensure!(
        origin.as_ref().is_none_or(|origin| kinship(&origin.domain, &samples.domain).is_some()),
        "--start-from names a network for another kind of board"
    );
    let (training, validation) = samples.counts();
    ensure!(training > 0, "the data holds no position to train on");
    report!("{} games: {training} positions to train on, {validation} held out", samples.games)?;
    let Odds { even, spread } = samples.results.fit();
    report!("half of them are won from a score of {even}, with a spread of {spread}")?;
    let epochs = arguments.epochs as u32;
    let mut trainer = Trainer::new(
        Recipe { hidden, epochs, learning_rate, weight_decay, result_share, own_share, seed },
        &samples,
        origin.as_ref(),
    );
    epochs::run(&mut trainer, output, arguments.resume)
}
