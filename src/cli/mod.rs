//! The command line: one file to a subcommand.

mod analyse;
mod annotate;
mod average;
mod bench;
mod book;
mod check;
mod common;
mod datagen;
mod epochs;
mod general;
mod import;
mod json;
mod learn;
mod move_diagrams;
mod perft;
mod rate;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod study;
mod tables;
mod tournament;
mod train;
mod tune;
mod variants;
mod xboard;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::io::files;
use crate::protocol;
use common::{VariantFiles, load_catalog, remark};

/// An engine for Euchess, Chess with Different Armies, Stations and variants of your own.
///
/// Without a command it waits for `uci` or `xboard` on standard input.
#[derive(Parser)]
#[command(name = "circlet", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The game to start in, and the one that XBoard's `fairy` names stand for
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
    /// Choose XBoard's piece slots to match the pictures that `circlet xboard` gives it
    #[arg(long)]
    own_pictures: bool,
    /// Append the protocol's traffic to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Search a position and show the best lines
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Count move sequences, or check a suite of counts
    Perft(perft::Arguments),
    /// Run a fixed search and print its node count and speed
    Bench(bench::Arguments),
    /// List the games, or show one's board and pieces
    Variants(variants::Arguments),
    /// Get stronger at a game, by playing it against itself
    Learn(learn::Arguments),
    /// Play games against itself, as data for a network
    Datagen(datagen::Arguments),
    /// Train a network on such games
    Train(train::Arguments),
    /// Make the mean of several such networks
    Average(average::Arguments),
    /// Make the general network, which plays the games that have none of their own
    #[command(subcommand)]
    General(general::Command),
    /// Tune the search's parameters by games against itself
    Tune(tune::Arguments),
    /// Play a tournament between engines, as cutechess-cli does
    Match(tournament::Arguments),
    /// Pool the results of PGN files and rate the players
    Rate(rate::Arguments),
    /// Add scores, mistakes and better lines to games
    Annotate(annotate::Arguments),
    /// Print distinct, roughly balanced openings as EPD
    Book(book::Arguments),
    /// Try a suite of test positions
    Solve(solve::Arguments),
    /// Find out whether a game is balanced, what its pieces are worth, and which of them mate
    Study(study::Arguments),
    /// Build endgame tables, and say how long their mates are
    Tables(tables::Arguments),
    /// Start XBoard or WinBoard with Circlet, set up for a game
    #[command(visible_alias = "winboard")]
    Xboard(xboard::Arguments),
    /// Open a board in the browser
    #[cfg(feature = "web")]
    Serve(serve::Arguments),
    /// Say which sections of a variant file load, and why the rest do not
    Check(check::Arguments),
    /// Print an Interactive Diagram from chessvariants.com as a section of a variant file
    Import(import::Arguments),
}

/// What a shell reports of a program that a closed pipe has killed.
const CUT_SHORT: u8 = 128 + 13;

/// Runs the `circlet` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    // Windows leaves patterns such as `perft/*.epd` to the program.
    match run(Arguments::parse_from(wild::args_os())) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as with `| head`, but the job was not done.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => CUT_SHORT.into(),
        Err(error) => {
            remark!("error: {}", explain(&error));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// An error and its causes, but for those that it has quoted itself.
fn explain(error: &anyhow::Error) -> String {
    let causes = error.chain().skip(1).map(ToString::to_string);
    causes.fold(error.to_string(), |told, cause| {
        if told.contains(&cause) { told } else { format!("{told}: {cause}") }
    })
}

fn run(arguments: Arguments) -> Result<()> {
    start_logging(open_log(&arguments)?)?;
    match arguments.command {
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Variants(arguments)) => variants::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Learn(arguments)) => learn::run(&arguments),
        Some(Command::Datagen(arguments)) => datagen::run(&arguments),
        Some(Command::Train(arguments)) => train::run(&arguments),
        Some(Command::Average(arguments)) => average::run(&arguments),
        Some(Command::General(command)) => general::run(&command),
        Some(Command::Tune(arguments)) => tune::run(&arguments),
        Some(Command::Match(arguments)) => tournament::run(&arguments),
        Some(Command::Rate(arguments)) => rate::run(&arguments),
        Some(Command::Annotate(arguments)) => annotate::run(&arguments),
        Some(Command::Book(arguments)) => book::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Study(arguments)) => study::run(&arguments),
        Some(Command::Tables(arguments)) => tables::run(&arguments),
        Some(Command::Xboard(arguments)) => xboard::run(&arguments),
        #[cfg(feature = "web")]
        Some(Command::Serve(arguments)) => serve::run(&arguments),
        None => {
            let catalog = load_catalog(&arguments.files.paths)?;
            let variant = arguments.variant.map(|name| catalog.variant(&name)).transpose()?;
            protocol::serve(catalog, variant, arguments.own_pictures);
            Ok(())
        }
    }
}

fn open_log(arguments: &Arguments) -> Result<Option<File>> {
    let Some(path) = &arguments.log else { return Ok(None) };
    files::check_not_input(path, &arguments.files.paths)?;
    files::check_not_stdin(path)?;
    match files::open_locked(path, File::options().create(true).append(true)) {
        // A GUI starts both sides of a game with one command line, and both must play.
        Err(error) if error.is_taken() => {
            remark!("warning: {error}; this run keeps no log");
            Ok(None)
        }
        opened => Ok(Some(opened?)),
    }
}

/// Logs go to standard error or a file, because standard output belongs to the protocol.
fn start_logging(file: Option<File>) -> Result<()> {
    let level = if file.is_some() { "debug" } else { "warn" };
    let mut logger = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or(level));
    logger.format_target(false);
    match file {
        Some(file) => {
            logger.format_timestamp_millis().target(env_logger::Target::Pipe(Box::new(file)))
        }
        None => logger.format_timestamp(None),
    };
    Ok(logger.try_init()?)
}
