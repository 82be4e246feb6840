//! What the engine says in UCI.

use crate::NAME;
use crate::engine::{Chances, Position};
use crate::game::Move;
use crate::perft::Overflow;
use crate::protocol::options::{OPTIONS, OptionType};
use crate::protocol::session::Session;
use crate::search::{Bound, Conclusion, Event, Report, Score};

/// Where the lines go.
#[derive(Clone, Copy)]
pub struct Output<'a>(pub &'a dyn Fn(&str));

/// What it takes to put a search's events into words.
pub struct Commentary {
    pub position: Position,
    /// They are there if they are to be shown.
    pub chances: Option<Chances>,
}

impl Output<'_> {
    pub fn say(self, text: &str) {
        self.0(text);
    }

    pub fn info_string(self, text: &str) {
        self.say(&format!("info string {text}"));
    }

    pub fn greet(self, session: &Session) {
        self.say(&format!("id name {NAME}"));
        self.say("id author the Circlet authors");
        for option in &OPTIONS {
            let description = match option.option_type {
                OptionType::Spin { default, min, max, .. } => {
                    format!("spin default {default} min {min} max {max}")
                }
                OptionType::Check { default, .. } => format!("check default {default}"),
                OptionType::Button(_) => "button".into(),
                OptionType::File(_) | OptionType::Folder(_) => "string default <empty>".into(),
                OptionType::Variant => {
                    let default =
                        session.preferred.as_ref().map_or("chess", |variant| variant.name());
                    format!("combo default {default} var {}", session.catalog.names().join(" var "))
                }
            };
            self.say(&format!("option name {} type {description}", option.name));
        }
        self.say("uciok");
    }

    pub fn event(self, commentary: &Commentary, event: &Event) {
        let Commentary { position, chances } = commentary;
        match event {
            Event::Line(report) => self.line(position, report, chances.as_ref()),
            &Event::CurrentMove { current, number, depth } => {
                self.current_move(position, current, number, depth);
            }
            Event::Finished(conclusion) => self.best_move(position, conclusion),
        }
    }

    fn line(self, position: &Position, report: &Report, chances: Option<&Chances>) {
        let score = match report.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let chances = chances.map(|it| it.thousandths(report));
        let chances =
            chances.map_or(String::new(), |[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
        if report.moves.is_empty() {
            return self.say(&format!("info depth 0 score {score}{chances}"));
        }
        let bound = match report.bound {
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
            Bound::Exact => "",
        };
        self.say(&format!(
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

    fn current_move(self, position: &Position, current: Move, number: usize, depth: u32) {
        let current = position.move_text(current);
        self.say(&format!("info depth {depth} currmove {current} currmovenumber {number}"));
    }

    pub fn no_move(self) {
        self.say("bestmove 0000");
    }

    fn best_move(self, position: &Position, conclusion: &Conclusion) {
        let Some(best) = conclusion.best_move else { return self.no_move() };
        let moves: Vec<_> = [best].into_iter().chain(conclusion.reply).collect();
        self.say(&format!(
            "bestmove {}",
            position.line(&moves, Position::move_text).join(" ponder ")
        ));
    }

    pub fn diagram(self, position: &Position) {
        position.to_string().lines().for_each(|line| self.say(line));
        self.say("");
        self.say(&format!("Fen: {}", position.fen()));
        self.say(&format!("Key: {:016X}", position.key()));
    }

    /// `count` may return anything once `is_cancelled` holds.
    pub fn perft(
        self,
        position: &Position,
        depth: u32,
        count: impl Fn(&Position, u32) -> Result<u128, Overflow>,
        is_cancelled: impl Fn() -> bool,
    ) {
        let mut total = u128::from(depth == 0);
        for first in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let count = match count(&position.after(first), depth - 1) {
                Ok(count) => count,
                Err(overflow) => return self.info_string(&overflow.to_string()),
            };
            if is_cancelled() {
                return self.info_string("perft was stopped before its end");
            }
            self.say(&format!("{}: {count}", position.move_text(first)));
            total += count;
        }
        self.say("");
        self.say(&format!("Nodes searched: {total}"));
    }
}
