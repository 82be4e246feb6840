//! `circlet study`

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::common::{
    EvaluationChoice, Parallelism, VariantFiles, cache_folder, load_catalog, minutes, progress_bar,
    remark, report,
};
use super::json::{self, OutputChoice};
use crate::board::PerColour;
use crate::engine::{Catalog, Engine};
use crate::io::files::{self, Reservation};
use crate::study::{self, Budget, Identity, Journal, MAX_GAMES, Rival, Study, Subject};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game; `circlet variants` lists them [default: chess, or the army against itself]
    #[arg(long, short, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
    /// Also play this army against every other, in both colours
    #[arg(long, value_name = "NAME")]
    army: Option<String>,
    /// The time in all. The same command carries on after a kill, and a longer time adds games
    #[arg(long, default_value = "2", value_parser = minutes, value_name = "N")]
    minutes: Duration,
    /// Play so many games instead, which gives the same report on every machine
    #[arg(long, conflicts_with = "minutes", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Each search starts no new iteration after this many nodes
    #[arg(long, default_value_t = 1000, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    nodes: u64,
    /// Decides the games. Use a new one for new games
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Also write the report as a web page, with plots and move diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Keep the games here [default: a file in your cache folder]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    parallelism: Parallelism,
    #[command(flatten)]
    evaluation: EvaluationChoice,
    #[command(flatten)]
    output: OutputChoice,
}

fn subject(catalog: &Catalog, engine: &Engine, name: &str) -> Result<Subject> {
    let variant = catalog.variant(name)?;
    let evaluation = super::analyse::name(engine.evaluation_for(&variant.start()));
    let (network, warnings) = (engine.network_for(&variant), catalog.warnings(&variant));
    Ok(Subject { variant, network, evaluation, warnings })
}

fn rivals(catalog: &Catalog, engine: &Engine, army: &str) -> Result<Vec<Rival>> {
    let armies = catalog.armies();
    let (name, known) = (crate::io::text::quoted(army), armies.join(", "));
    ensure!(armies.contains(&army), "unknown army {name}; the armies are {known}");
    let rival = |name: &&str| {
        let white = subject(catalog, engine, &format!("{army}-{name}"))?;
        let black = subject(catalog, engine, &format!("{name}-{army}"))?;
        Ok(Rival { name: (*name).into(), pairings: PerColour([white, black]) })
    };
    armies.iter().filter(|&&name| name != army).map(rival).collect()
}

impl Arguments {
    fn study(&self) -> Result<Study> {
        let army = self.army.as_ref().map(|name| name.trim().to_lowercase());
        let mirror = army.as_ref().map(|army| format!("{army}-{army}"));
        let name = self.variant.as_deref().or(mirror.as_deref()).unwrap_or("chess");
        let catalog = load_catalog(&self.files.paths)?;
        let engine = self.evaluation.engine()?;
        let rivals = army.as_ref().map(|army| rivals(&catalog, &engine, army)).transpose()?;
        let subject = subject(&catalog, &engine, name)?;
        engine.check_network(&subject.variant)?;
        let budget = self.games.map_or(Budget::Time(self.minutes), Budget::Games);
        let (rivals, seed, nodes) = (rivals.unwrap_or_default(), self.seed, self.nodes);
        Ok(Study { subject, army, rivals, seed, nodes, budget })
    }

    fn find_journal(&self, identity: &Identity) -> Result<(Journal, PathBuf)> {
        let open = |path: PathBuf| Ok((Journal::open(&path, identity)?, path));
        if let Some(path) = &self.journal {
            return open(path.clone());
        }
        let (folder, checksum) =
            (cache_folder()?, crc32fast::hash(identity.to_string().as_bytes()));
        let own = folder.join(format!("study-{checksum:08x}.jsonl"));
        // A journal under another name is known by a few of its games. Those might not show a small
        // edit of a variant file, so it is looked for only when the game is built in.
        if !own.exists() && self.files.paths.is_empty() {
            let paths = fs::read_dir(&folder)?.flatten().map(|entry| entry.path());
            let mut journals =
                paths.filter(|path| path.extension().is_some_and(|it| it == "jsonl"));
            if let Some(found) = journals.find_map(|path| open(path).ok()) {
                return Ok(found);
            }
        }
        open(own)
    }

    /// A journal that nobody asked for is not worth failing over.
    fn open_journal(&self, identity: &Identity) -> Result<Journal> {
        let opened = self.find_journal(identity).and_then(|(journal, path)| {
            self.html.iter().try_for_each(|html| files::check_not_input(html, [&path]))?;
            if journal.games() > 0 {
                remark!("Carrying on from the {} games in {}", journal.games(), path.display());
            }
            Ok(journal)
        });
        opened.or_else(|error| {
            ensure!(self.journal.is_none(), error);
            log::warn!("{error}; this run keeps no journal, and cannot be resumed");
            Ok(Journal::default())
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let study = arguments.study()?;
    if let Some(html) = &arguments.html {
        let inputs = arguments.files.paths.iter().chain(&arguments.evaluation.eval_file);
        files::check_not_input(html, inputs)?;
        ensure!(!html.is_dir(), "cannot write {}: it is a folder", html.display());
        // A page that cannot be written is better known before the games than after them.
        if !html.exists() {
            Reservation::of(html)?;
        }
    }
    arguments.parallelism.apply()?;
    let journal = arguments.open_journal(&Identity::of(&study)?)?;
    let progress = progress_bar(0);
    let findings = study.run(journal, &progress);
    progress.finish_and_clear();
    let findings = findings?;
    let page = |html: &PathBuf| files::replace(html, study::report::page(&findings).as_bytes());
    let written = arguments.html.iter().try_for_each(page);
    if arguments.output.json {
        json::print(&study::report::json(&findings, json::score))?;
    } else {
        report!("{}", study::report::text(&findings))?;
    }
    Ok(written?)
}
