//! `circlet analyse`

use std::sync::mpsc;

use anyhow::Result;

use super::common::{PositionChoice, SearchChoice, VariantChoice, between, show};
use crate::engine::{Engine, Event, Outcome, Position};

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
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (_, variant) = arguments.variant.load()?;
    let game = arguments.position.game(&variant)?;
    let mut engine = arguments.search.engine()?;
    engine.check_network(&variant)?;
    engine.set_multi_pv(arguments.multipv)?;

    let position = game.position();
    show!("{position}\n{}\n", position.fen())?;
    if let Some(outcome) = game.outcome() {
        show!("The game is over: {} ({outcome})", Outcome::notation(outcome.winner))?;
        if position.perft(1) == 0 {
            return Ok(());
        }
    }
    show!(
        "depth    score       nodes     time  line (scores are for {})",
        position.side_to_move()
    )?;
    let (sender, events) = mpsc::channel();
    engine.start(&game, arguments.search.limits(), move |event| drop(sender.send(event)));
    for event in events {
        match event {
            Event::Line(line) => {
                let moves = position.line(&line.moves, Position::move_text).join(" ");
                let seconds = line.elapsed.as_secs_f64();
                show!(
                    "{:>5} {:>8} {:>11} {seconds:>7.2}s  {moves}",
                    line.depth,
                    line.score,
                    line.nodes
                )?;
            }
            Event::Finished(conclusion) => {
                let best = conclusion.best_move.map(|best| position.move_text(best));
                show!("\nBest move: {}", best.unwrap_or_default())?;
            }
        }
    }
    Ok(())
}
