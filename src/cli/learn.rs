//! `circlet learn`

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::common::{Parallelism, VariantList, minutes, progress_bar, report};
use crate::engine::{Engine, Evaluation, Variant};
use crate::io::files::{self, WriteError};
use crate::learn::{self, Learner, MEASURING_NODES, Round, Trial};
use crate::statistics::{Estimate, Tally};

/// The share of the time that is kept for the last match.
const MEASURING_SHARE: f64 = 0.06;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variants: VariantList,
    /// How long to learn. Running it again carries on for as long again
    #[arg(long, default_value = "10", value_parser = minutes, value_name = "N")]
    minutes: Duration,
    /// The network to write, with its games in FILE.games [default: where the engine finds it]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    parallelism: Parallelism,
}

fn default_output(variants: &[Variant]) -> Result<PathBuf> {
    let [variant] = variants else { bail!("a network for several games needs --output") };
    let path = learn::place_for(variant);
    let path = path.context("there is no data folder to keep the network in; add --output")?;
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(WriteError::at(&path))?;
    Ok(path)
}

/// A bar that fills with time, until it is finished.
fn clock_bar(time: Duration) -> ProgressBar {
    let (bar, started) = (progress_bar(time.as_secs()), Instant::now());
    let watched = bar.downgrade();
    std::thread::spawn(move || {
        while let Some(bar) = watched.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_position(started.elapsed().as_secs());
            std::thread::sleep(Duration::from_millis(500));
        }
    });
    bar
}

pub fn gain(tally: &Tally) -> String {
    let Some(rating) = tally.rating() else { return "no games".into() };
    let Estimate { value, low, high } = rating.elo;
    format!("{value:+.0} Elo ({low:+.0} to {high:+.0}) in {} games", tally.count())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (started, time) = (Instant::now(), arguments.minutes);
    let (catalog, variants) = arguments.variants.load()?;
    let output = arguments.output.clone().map_or_else(|| default_output(&variants), Ok)?;
    files::check_not_input(&output, &arguments.variants.files.paths)?;
    arguments.parallelism.apply()?;
    let shipped = match Engine::new().evaluation_for(&variants[0].start()) {
        Evaluation::Handcrafted => "the handcrafted evaluation",
        Evaluation::GeneralNetwork => "the general network",
        _ => "the embedded network",
    };

    let mut learner = Learner::open(&catalog, variants, &output)?;
    if learner.games.rounds > 0 {
        report!(
            "carrying on after round {}, with {} positions",
            learner.games.rounds,
            learner.games.positions()
        )?;
    }
    let progress = clock_bar(time);
    loop {
        let defender = if learner.best().is_some() { "the best so far" } else { shipped };
        progress.set_message(format!("round {}", learner.games.rounds + 1));
        let round = learner.round(started + time.mul_f64(1.0 - MEASURING_SHARE))?;
        let Some(Round { number, positions, tally, is_kept }) = round else { break };
        let (gain, fate) = (gain(&tally), if is_kept { "kept" } else { "not kept" });
        progress.suspend(|| {
            report!("round {number}: {positions} positions, {gain} against {defender}: {fate}")
        })?;
    }
    progress.set_message("last match");
    // If the newest network fails, the one that was installed before it is tried too.
    while let Some(trial) = learner.try_best(started + time)? {
        let (Trial::Passed(tally) | Trial::Rejected(tally) | Trial::Withdrawn(tally, _)) = &trial;
        let fate = match &trial {
            Trial::Passed(_) if arguments.output.is_some() => {
                format!("the network is {}; load it with EvalFile or --eval-file", output.display())
            }
            Trial::Passed(_) => format!("Circlet now plays this game with {}", output.display()),
            Trial::Rejected(_) => "that is weaker, so the new network is not installed".into(),
            Trial::Withdrawn(_, path) => {
                format!("that is weaker, so the installed network is moved to {}", path.display())
            }
        };
        let gain = gain(tally);
        progress.suspend(|| {
            report!("gained {gain} against {shipped}, at {MEASURING_NODES} nodes a move\n{fate}")
        })?;
        if let Trial::Passed(_) = trial {
            progress.finish_and_clear();
            return Ok(());
        }
    }
    progress.finish_and_clear();
    Ok(report!("no network has beaten {shipped} yet; run this again to carry on")?)
}
