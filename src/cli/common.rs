//! Arguments and chores that several subcommands share.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use etcetera::BaseStrategy;
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Catalog, Engine, Game, MoveError, Position, Variant};
use crate::game::Move;
use crate::io::files;
use crate::learn;
use crate::play::EvalChoice;
use crate::records::pgn::without_number;
use crate::rules::BUILT_IN_ARMIES;
use crate::search::{Limits, MAX_DEPTH, STACK_BYTES};

/// Like `println!`, for output that the rest of the job exists to produce. A closed pipe is an
/// error to return: it ends the command quietly, with the status of an unfinished job.
macro_rules! show {
    ($($argument:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($argument)*)
    }};
}
pub(super) use show;

/// Like `show!`, for the outcome of a finished job or the progress of one that writes a file.
/// A closed pipe is no error, so the command goes on and its status is the job's own.
macro_rules! report {
    ($($argument:tt)*) => {
        $crate::cli::common::show!($($argument)*).or_else(|error| match error.kind() {
            std::io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })
    };
}
pub(super) use report;

/// Like `eprintln!`, which would panic at a closed pipe.
macro_rules! remark {
    ($($argument:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), $($argument)*);
    }};
}
pub(super) use remark;

#[derive(Args)]
pub struct VariantFiles {
    /// Also load the variants in this file (Fairy-Stockfish's variants.ini, or an Interactive Diagram)
    #[arg(long = "variant-file", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl VariantFiles {
    pub fn catalog(&self) -> Result<Catalog> {
        load_catalog(&self.paths)
    }
}

pub fn load_catalog(paths: &[PathBuf]) -> Result<Catalog> {
    files::check_stdout_not_input(paths)?;
    let mut catalog = Catalog::new();
    for path in paths {
        let refused = catalog.open_file(path)?;
        refused.iter().for_each(|section| log::warn!("{}: {section}", path.display()));
    }
    Ok(catalog)
}

#[derive(Args)]
pub struct VariantChoice {
    /// The game; `circlet variants` lists them
    #[arg(long, short, default_value = "chess", value_name = "NAME")]
    pub variant: String,
    #[command(flatten)]
    pub files: VariantFiles,
}

impl VariantChoice {
    pub fn load(&self) -> Result<(Catalog, Variant)> {
        let catalog = load_catalog(&self.files.paths)?;
        let variant = catalog.variant(&self.variant)?;
        Ok((catalog, variant))
    }
}

#[derive(Args)]
pub struct VariantList {
    /// The game, or several that are to share a network; `armies` is the 25 built-in pairings
    #[arg(long, short, required = true, value_delimiter = ',', value_name = "NAME")]
    variant: Vec<String>,
    #[command(flatten)]
    pub files: VariantFiles,
}

impl VariantList {
    pub fn load(&self) -> Result<(Catalog, Vec<Variant>)> {
        let catalog = load_catalog(&self.files.paths)?;
        let pairings = |white: &&str| BUILT_IN_ARMIES.map(|black| format!("{white}-{black}"));
        let names = self.variant.iter().flat_map(|name| match name.as_str() {
            "armies" if !catalog.names().contains(&"armies") => {
                BUILT_IN_ARMIES.iter().flat_map(pairings).collect()
            }
            _ => vec![name.clone()],
        });
        let variants = names.map(|name| catalog.variant(&name)).collect::<Result<_, _>>()?;
        Ok((catalog, variants))
    }
}

#[derive(Args)]
pub struct PositionChoice {
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// Then play these moves, in coordinates or algebraic notation
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    moves: Vec<String>,
}

impl PositionChoice {
    pub fn game(&self, variant: &Variant) -> Result<Game> {
        let mut notes = Vec::new();
        let start = self.fen.as_ref().map(|fen| variant.position_with_notes(fen, &mut notes));
        let mut game = Game::new(start.transpose()?.unwrap_or_else(|| variant.start()));
        notes.iter().for_each(|note| log::warn!("{note}"));
        let words = self.moves.iter().flat_map(|moves| moves.split_whitespace());
        for (ply, text) in (1..).zip(words.map(without_number).filter(|word| !word.is_empty())) {
            game.push(read_move(game.position(), text).with_context(|| format!("at ply {ply}"))?);
        }
        Ok(game)
    }
}

/// Some text is both, as `B1c3` is, so coordinates come first.
pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    match position.parse_move(text) {
        Err(MoveError::Unreadable(_)) => position.parse_san(text),
        read => read.or_else(|error| position.parse_san(text).map_err(|_| error)),
    }
}

pub fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

pub fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("it must be from 0 to 1")
}

#[derive(Args)]
pub struct SearchChoice {
    /// Search to this depth
    #[arg(long, short, value_parser = between(1, MAX_DEPTH as usize))]
    depth: Option<usize>,
    /// Search for this many milliseconds [default without another limit: 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search threads
    #[arg(long, default_value_t = 1, value_parser = between(1, Engine::MAX_THREADS), value_name = "N")]
    threads: usize,
    /// Hash table size in megabytes
    #[arg(long, default_value_t = 64, value_parser = between(1, Engine::MAX_HASH), value_name = "MB")]
    hash: usize,
    /// Use the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    pub evaluation: EvaluationChoice,
}

impl SearchChoice {
    pub fn limits(&self) -> Limits {
        let default = (self.depth.is_none() && self.nodes.is_none()).then_some(1000);
        Limits {
            depth: self.depth.map(|depth| depth as u32),
            nodes: self.nodes,
            move_time: self.movetime.or(default).map(Duration::from_millis),
            ..Limits::default()
        }
    }

    pub fn engine(&self) -> Result<Engine> {
        let mut engine = self.evaluation.engine()?;
        engine.set_hash(self.hash)?;
        engine.set_threads(self.threads)?;
        engine.set_table_path(self.tables.as_deref())?;
        engine.set_move_overhead(Duration::ZERO);
        Ok(engine)
    }
}

#[derive(Args)]
pub struct EvaluationChoice {
    /// Evaluate with this network
    #[arg(long, value_name = "FILE")]
    pub eval_file: Option<PathBuf>,
    /// Evaluate without any network
    #[arg(long, conflicts_with = "eval_file")]
    handcrafted: bool,
}

impl EvaluationChoice {
    pub fn engine(&self) -> Result<Engine> {
        let mut engine = self.engine_as_shipped()?;
        engine.set_learnt_networks(learn::finder(|notice| remark!("{notice}")));
        Ok(engine)
    }

    /// Each game with its network. One from a file must fit them all.
    pub fn assign(&self, variants: Vec<Variant>) -> Result<Vec<(Variant, EvalChoice)>> {
        let engine = self.engine()?;
        let with_network = |variant: Variant| {
            engine.check_network(&variant)?;
            let network = engine.network_for(&variant);
            Ok((variant, network))
        };
        variants.into_iter().map(with_network).collect()
    }

    /// Without the networks that the user has had it learn.
    pub fn engine_as_shipped(&self) -> Result<Engine> {
        files::check_stdout_not_input(&self.eval_file)?;
        let mut engine = Engine::new();
        engine.set_network_file(self.eval_file.as_deref())?;
        engine.set_networks_enabled(!self.handcrafted);
        Ok(engine)
    }
}

#[derive(Args)]
pub struct Parallelism {
    /// Threads [default: one for each core]
    #[arg(long, value_parser = between(1, Engine::MAX_THREADS), value_name = "N")]
    threads: Option<usize>,
}

impl Parallelism {
    /// Sizes rayon's pool.
    pub fn apply(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        Ok(pool.stack_size(STACK_BYTES).build_global()?)
    }
}

pub fn minutes(text: &str) -> Result<Duration, String> {
    /// A week.
    const MAX_MINUTES: f64 = 10_080.0;
    let minutes =
        text.parse().ok().filter(|&minutes: &f64| minutes > 0.0 && minutes <= MAX_MINUTES);
    let time = minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes));
    time.ok_or_else(|| {
        format!("it must be a number above 0 and at most {MAX_MINUTES}, such as 0.5")
    })
}

/// Drawn on standard error if that is a terminal, and only once the work has taken a second.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg} {elapsed}, {eta} left");
    let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
    bar.set_length(length);
    let watched = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(1));
        if let Some(bar) = watched.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
    });
    bar
}

/// A folder of the user's for files that can be made again.
pub fn cache_folder() -> Result<PathBuf> {
    let folder = etcetera::choose_base_strategy()?.cache_dir().join("circlet");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}
