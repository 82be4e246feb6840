//! Circlet against itself on the calling thread, at a few nodes a move.

use std::sync::Arc;

use super::adjudication::{Adjudication, Adjudicator, Ruling};
use crate::board::{Colour, PerColour};
use crate::engine::{Game, Outcome, SyncSearch};
use crate::eval::nnue::Nnue;
use crate::game::Move;
use crate::search::{Limits, Report};

/// A network, or `None` for the handcrafted evaluation.
pub type EvalChoice = Option<Arc<Nnue>>;

#[derive(Clone, Copy)]
pub enum GameEnd {
    ByRules(Outcome),
    Adjudicated(Ruling),
}

impl GameEnd {
    pub const fn winner(self) -> Option<Colour> {
        match self {
            Self::ByRules(outcome) => outcome.winner,
            Self::Adjudicated(ruling) => ruling.winner(),
        }
    }
}

pub struct SelfPlay<'a> {
    /// One that both sides share, or one for each side.
    pub searchers: &'a mut [SyncSearch],
    pub evaluations: PerColour<&'a EvalChoice>,
    /// A search starts no new iteration after so many nodes.
    pub soft_nodes: PerColour<u64>,
    pub adjudication: Adjudication,
}

impl SelfPlay<'_> {
    /// Plays `game` to its end. Before each move, `observe` sees the best line and names the move
    /// to play, for which it may search again. The game depends on nothing that came before it.
    pub fn finish(
        &mut self,
        game: &mut Game,
        mut observe: impl FnMut(&mut Self, &Game, &Report) -> Move,
    ) -> GameEnd {
        self.searchers.iter_mut().for_each(SyncSearch::clear);
        let (mut adjudicator, mut ruling) = (Adjudicator::new(self.adjudication), None);
        loop {
            if let Some(outcome) = game.outcome() {
                return GameEnd::ByRules(outcome);
            }
            if let Some(ruling) = ruling.or_else(|| adjudicator.by_length(game)) {
                return GameEnd::Adjudicated(ruling);
            }
            let Some(best) = self.search(game, Vec::new()) else {
                return GameEnd::Adjudicated(Ruling::Drawn);
            };
            let chosen = observe(self, game, &best);
            game.push(chosen);
            ruling = adjudicator.by_score(game, Some(best.score));
        }
    }

    /// The best line that starts with one of `moves`, or with any move if that list is empty.
    pub fn search(&mut self, game: &Game, moves: Vec<Move>) -> Option<Report> {
        let side = game.position().side_to_move();
        let nodes = Some(self.soft_nodes[side].saturating_mul(20).max(10_000));
        let limits = Limits { nodes, moves, ..Limits::soft_nodes(self.soft_nodes[side]) };
        let searcher = &mut self.searchers[side as usize % self.searchers.len()];
        searcher.search(game, limits, self.evaluations[side].clone()).lines.into_iter().next()
    }
}
