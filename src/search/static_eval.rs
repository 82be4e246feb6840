//! The static evaluation as a node uses it: guessed where that will do, corrected, and blurred for
//! the lower skill levels.

use std::ops::Range;

use super::searcher::Searcher;
use super::transposition::{Entry, UNKNOWN};
use crate::eval::{self, Evaluated};
use crate::game::State;

#[derive(Clone, Copy)]
pub struct StaticEval {
    /// As the table keeps it. `UNKNOWN` for a guess, which is not for keeping.
    pub raw: i32,
    pub value: i32,
    /// The size of its correction. Where that is large the evaluation is a poor guide, and less is
    /// pruned by it.
    pub doubt: i32,
}

impl StaticEval {
    pub const fn uncorrected(value: i32) -> Self {
        Self { raw: UNKNOWN, value, doubt: 0 }
    }
}

impl<G: Evaluated> Searcher<'_, G> {
    /// Lazy evaluation: a guess will do if it is outside the window.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        position: &G::Position,
        entry: &Entry,
        ply: usize,
        window: Range<i32>,
    ) -> StaticEval {
        let mut raw = entry.evaluation;
        if raw == UNKNOWN {
            if let Some(guess) = self.guess(position)
                && !window.contains(&guess)
            {
                return StaticEval::uncorrected(guess);
            }
            raw = self.evaluator.evaluate(position);
        }
        // Fades towards the draw that the move rule or a count will bring.
        let (clock, limit) = self.draw_clock(position);
        let faded = raw - raw * (clock.min(limit) * 128 / limit) as i32 / 384;
        let contexts = self.contexts(ply);
        let correction = self.histories.corrections.get::<G>(&self.tuning, position, contexts);
        let corrected = faded + correction;
        self.evaluator.note(position, corrected);
        let confinement = self.confinement(position, corrected);
        let value = self.as_seen(corrected + confinement, position.as_ref());
        StaticEval { raw, value, doubt: correction.abs() }
    }

    /// For a node that its evaluation has settled, so that the next visit need not find that again.
    #[inline(always)]
    pub(super) fn store_evaluation(
        &self,
        position: &G::Position,
        ply: usize,
        old: &Entry,
        raw: i32,
    ) {
        if old.evaluation != raw {
            let entry = Entry { score: 0, evaluation: raw, was_pv: old.was_pv, ..Entry::MISSING };
            self.table.store(position.as_ref().key, ply, entry);
        }
    }

    #[inline(always)]
    pub(super) fn guess(&self, position: &G::Position) -> Option<i32> {
        self.evaluator.guess(position).map(|guess| self.as_seen(guess, position.as_ref()))
    }

    /// By a player of the chosen skill, who may be seeking mate.
    #[inline(always)]
    fn as_seen(&self, evaluation: i32, state: &State) -> i32 {
        let blurred = evaluation + self.task.skill.evaluation_noise(state.key);
        self.discounted(blurred.clamp(-eval::LIMIT, eval::LIMIT))
    }
}
