//! What the engine says in UCI.

use std::sync::atomic::{AtomicBool, Ordering};

use circlet_core::NAME;
use circlet_core::engine::Position;
use circlet_core::game::Move;
use circlet_core::perft::Counting;
use circlet_core::search::{Bound, Conclusion, Report, Score};

use crate::protocol::options::{Control, SETTINGS};
use crate::protocol::say;
use crate::protocol::session::Session;

pub fn remark(text: &str) {
    say(&format!("info string {text}"));
}

pub fn greet(session: &Session) {
    say(&format!("id name {NAME}"));
    say("id author the Circlet authors");
    for setting in &SETTINGS {
        let description = match setting.control {
            Control::Spin { default, least, most, .. } => {
                format!("spin default {default} min {least} max {most}")
            }
            Control::Check { default, .. } => format!("check default {default}"),
            Control::Button(_) => "button".into(),
            Control::File(_) | Control::Folder(_) => "string default <empty>".into(),
            Control::Variant => {
                let default = session.preferred.as_ref().map_or("chess", |variant| variant.name());
                format!("combo default {default} var {}", session.catalog.names().join(" var "))
            }
        };
        say(&format!("option name {} type {description}", setting.name));
    }
    say("uciok");
}

pub fn line(position: &Position, report: &Report, shows_chances: bool) {
    let score = match report.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let chances =
        shows_chances.then(|| position.variant().odds().thousandths(report.score.to_internal()));
    let chances =
        chances.map_or(String::new(), |[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
    if report.moves.is_empty() {
        return say(&format!("info depth 0 score {score}{chances}"));
    }
    let bound = match report.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact => "",
    };
    say(&format!(
        "info depth {} seldepth {} multipv {} score {score}{bound}{chances} nodes {} nps {} hashfull {} tbhits {} time {} pv {}",
        report.depth,
        report.selective_depth,
        report.rank,
        report.nodes,
        report.nodes_per_second(),
        report.hash_full,
        report.table_hits,
        report.elapsed.as_millis(),
        position.line(&report.moves, Position::move_text).join(" "),
    ));
}

pub fn current_move(position: &Position, current: Move, number: usize, depth: u32) {
    let current = position.move_text(current);
    say(&format!("info depth {depth} currmove {current} currmovenumber {number}"));
}

pub fn no_move() {
    say("bestmove 0000");
}

pub fn best_move(position: &Position, conclusion: &Conclusion) {
    let Some(best) = conclusion.best_move else { return no_move() };
    let moves: Vec<_> = [best].into_iter().chain(conclusion.reply).collect();
    say(&format!("bestmove {}", position.line(&moves, Position::move_text).join(" ponder ")));
}

pub fn diagram(position: &Position) {
    position.to_string().lines().for_each(say);
    say("");
    say(&format!("Fen: {}", position.fen()));
    say(&format!("Key: {:016X}", position.key()));
}

pub fn perft(position: &Position, depth: u32, cancelled: &AtomicBool) {
    let counting = Counting { cancelled: Some(cancelled), ..Counting::default() };
    let mut total = u128::from(depth == 0);
    for first in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let count = match position.after(first).inner().count(depth - 1, counting) {
            Ok(count) => count,
            Err(overflow) => return remark(&overflow.to_string()),
        };
        if cancelled.load(Ordering::Relaxed) {
            return remark("perft was stopped before its end");
        }
        say(&format!("{}: {count}", position.move_text(first)));
        total += count;
    }
    say("");
    say(&format!("Nodes searched: {total}"));
}
