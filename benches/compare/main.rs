//! Circlet beside its peers, in alternating runs. docs/performance.md gives the command.

mod peer;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use peer::Peer;

const CIRCLET: &str = env!("CARGO_BIN_EXE_circlet");

const EUCHESS: &str =
    "m8m/crnbqkbnrc/pppppppppp/10/10/10/10/PPPPPPPPPP/CRNBQKBNRC/M8M w KQkq - 0 1";
const EUCHESS_MIDDLE: &str =
    "m1c2m4/1r2qkb1r1/pppp3ppp/4cbnp2/4p5/3NP5/6N1C1/PPPP2PPPP/CR2QR1K2/M4M4 w kq - 0 13";
const STATIONS: &str =
    "****smgd1/***mtld2/**gldd3/*ddd5/9/5AAA*/3AAJG**/2AJPM***/1AGMS**** w - - 0 1";
const STATIONS_MIDDLE: &str =
    "****smg2/***mtld1L/**g6/*1d1aD1c1/5fD2/2AL4*/6G**/1D2PM***/2GMS**** w - - 4 11";
const CHESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CHESS_MIDDLE: &str = "r3k2r/pp1nqppp/2pbpn2/3p4/2PP4/2NBPN2/PPQ2PPP/R3K2R w KQkq - 4 10";
const SLIPPERS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/YLUVKULY w KQkq - 0 1";
const SLIPPERS_MIDDLE: &str = "r2qk2r/pp1nbppp/2p1pn2/3p4/3P4/2L1PL2/PPU1VPPP/Y1U1K2Y w KQkq - 0 9";

#[derive(Parser)]
struct Arguments {
    /// A large-board build of Fairy-Stockfish
    #[arg(long, value_name = "PATH")]
    fairy_stockfish: PathBuf,
    /// A variant file that teaches it Euchess
    #[arg(long, value_name = "PATH")]
    variant_file: String,
    #[arg(long, value_name = "PATH")]
    stockfish: PathBuf,
    /// Runs of each side
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Does some work, and returns its nodes and seconds.
type Timed<'a> = &'a mut dyn FnMut() -> Result<(u64, f64)>;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Arguments {
    /// With `is_same_work`, both sides must also count the same.
    fn row(
        &self,
        work: &str,
        beside: &str,
        is_same_work: bool,
        ours: Timed<'_>,
        theirs: Timed<'_>,
    ) -> Result<()> {
        let mut rates = [Vec::new(), Vec::new()];
        for _ in 0..self.runs {
            let results = [ours()?, theirs()?];
            ensure!(
                !is_same_work || results[0].0 == results[1].0,
                "{work}: the counts differ: {results:?}"
            );
            rates
                .iter_mut()
                .zip(results)
                .for_each(|(rates, (nodes, seconds))| rates.push(nodes as f64 / seconds / 1e6));
        }
        let [ours, theirs] = rates.map(median);
        let shown = |rate: f64| {
            format!(
                "{rate:.*}",
                if rate < 10.0 {
                    2
                } else if rate < 100.0 {
                    1
                } else {
                    0
                }
            )
        };
        println!(
            "| {work} | {} | {beside} | {} | {:.2} |",
            shown(ours),
            shown(theirs),
            ours / theirs
        );
        Ok(())
    }
}

fn circlet(variant: &str, options: &[(&str, &str)]) -> Result<Peer> {
    Peer::start(Path::new(CIRCLET), &[&[("UCI_Variant", variant)], options].concat())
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

fn cozy(fen: &str, depth: u32) -> Result<(u64, f64)> {
    let (board, started) =
        (fen.parse().ok().context("cozy-chess refuses the FEN")?, Instant::now());
    Ok((cozy_perft(&board, depth), started.elapsed().as_secs_f64()))
}

/// By the command's own clock, which leaves out starting up and building tables.
fn threaded_perft(threads: &str) -> Result<(u64, f64)> {
    let arguments = ["perft", "--variant", "euchess", "--depth", "5", "--threads", threads];
    let output = Command::new(CIRCLET).args(arguments).output()?;
    let (count, time) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    let count = count.trim().rsplit(' ').next().unwrap_or_default().parse()?;
    Ok((count, time.split(' ').next().unwrap_or_default().parse()?))
}

fn main() -> Result<()> {
    let bench = Arguments::parse();
    let fairy_options = [("VariantPath", &*bench.variant_file), ("UCI_Variant", "euchess")];
    let (mut fairy, mut stockfish) =
        (Peer::start(&bench.fairy_stockfish, &fairy_options)?, Peer::start(&bench.stockfish, &[])?);
    let (mut euchess, mut stations) = (circlet("euchess", &[])?, circlet("stations", &[])?);
    let (mut chess, mut slippers) = (circlet("chess", &[])?, circlet("slippers-fide", &[])?);
    let mut handcrafted = circlet("euchess", &[("Use NNUE", "false")])?;

    println!(
        "| Work | Circlet, million a second | Beside | Million a second | Ratio |\n|---|--:|---|--:|--:|"
    );
    for (phase, [large, hexagon, small, slips], depth) in [
        ("start", [EUCHESS, STATIONS, CHESS, SLIPPERS], 6),
        ("middlegame", [EUCHESS_MIDDLE, STATIONS_MIDDLE, CHESS_MIDDLE, SLIPPERS_MIDDLE], 5),
    ] {
        let (named, fairy_name) = (|work: &str| format!("{work}, {phase}"), "Fairy-Stockfish");
        let mut fairy_perft = || fairy.perft(large, 4);
        bench.row(
            &named("Euchess perft"),
            fairy_name,
            true,
            &mut || euchess.perft(large, 4),
            &mut fairy_perft,
        )?;
        bench.row(
            &named("Stations perft"),
            "its Euchess",
            false,
            &mut || stations.perft(hexagon, 4),
            &mut fairy_perft,
        )?;
        let (mut ours, mut theirs) =
            (|| chess.perft(small, depth), || stockfish.perft(small, depth));
        bench.row(&named("chess perft"), "Stockfish", true, &mut ours, &mut theirs)?;
        bench.row(
            &named("slippers-fide perft"),
            "its chess",
            false,
            &mut || slippers.perft(slips, depth),
            &mut theirs,
        )?;
        bench.row(&named("chess perft"), "cozy-chess", true, &mut ours, &mut || {
            cozy(small, depth)
        })?;
        let mut theirs = || fairy.search(large);
        bench.row(
            &named("Euchess search, network"),
            fairy_name,
            false,
            &mut || euchess.search(large),
            &mut theirs,
        )?;
        bench.row(
            &named("Euchess search, handcrafted"),
            fairy_name,
            false,
            &mut || handcrafted.search(large),
            &mut theirs,
        )?;
    }
    bench.row(
        "Euchess perft, two threads",
        "one thread",
        true,
        &mut || threaded_perft("2"),
        &mut || threaded_perft("1"),
    )?;
    let mut two = circlet("euchess", &[("Threads", "2")])?;
    bench.row(
        "Euchess search, two threads",
        "one thread",
        false,
        &mut || two.search(EUCHESS),
        &mut || euchess.search(EUCHESS),
    )?;

    let startups = (0..bench.runs).map(|_| Ok(circlet("chess", &[])?.startup_seconds * 1e3));
    println!("\nFrom launch to uciok: {:.0} ms", median(startups.collect::<Result<_>>()?));
    Ok(())
}
