//! Quiescence search (qsearch): beyond the horizon, play out captures and answers to check.

use super::MAX_PLY;
use super::movepick::MovePicker;
use super::node::NodeResult;
use super::parameters::{COMPULSION_PLIES, HASTY_MARGIN, LAZY_MARGIN, QUIESCENCE_MOVES};
use super::report::Bound;
use super::score::{self, is_decisive};
use super::searcher::{Searched, Searcher};
use super::static_eval::StaticEval;
use super::transposition::{Entry, UNKNOWN};
use crate::eval::Evaluated;
use crate::game::{Move, MoveType};

impl<G: Evaluated> Searcher<'_, G> {
    pub(super) fn quiesce(
        &mut self,
        position: &G::Position,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        is_pv: bool,
    ) -> Searched {
        let state = position.as_ref();
        if is_pv {
            self.frames[ply].line.clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if let Some(score) = self.final_score(position, ply) {
            return Ok(score);
        }
        if ply >= MAX_PLY - 1 {
            return Ok(self.evaluate(position, &Entry::MISSING, ply, alpha..beta).value);
        }
        if let Some(score) = self.immediate_win(position, ply) {
            return Ok(score);
        }
        let is_forced = self.game.is_forced(position);
        // So far ahead, the entry would hardly matter, and it has had little time to load.
        if let Some(guess) = self.guess(position).filter(|&guess| guess >= beta + HASTY_MARGIN)
            && !is_forced
        {
            return Ok(guess);
        }
        let entry = self.table.probe(state.key, ply);
        if !is_pv && entry.settles(beta) && !self.nears_move_rule(position) {
            return Ok(entry.score);
        }

        let situation = self.situation(state.side, ply);
        let (stand_pat, evaluation, mut picker) = if is_forced {
            (score::mated_at(ply), UNKNOWN, MovePicker::all(situation, entry.best_move, Move::NONE))
        } else {
            if G::has_bare_king(position) && self.game.count_moves(position) == 0 {
                return Ok(self.score_without_moves(position, ply));
            }
            let window = alpha - LAZY_MARGIN..beta + LAZY_MARGIN;
            let StaticEval { raw, value, .. } = self.evaluate(position, &entry, ply, window);
            let is_better_informed = entry.settles(value) && !is_decisive(entry.score);
            let stand_pat = if is_better_informed { entry.score } else { value };
            // Stand pat.
            if stand_pat >= beta {
                self.store_evaluation(position, ply, &entry, raw);
                return Ok(stand_pat);
            }
            (stand_pat, raw, MovePicker::winning(situation, entry.best_move, 0))
        };
        alpha = alpha.max(stand_pat);

        let mut result = NodeResult { score: stand_pat, best_move: Move::NONE };
        let mut tried = 0;
        let recapture = ply.checked_sub(1).map(|parent| self.frames[parent].played.to());
        let least_hope = stand_pat + self.tuning.quiescence_futility_margin;
        while result.score < beta
            && let Some(pick) = self.pick(&mut picker, position, ply)
        {
            let candidate = pick.candidate;
            if !is_forced {
                picker.skip_other_forms();
                let is_promotion = candidate.move_type() == MoveType::Promotion;
                let is_routine = is_promotion && self.game.is_routine(position, candidate);
                if is_routine && !candidate.is_capture() {
                    continue;
                }
                let hope = least_hope + self.game.capture_gain(position, candidate);
                if recapture != Some(candidate.to()) && (!is_promotion || is_routine) {
                    // Delta pruning.
                    if hope <= alpha {
                        result.score = result.score.max(hope);
                        picker.skip_gains_up_to(result.score - least_hope, recapture);
                        continue;
                    }
                    if tried >= QUIESCENCE_MOVES {
                        continue;
                    }
                }
            }
            tried += 1;
            self.tick()?;
            let mut after = *position;
            self.make_move(position, candidate, &mut after, ply);
            let score = -self.quiesce(&after, -beta, -alpha, ply + 1, is_pv)?;
            self.unmake_move();
            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best_move) = (score, candidate);
                if is_pv {
                    self.update_pv(ply, candidate);
                }
            }
            // One escape from check shows that it is not mate, which is enough here.
            if result.score > -score::WIN {
                if self.has_exploded || is_forced && self.is_deep_in_compulsion(ply) {
                    break;
                }
                picker.skip_quiet_moves();
                picker.skip_other_forms();
            }
        }
        if G::IS_FAIRY && is_forced && tried == 0 {
            return Ok(self.score_without_moves(position, ply));
        }
        let NodeResult { score, best_move } = result;
        let bound = Some(if score >= beta { Bound::Lower } else { Bound::Upper });
        let was_pv = entry.was_pv;
        let found = Entry { best_move, score, bound, evaluation, was_pv, ..Entry::MISSING };
        self.table.store(state.key, ply, found);
        Ok(score)
    }

    /// Neither side may stand pat while it must capture, so such lines go on until the board is
    /// nearly empty. Deep in one, only the likeliest capture is followed.
    #[inline(always)]
    fn is_deep_in_compulsion(&self, ply: usize) -> bool {
        self.game.compels_captures() && ply > self.iteration as usize + COMPULSION_PLIES
    }
}
