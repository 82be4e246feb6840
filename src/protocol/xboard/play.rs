//! Starts the search that the state calls for, and acts on what it finds.

use std::time::Instant;

use super::state::{Activity, Xboard};
use super::{claims, output};
use crate::engine::Game;
use crate::engine::xboard::notation;
use crate::game::Move;
use crate::protocol::cutechess::{self, dialect};
use crate::protocol::messages::say;
use crate::search::{Conclusion, Event, Limits};

impl Xboard {
    pub(super) fn resume(&mut self) {
        let has_work = self.analysing || self.engine_side.is_some();
        if !has_work || !matches!(self.activity, Activity::Idle) {
            return;
        }
        let Some(mut game) = self.session.game.clone() else { return };
        let endless = Limits::infinite();
        if self.analysing {
            self.activity = Activity::Analysing;
            let mut moves = game.position().legal_moves();
            moves.retain(|legal| !self.excluded.contains(legal));
            if !moves.is_empty() || self.excluded.is_empty() {
                self.start_search(&game, Limits { moves, ..endless });
            }
        } else if self.engine_side == self.side_to_move() {
            if !self.claim_result(&mut game) {
                self.activity = Activity::Thinking(Instant::now());
                let moves = self.safe_moves(&game);
                self.start_search(&game, Limits { moves, ..self.clocks.limits(self.ply()) });
                self.session.game = Some(game);
            }
        } else if let Some(reply) = self.expected_reply.filter(|_| self.ponders) {
            // Whatever the opponent plays, the next search starts afresh from a warm table.
            game.push(reply);
            self.activity = Activity::Pondering;
            self.start_search(&game, endless);
        }
    }

    /// The moves that the host will take as they are meant, or none if any will do.
    fn safe_moves(&self, game: &Game) -> Vec<Move> {
        let position = game.position();
        let is_followed = |&candidate: &Move| notation::can_follow(position, candidate);
        if !self.faces_xboard || position.legal_moves().iter().all(is_followed) {
            return cutechess::safe_moves(&self.session.variant, game);
        }
        let mut moves = game.moves_without_bans().unwrap_or_else(|| position.legal_moves());
        moves.retain(is_followed);
        moves
    }

    /// States the result and stops playing, if the game is over and no GUI would dispute that.
    fn claim_result(&mut self, game: &mut Game) -> bool {
        let Some(outcome) = game.outcome() else { return false };
        let is_unseen_win = self.faces_engine
            && outcome.winner == self.engine_side
            && claims::is_unseen_by_xboard(game, outcome);
        let continuation = dialect::continuation(game);
        let variant = &self.session.variant;
        let is_trusted = self.faces_xboard && claims::is_left_to_engine(variant, self.faces_engine);
        let is_disputed = continuation.is_some() || claims::is_disputed(variant, game, outcome);
        if !is_trusted && (is_disputed || is_unseen_win) {
            if outcome.winner.is_none() {
                // To a GUI that agrees, this is a claim as well.
                say("offer draw");
            }
            continuation.into_iter().for_each(|continued| *game = continued);
            return false;
        }
        output::result(game.position().variant(), outcome);
        self.engine_side = None;
        true
    }

    pub(super) fn relay(&mut self, event: Event) {
        let Some(game) = &self.session.game else { return };
        match (event, &self.activity) {
            (Event::Line(report), Activity::Thinking(_) | Activity::Analysing) => {
                if self.posts || self.analysing {
                    output::thinking(game.position(), &report, self.notation());
                }
                if report.rank == 1 {
                    self.last_line = Some(report);
                }
            }
            (Event::Finished(conclusion), &Activity::Thinking(since)) => {
                self.clocks.charge(since.elapsed(), self.ply());
                self.make_move(&conclusion);
            }
            _ => {}
        }
    }

    fn make_move(&mut self, conclusion: &Conclusion) {
        self.activity = Activity::Idle;
        let Some((mut game, best)) = self.session.game.take().zip(conclusion.best_move) else {
            return;
        };
        output::own_move(&game, best, self.faces_xboard);
        game.push(best);
        self.expected_reply = conclusion.reply;
        self.claim_result(&mut game);
        self.session.game = Some(game);
    }
}
