//! `circlet analyse`

use std::sync::mpsc;

use anyhow::Result;
use circlet_core::engine::{Engine, Evaluation, Game, Outcome, Position};
use circlet_core::game::Move;
use circlet_core::search::{Bound, Conclusion, Event, Report};
use serde_json::{Value, json};

use super::common::{PositionChoice, SearchChoice, VariantChoice, between, show};
use super::json::{self, OutputChoice};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantChoice,
    #[command(flatten)]
    position: PositionChoice,
    #[command(flatten)]
    search: SearchChoice,
    /// Show this many lines
    #[arg(long, default_value_t = 1, value_parser = between(1, Engine::MOST_LINES), value_name = "N")]
    multipv: usize,
    /// Show moves in algebraic notation
    #[arg(long)]
    san: bool,
    #[command(flatten)]
    output: OutputChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (_, variant) = arguments.variant.load()?;
    let game = arguments.position.game(&variant)?;
    let mut engine = arguments.search.engine()?;
    engine.check_network(&variant)?;
    engine.check_tables(&variant)?;
    engine.set_multi_pv(arguments.multipv)?;
    let evaluation = engine.evaluation_for(game.position());
    if arguments.output.json {
        let conclusion = engine.search(&game, arguments.search.limits());
        return Ok(json::print(&summary(&game, evaluation, &conclusion))?);
    }

    let position = game.position();
    show!("{position}\n{}\n", position.fen())?;
    if let Some(outcome) = game.outcome() {
        show!("The game is over: {} ({outcome})", Outcome::notation(outcome.winner))?;
        if position.perft(1) == 0 {
            return Ok(());
        }
    }
    show!("Evaluation: {}", name(evaluation))?;
    if let Some(verdict) = engine.tables_for(&variant).and_then(|tables| position.verdict(&tables))
    {
        show!("Endgame tables: {verdict}")?;
    }
    show!(
        "depth    score       nodes     time  line (scores are for {})",
        position.side_to_move()
    )?;
    let (sender, events) = mpsc::channel();
    engine.start(&game, arguments.search.limits(), move |event| drop(sender.send(event)));
    let write = if arguments.san { san } else { Position::move_text };
    for event in events {
        match event {
            Event::Line(Report { depth, score, nodes, elapsed, moves, .. }) => {
                let (seconds, moves) = (elapsed.as_secs_f64(), position.line(&moves, write));
                show!("{depth:>5} {score:>8} {nodes:>11} {seconds:>7.2}s  {}", moves.join(" "))?;
            }
            Event::Finished(conclusion) => {
                let best = conclusion.best_move.map(|best| write(position, best));
                show!("\nBest move: {}", best.unwrap_or_default())?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn san(position: &Position, played: Move) -> String {
    position.algebraic(played, 1)
}

pub const fn name(evaluation: Evaluation) -> &'static str {
    match evaluation {
        Evaluation::Handcrafted => "handcrafted",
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
        json!({ "result": Outcome::notation(outcome.winner), "reason": outcome.to_string() })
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
