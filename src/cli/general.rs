//! `circlet general`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::common::{Parallelism, VariantList, between, fraction, progress_bar, report, show};
use super::epochs::{self, check_absent, checkpoint_of};
use super::learn::gain;
use crate::eval::general::{Family, Model};
use crate::eval::nnue::{BLOCK, MAX_FILE_BYTES, MAX_HIDDEN};
use crate::io::{files, text};
use crate::learn::Duel;
use crate::train::general::{GeneralTrainer, Round, read_round};
use crate::train::{Hindsight, Recipe, Surprises};

const HINDSIGHT: f32 = 0.85;
const WEIGHT_DECAY: f32 = 0.02;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a round of games in the built-in variants and in invented ones
    Play(Play),
    /// Train a model on such rounds
    Train(Train),
    /// Match a model against the handcrafted evaluation, in each of some games
    Test(Test),
}

#[derive(clap::Args)]
pub struct Play {
    /// The folder for the round. Running the same command again carries on where it stopped
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Decides the invented variants and the openings. Use a new one for each round
    #[arg(long, value_name = "N")]
    seed: u64,
    /// The number of variants to invent
    #[arg(long, default_value_t = 400, value_parser = between(0, 1000), value_name = "N")]
    invent: usize,
    /// Leave out the built-in games
    #[arg(long)]
    only_invented: bool,
    /// Of all those games, play only the ones of this family
    #[arg(long, value_enum, value_name = "NAME")]
    family: Option<Family>,
    /// The plies to play in each variant
    #[arg(long, default_value_t = 10_000, value_parser = between(1, 100_000_000), value_name = "N")]
    plies: usize,
    /// Each search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 150, value_name = "N")]
    nodes: u64,
    /// Play with this model, and not with the handcrafted evaluation
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    parallelism: Parallelism,
}

#[derive(clap::Args)]
pub struct Train {
    /// Folders from `circlet general play`
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The model to write. Running the same command again carries on from FILE.checkpoint
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Start from this model
    #[arg(long, value_name = "FILE")]
    start_from: Option<PathBuf>,
    /// Hidden units for each side, a multiple of 64
    #[arg(long, default_value_t = 64, conflicts_with = "start_from", value_name = "N")]
    #[arg(value_parser = between(BLOCK, MAX_HIDDEN))]
    hidden: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 8, value_parser = between(1, 100_000), value_name = "N")]
    epochs: usize,
    /// The rate that the cosine decay starts from
    #[arg(long, default_value_t = 0.002, value_parser = fraction, value_name = "RATE")]
    learning_rate: f32,
    /// What to make of scores that swing
    #[arg(long, value_enum, default_value_t = Surprises::Whole, value_name = "HOW")]
    surprises: Surprises,
    /// How far the model's own opinions of later positions replace the stored scores
    #[arg(long, default_value_t = 0.0, value_parser = fraction, value_name = "SHARE")]
    own_share: f32,
    #[command(flatten)]
    parallelism: Parallelism,
}

#[derive(clap::Args)]
pub struct Test {
    /// A file from `circlet general train`
    #[arg(value_name = "FILE")]
    model: PathBuf,
    #[command(flatten)]
    variants: VariantList,
    /// Play at least this many pairs of games in each variant
    #[arg(long, default_value_t = 50, value_parser = between(1, 100_000), value_name = "N")]
    pairs: usize,
    /// Each search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 3000, value_name = "N")]
    nodes: u64,
    #[command(flatten)]
    parallelism: Parallelism,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Play(arguments) => play(arguments),
        Command::Train(arguments) => train(arguments),
        Command::Test(arguments) => test(arguments),
    }
}

fn load(path: &Path) -> Result<Model> {
    let model = Model::from_bytes(&text::read_bytes(path, MAX_FILE_BYTES)?);
    model.with_context(|| format!("{} is refused", path.display()))
}

fn play(arguments: &Play) -> Result<()> {
    let &Play { ref folder, seed, invent, family, plies, nodes, .. } = arguments;
    let model = arguments.model.as_deref().map(load).transpose()?;
    arguments.parallelism.apply()?;
    let round = Round {
        seed,
        inventions: invent as u64,
        is_only_invented: arguments.only_invented,
        family,
        plies,
        soft_nodes: nodes,
        model,
    };
    let progress = progress_bar(0);
    let played = round.play(folder, &progress);
    progress.finish_and_clear();
    Ok(report!("{} holds {} positions", folder.display(), played?)?)
}

fn train(arguments: &Train) -> Result<()> {
    let &Train { ref output, hidden, epochs, learning_rate, own_share, .. } = arguments;
    ensure!(hidden.is_multiple_of(BLOCK), "--hidden must be a multiple of {BLOCK}");
    check_absent(output)?;
    let _reservation = files::Reservation::of(output)?;
    let origin = arguments.start_from.as_deref().map(load).transpose()?;
    arguments.parallelism.apply()?;

    let hindsight = Hindsight { weight: HINDSIGHT, surprises: arguments.surprises };
    let mut lessons = Vec::new();
    for folder in &arguments.folders {
        lessons.extend(read_round(folder, hindsight)?);
    }
    let taught = lessons.iter().filter(|lesson| !lesson.is_held_out);
    let (variants, positions) =
        (taught.clone().count(), taught.map(|it| it.corpus.counts().0).sum::<usize>());
    ensure!(positions > 0, "the folders hold no position to train on");
    let held_out = lessons.len() - variants;
    report!("{positions} positions in {variants} files to train on, {held_out} variants held out")?;

    let recipe = Recipe {
        hidden,
        epochs: epochs as u32,
        learning_rate,
        weight_decay: WEIGHT_DECAY,
        result_share: 0.0,
        own_share,
        seed: 1,
    };
    let mut trainer = GeneralTrainer::new(recipe, &lessons, origin);
    epochs::run(&mut trainer, output, checkpoint_of(output).exists())
}

fn test(arguments: &Test) -> Result<()> {
    let (model, (_, variants)) = (load(&arguments.model)?, arguments.variants.load()?);
    arguments.parallelism.apply()?;
    for variant in variants {
        let (name, network) = (variant.name().to_owned(), variant.network_from(&model));
        let network = network.with_context(|| format!("the general model cannot play {name}"))?;
        let network = Arc::new(variant.fit(network)?);
        let duel = Duel {
            variants: vec![(variant, Some(network), None)],
            soft_nodes: arguments.nodes,
            min_pairs: arguments.pairs as u64,
            seed: u64::MAX,
        };
        show!("{name}: {}", gain(&duel.play(0, Instant::now())))?;
    }
    Ok(())
}
