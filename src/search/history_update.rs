//! What the move histories are taught, and when.

use super::history::{self, Situation};
use super::node::Query;
use super::parameters::MAX_GAIN;
use super::searcher::Searcher;
use super::transposition::UNKNOWN;
use crate::board::Colour;
use crate::eval::Evaluated;
use crate::game::Move;

impl<G: Evaluated> Searcher<'_, G> {
    pub(super) fn update_histories_on_cutoff(
        &mut self,
        situation: Situation<G::Set>,
        query: &Query,
        best: Move,
        failures: &[Move],
    ) {
        let bonus = history::bonus(&self.tuning, query.depth);
        let malus = -bonus * self.tuning.failure_weight / 1024;
        if !best.is_noisy() {
            self.frames[query.ply].killer = best;
        }
        self.histories.reward::<G>(situation, best, bonus);
        let slide = |played: Move| (played.from(), played.to());
        let mut last = best;
        for &failure in failures {
            // A slide is blamed once, and not at all if only its form was wrong.
            let is_other = !G::EXPANDS || ![slide(best), slide(last)].contains(&slide(failure));
            if is_other && (failure.is_noisy() || !best.is_noisy()) {
                self.histories.reward::<G>(situation, failure, malus);
            }
            if G::TURNS && slide(failure) == slide(best) {
                self.histories.reward_arrival(situation.side, failure, malus);
            }
            last = failure;
        }
        if G::TURNS {
            self.histories.reward_arrival(situation.side, best, bonus / 2);
        }
    }

    /// The opponent's last move was as good as it has made the evaluation.
    #[inline(always)]
    pub(super) fn update_history_by_gain(&mut self, side: Colour, ply: usize) {
        let Some(parent) = ply.checked_sub(1) else { return };
        let (last, before) = (self.frames[parent].played, self.frames[parent].evaluation);
        if last != Move::NONE && !last.is_noisy() && before != UNKNOWN {
            let gain = (-before - self.frames[ply].evaluation).clamp(-MAX_GAIN, MAX_GAIN);
            let (situation, bonus) =
                (self.situation(!side, parent), gain * self.tuning.history_per_gain);
            self.histories.reward_from_to::<G>(situation, last, bonus);
        }
    }

    /// The opponent's last move was good if we have found no answer to it.
    pub(super) fn update_histories_on_fail_low(&mut self, side: Colour, query: &Query) {
        let Some(parent) = query.ply.checked_sub(1) else { return };
        let last = self.frames[parent].played;
        if last != Move::NONE && !last.is_noisy() {
            let bonus =
                history::bonus(&self.tuning, query.depth) * self.tuning.refutation_weight / 1024;
            self.histories.reward::<G>(self.situation(!side, parent), last, bonus);
        }
    }
}
