//! A UCI engine under a stopwatch.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::counters::{CIRCLET, word_after};
use crate::positions::Position;
use crate::timing::Timing;

/// Defines `hoppers`: chess with two cannons and two grasshoppers a side.
pub const ODDITIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/oddities.ini");

pub struct Engine {
    child: Child,
    output: BufReader<ChildStdout>,
    /// From launch to `uciok`.
    pub startup: Duration,
}

impl Engine {
    pub fn start(program: &Path, game: &str, options: &[(&str, &str)]) -> Result<Self> {
        let launched = Instant::now();
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {}", program.display()))?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        let mut engine = Self { child, output, startup: Duration::ZERO };
        engine.ask("uci", "uciok")?;
        engine.startup = launched.elapsed();
        for (name, value) in [options, &[("UCI_Variant", game)]].concat() {
            engine.ask(&format!("setoption name {name} value {value}\nisready"), "readyok")?;
        }
        Ok(engine)
    }

    pub fn circlet(game: &str, options: &[(&str, &str)]) -> Result<Self> {
        Self::start(Path::new(CIRCLET), game, &[options, &[("VariantPath", ODDITIES)]].concat())
    }

    /// All that it says up to and including the line that starts with `reply`.
    fn ask(&mut self, commands: &str, reply: &str) -> Result<String> {
        writeln!(self.child.stdin.as_mut().context("it has no input")?, "{commands}")?;
        let mut text = String::new();
        loop {
            let start = text.len();
            ensure!(self.output.read_line(&mut text)? > 0, "the engine ended after {commands}");
            if text[start..].starts_with(reply) {
                return Ok(text);
            }
        }
    }

    fn ask_after(&mut self, moves: &[String], command: &str, reply: &str) -> Result<String> {
        self.ask(&format!("position startpos moves {}\n{command}", moves.join(" ")), reply)
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    pub fn legal_moves(&mut self, moves: &[String]) -> Result<Vec<String>> {
        let text = self.ask_after(moves, "go perft 1", "Nodes searched")?;
        let counted = text.lines().filter_map(|line| line.strip_suffix(": 1"));
        Ok(counted.filter(|&name| name != "Nodes searched").map(String::from).collect())
    }

    pub fn best_move(&mut self, moves: &[String], nodes: u64) -> Result<String> {
        word_after(&self.ask_after(moves, &format!("go nodes {nodes}"), "bestmove")?, "bestmove")
    }

    pub fn sees_mate(&mut self, fen: &str, nodes: u64) -> Result<bool> {
        Ok(self
            .ask(&format!("position fen {fen}\ngo nodes {nodes}"), "bestmove")?
            .contains(" mate "))
    }

    pub fn fen(&mut self, moves: &[String]) -> Result<String> {
        let text = self.ask_after(moves, "d", "Key:")?;
        let fen = text.lines().find_map(|line| line.strip_prefix("Fen: "));
        Ok(fen.context("it showed no FEN")?.into())
    }

    fn time(&mut self, fen: &str, go: &str, reply: &str, label: &str) -> Result<Timing> {
        self.ask(&format!("position fen {fen}\nisready"), "readyok")?;
        let started = Instant::now();
        let text = self.ask(go, reply)?;
        Ok(Timing { seconds: started.elapsed().as_secs_f64(), nodes: word_after(&text, label)? })
    }

    pub fn perft(&mut self, Position { fen, depth }: &Position) -> Result<Timing> {
        self.time(fen, &format!("go perft {depth}"), "Nodes searched", "Nodes searched:")
    }

    pub fn search(&mut self, position: &Position) -> Result<Timing> {
        self.new_game()?;
        self.time(&position.fen, "go movetime 500", "bestmove", " nodes ")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
