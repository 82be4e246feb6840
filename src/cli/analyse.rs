//! `circlet analyse`

use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::common::{PositionChoice, SearchChoice, VariantChoice, between, read_move, show};
use super::json::{self, OutputChoice};
use crate::engine::{Engine, Evaluation, Game, Outcome, Position};
use crate::game::Move;
use crate::players::interrupt;
use crate::search::{Bound, Conclusion, Event, Limits, Report};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantChoice,
    #[command(flatten)]
    position: PositionChoice,
    #[command(flatten)]
    search: SearchChoice,
    /// Search until Ctrl-C, which ends any search with what it has found
    #[arg(long, conflicts_with_all = ["depth", "movetime", "nodes"])]
    infinite: bool,
    /// Consider only these moves, in coordinates or algebraic notation
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    searchmoves: Vec<String>,
    /// Show this many lines
    #[arg(long, default_value_t = 1, value_parser = between(1, Engine::MAX_LINES), value_name = "N")]
    multipv: usize,
    /// Show moves in algebraic notation
    #[arg(long)]
    san: bool,
    #[command(flatten)]
    output: OutputChoice,
}

impl Arguments {
    fn limits(&self, position: &Position) -> Result<Limits> {
        let words = self.searchmoves.iter().flat_map(|moves| moves.split_whitespace());
        let moves = words.map(|text| read_move(position, text)).collect::<Result<_, _>>();
        let is_infinite = self.infinite && position.perft(1) > 0;
        let limits = if is_infinite { Limits::infinite() } else { self.search.limits() };
        Ok(Limits { moves: moves.context("--searchmoves")?, ..limits })
    }
}

/// Searches until a limit or Ctrl-C, and passes on each line as it is found.
fn search(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    mut on_line: impl FnMut(Report) -> Result<()>,
) -> Result<Conclusion> {
    let (sender, events) = mpsc::channel();
    engine.start(game, limits, move |event| drop(sender.send(event)));
    loop {
        if interrupt::is_raised() {
            engine.stop();
        }
        match events.recv_timeout(interrupt::POLL) {
            Ok(Event::Line(report)) => on_line(report)?,
            Ok(Event::Finished(conclusion)) => return Ok(conclusion),
            Ok(Event::CurrentMove { .. }) | Err(RecvTimeoutError::Timeout) => {}
            Err(error) => return Err(error).context("the search has failed"),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (_, variant) = arguments.variant.load()?;
    let game = arguments.position.game(&variant)?;
    let limits = arguments.limits(game.position())?;
    let mut engine = arguments.search.engine()?;
    engine.check_network(&variant)?;
    engine.check_tables(&variant)?;
    engine.set_multi_pv(arguments.multipv)?;
    let evaluation = engine.evaluation_for(game.position());
    interrupt::raise_on_signals()?;
    if arguments.output.json {
        let conclusion = search(&mut engine, &game, limits, |_| Ok(()))?;
        return Ok(json::print(&summary(&game, evaluation, &conclusion))?);
    }

    let position = game.position();
    show!("{position}\n{}\n", position.fen())?;
    if let Some(outcome) = game.outcome() {
        let reason = variant.reason(outcome);
        show!("The game is over: {} ({reason})", Outcome::notation(outcome.winner))?;
        if position.perft(1) == 0 {
            return Ok(());
        }
    }
    show!("Evaluation: {}", name(evaluation))?;
    if let Some(verdict) =
        engine.tablebase_for(&variant).and_then(|tables| position.verdict(&tables))
    {
        show!("Endgame tables: {verdict}")?;
    }
    show!(
        "depth    score       nodes     time  line (scores are for {})",
        position.side_to_move()
    )?;
    let write = if arguments.san { san } else { Position::move_text };
    let conclusion = search(&mut engine, &game, limits, |report| {
        let Report { depth, score, nodes, elapsed, moves, .. } = report;
        let (seconds, moves) = (elapsed.as_secs_f64(), position.line(&moves, write));
        Ok(show!("{depth:>5} {score:>8} {nodes:>11} {seconds:>7.2}s  {}", moves.join(" "))?)
    })?;
    let best = conclusion.best_move.map(|best| write(position, best));
    Ok(show!("\nBest move: {}", best.unwrap_or_default())?)
}

fn san(position: &Position, played: Move) -> String {
    position.san_text(played)
}

pub const fn name(evaluation: Evaluation) -> &'static str {
    match evaluation {
        Evaluation::Handcrafted => "handcrafted",
        Evaluation::GeneralNetwork => "general network",
        Evaluation::EmbeddedNetwork => "embedded network",
        Evaluation::LearntNetwork => "learnt network",
        Evaluation::NetworkFile => "network file",
    }
}

fn summary(game: &Game, evaluation: Evaluation, conclusion: &Conclusion) -> Value {
    let position = game.position();
    let line = |report: &Report| {
        json!({
            "depth": report.depth,
            "selective_depth": report.selective_depth,
            "score": json::score(report.score),
            "bound": match report.bound {
                Bound::Lower => "lower",
                Bound::Upper => "upper",
                Bound::Exact => "exact",
            },
            "moves": position.line(&report.moves, Position::move_text),
            "san": position.line(&report.moves, san),
        })
    };
    let outcome = game.outcome().map(|outcome| {
        let reason = position.variant().reason(outcome);
        json!({ "result": Outcome::notation(outcome.winner), "reason": reason })
    });
    json!({
        "variant": position.variant().name(),
        "fen": position.fen(),
        "evaluation": name(evaluation),
        "outcome": outcome,
        "best_move": conclusion.best_move.map(|best| position.move_text(best)),
        "nodes": conclusion.nodes,
        "tbhits": conclusion.lines.first().map_or(0, |best| best.table_hits),
        "seconds": conclusion.lines.first().map(|best| best.elapsed.as_secs_f64()),
        "lines": conclusion.lines.iter().map(line).collect::<Value>(),
    })
}
