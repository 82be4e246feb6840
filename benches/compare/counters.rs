//! Perft without UCI. Each gives nodes and seconds, the start of the program left out.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub const CIRCLET: &str = env!("CARGO_BIN_EXE_circlet");
/// Defines `hoppers`: chess with two cannons and two grasshoppers a side.
pub const HOPPERS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/oddities.ini");

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

pub fn circlet(variant: &str, fen: &str, depth: u32, flags: &[&str]) -> Result<(u64, f64)> {
    #[derive(serde::Deserialize)]
    struct Count {
        nodes: u64,
        seconds: f64,
    }
    let mut command = Command::new(CIRCLET);
    command.args(["perft", "--json", "--variant-file", HOPPERS_FILE, "--variant", variant]);
    command.args(["--fen", fen, "--depth", &depth.to_string()]).args(flags);
    let Count { nodes, seconds } = serde_json::from_str(&output(&mut command)?)?;
    Ok((nodes, seconds))
}

/// It always starts a thread for each core, so `taskset` holds it to the first.
pub fn ellxor(program: &Path, fen: &str, depth: u32) -> Result<(u64, f64)> {
    let mut command = Command::new("taskset");
    let text = output(command.args(["-c", "0"]).arg(program).args([fen, &depth.to_string()]))?;
    let after = |label: &str| {
        let word = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
        word.with_context(|| format!("{} printed no {label:?}", program.display()))
    };
    Ok((after("Result:")?.parse()?, after("Time taken:")?.parse()?))
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            count += moves.len() as u64;
            return false;
        }
        for played in moves {
            let mut after = board.clone();
            after.play_unchecked(played);
            count += cozy_perft(&after, depth - 1);
        }
        false
    });
    count
}

pub fn cozy(fen: &str, depth: u32) -> Result<(u64, f64)> {
    let (board, started) =
        (fen.parse().ok().context("cozy-chess refuses the FEN")?, Instant::now());
    Ok((cozy_perft(&board, depth), started.elapsed().as_secs_f64()))
}
