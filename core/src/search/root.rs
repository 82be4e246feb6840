//! What sets the root apart from other nodes: it chooses among given moves, and keeps count of them.

use std::time::Duration;

use super::Event;
use super::searcher::Searcher;
use crate::eval::Evaluated;
use crate::game::Move;

/// Sooner than this, the moves go by too fast to read.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);

/// The moves of the root.
#[derive(Default)]
pub struct Root {
    /// Those to search for the present line, each with the nodes spent on it so far.
    pub candidates: Vec<(Move, u64)>,
    /// The first moves of better lines.
    pub taken: Vec<Move>,
    /// The move to try first.
    pub favourite: Option<Move>,
    /// The score of the line in the first frame, if this iteration has found one.
    pub score: Option<i32>,
    /// How many candidates the present window has tried.
    pub tried: usize,
}

impl<G: Evaluated> Searcher<'_, G> {
    pub(super) fn is_root_candidate(&self, candidate: Move) -> bool {
        let root = &self.root;
        !root.taken.contains(&candidate) && root.candidates.iter().any(|it| it.0 == candidate)
    }

    pub(super) fn credit_root_move(&mut self, played: Move, nodes: u64, new_best: Option<i32>) {
        if let Some(candidate) = self.root.candidates.iter_mut().find(|it| it.0 == played) {
            candidate.1 += nodes;
        }
        self.root.score = new_best.or(self.root.score);
    }

    /// UCI's `currmove`.
    #[cold]
    pub(super) fn announce_root_move(&mut self, current: Move) {
        self.root.tried += 1;
        let (number, depth) = (self.root.taken.len() + self.root.tried, self.iteration as u32);
        if let Some(listener) = &mut self.listener
            && self.task.signals.elapsed() >= ANNOUNCE_AFTER
        {
            listener(Event::CurrentMove { current, number, depth });
        }
    }
}
