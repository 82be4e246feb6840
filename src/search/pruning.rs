//! Ways to settle a node without trying all its moves.

use super::movepick::MovePicker;
use super::node::{NodeInfo, NodeType, Query};
use super::parameters::*;
use super::report::Bound;
use super::score::is_decisive;
use super::searcher::{Aborted, Searcher};
use super::transposition::Entry;
use crate::eval::Evaluated;
use crate::game::Move;

type Cutoff = Result<Option<i32>, Aborted>;

impl<G: Evaluated> Searcher<'_, G> {
    /// For nodes with a null window that are not in check.
    #[inline(always)]
    pub(super) fn try_pruning(
        &mut self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
    ) -> Cutoff {
        let &Query { beta, depth, .. } = query;
        if is_decisive(beta) {
            return Ok(None);
        }
        let is_better_informed =
            known.entry.settles(known.evaluation) && !is_decisive(known.entry.score);
        let estimate = if is_better_informed { known.entry.score } else { known.evaluation };

        // Reverse futility pruning (RFP): so far ahead that a shallow search will not change it.
        let tuning = &self.tuning;
        let margin = (tuning.reverse_futility_margin + tuning.reverse_futility_growth * depth)
            * depth
            - tuning.reverse_futility_improving * i32::from(known.improving)
            + tuning.doubt_weight * known.doubt / 1024
            + self.mating_margin(beta);
        if depth <= REVERSE_FUTILITY_DEPTH && estimate - margin.max(0) >= beta {
            if self.is_evaluation_dear {
                self.store_evaluation(position, query.ply, &known.entry, known.raw_evaluation);
            }
            return Ok(Some((estimate + beta) / 2));
        }

        if estimate >= beta
            && let Some(score) = self.try_null_move(position, query, known, estimate)?
        {
            return Ok(Some(score));
        }
        if depth >= PROBCUT_DEPTH { self.try_probcut(position, query, known) } else { Ok(None) }
    }

    /// Null move pruning (NMP): if passing still reaches beta, some real move will.
    #[inline(always)]
    fn try_null_move(
        &mut self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
        estimate: i32,
    ) -> Cutoff {
        let &Query { beta, depth, ply, .. } = query;
        let margin = self.tuning.null_move_margin - self.tuning.null_move_margin_per_depth * depth;
        if depth < self.tuning.null_move_depth
            || known.evaluation < beta + margin
            || ply < self.null_move_min_ply
            || self.frames[ply - 1].played == Move::NONE
            || self.game.risks_zugzwang(position)
            || self.risks_mating_zugzwang(position, beta)
        {
            return Ok(None);
        }
        let reduction = self.tuning.null_move_reduction
            + self.tuning.null_move_per_depth * depth
            + self.tuning.null_move_per_surplus * (estimate - beta).min(MAX_NULL_MOVE_SURPLUS);
        let reduced = depth - reduction / PLY;
        // Quiescence tries no quiet checks, so it would overlook a threat of mate.
        let reply = Query::reaches(1 - beta, reduced.max(1), ply + 1, query.node_type.reply());
        let score = -self
            .after_null_move(position, ply, |searcher, after| searcher.search(after, reply))?;
        if score < beta {
            // The last move threatens mate, so it should not have been reduced. Failing low has it
            // searched again, which a reduction of a single ply would not ensure.
            return Ok((is_decisive(score) && known.reduction > 1).then_some(beta - 1));
        }
        // A mate that depends on passing is not proven.
        let score = if is_decisive(score) { beta } else { score };
        if depth < NULL_MOVE_VERIFY_DEPTH || self.null_move_min_ply > 0 {
            return Ok(Some(score));
        }
        self.null_move_min_ply = ply + 1 + reduced.max(0) as usize * 3 / 4;
        let verified = self.search(position, Query::reaches(beta, reduced, ply, NodeType::All));
        self.null_move_min_ply = 0;
        Ok((verified? >= beta).then_some(score))
    }

    /// ProbCut: a capture that beats beta by a margin at low depth will beat it at full depth.
    fn try_probcut(&mut self, position: &G::Position, query: &Query, known: &NodeInfo) -> Cutoff {
        let (state, ply) = (position.as_ref(), query.ply);
        let margin = self.tuning.probcut_margin;
        let (raised, depth) = (query.beta + margin, query.depth - PROBCUT_REDUCTION);
        let entry = &known.entry;
        if entry.bound.is_some() && entry.depth > depth && entry.score < raised {
            return Ok(None);
        }
        let situation = self.situation(state.side, ply);
        let mut picker = MovePicker::winning(situation, entry.best_move, raised - known.evaluation);
        while let Some(pick) = self.pick(&mut picker, position, ply) {
            picker.skip_other_forms();
            self.tick()?;
            let mut after = *position;
            self.make_move(position, pick.candidate, &mut after, ply);
            let mut score = -self.quiesce(&after, -raised, 1 - raised, ply + 1, false)?;
            if score >= raised {
                let reply = Query::reaches(1 - raised, depth, ply + 1, query.node_type.reply());
                score = -self.search(&after, reply)?;
            }
            self.unmake_move();
            if score >= raised {
                let entry = Entry {
                    best_move: pick.candidate,
                    score,
                    bound: Some(Bound::Lower),
                    depth: depth + 1,
                    evaluation: known.raw_evaluation,
                    was_pv: known.was_pv,
                };
                self.table.store(state.key, ply, entry);
                return Ok(Some(if is_decisive(score) { score } else { score - margin }));
            }
        }
        Ok(None)
    }
}
