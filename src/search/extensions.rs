//! Which moves are searched more deeply than the rest.

use super::mating::may_count_moves;
use super::node::{NodeInfo, NodeType, Query};
use super::report::Bound;
use super::score::is_decisive;
use super::searcher::{Aborted, Searcher};
use crate::eval::Evaluated;
use crate::game::Move;

pub enum Singularity {
    Extend(i32),
    /// Other moves reach beta too.
    Cut(i32),
}

impl<G: Evaluated> Searcher<'_, G> {
    /// Singular extensions: extends the TT move if a reduced search shows every other to be
    /// clearly worse. Also double and negative extensions, and multi-cut.
    #[inline(always)]
    pub(super) fn singularity(
        &mut self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
        candidate: Move,
    ) -> Result<Singularity, Aborted> {
        let (entry, depth, ply) = (&known.entry, query.depth, query.ply);
        if candidate != entry.best_move || ply == 0 || !self.may_extend(ply) {
            return Ok(Singularity::Extend(0));
        }
        let is_cut = query.node_type == NodeType::Cut;
        // Where that search would be too shallow, a move counts as singular if it has failed high
        // although the evaluation is low.
        if depth < self.tuning.singular_depth {
            let is_rescue = is_cut
                && entry.bound == Some(Bound::Lower)
                && !known.is_forced()
                && known.evaluation + self.tuning.low_depth_extension_margin < query.alpha;
            return Ok(Singularity::Extend(is_rescue.into()));
        }
        if entry.depth < depth - 3
            || entry.bound.is_none_or(|bound| bound == Bound::Upper)
            || is_decisive(entry.score)
        {
            return Ok(Singularity::Extend(0));
        }
        let target = entry.score - self.tuning.singular_margin * depth / 16;
        let node_type = if is_cut { NodeType::Cut } else { NodeType::All };
        let others = Query {
            excluded: candidate,
            ..Query::reaches(target, (depth - 1) / 2, ply, node_type)
        };
        let score = self.search(position, others)?;
        Ok(if score < target {
            let is_far_ahead =
                !query.is_pv() && score < target - self.tuning.double_extension_margin;
            Singularity::Extend(1 + i32::from(is_far_ahead))
        } else if score >= query.beta && !query.is_pv() && !is_decisive(score) {
            Singularity::Cut(score)
        } else {
            Singularity::Extend(-i32::from(entry.score >= query.beta) - i32::from(is_cut))
        })
    }

    /// The depth that remains after a move, where `query` holds what would remain after any other.
    /// A check at the horizon is answered by a real search, and a move with a single reply costs no
    /// depth: without fairy rules if it checks, and always where captures are compulsory.
    #[inline(always)]
    pub(super) fn depth_after(&self, after: &G::Position, query: &Query) -> i32 {
        let gives_check = after.as_ref().in_check;
        let compels = self.game.compels_captures() && self.game.is_forced(after);
        if !(gives_check || compels) || self.has_exploded {
            return query.depth;
        }
        let is_forcing = (may_count_moves::<G>() || compels)
            && self.may_extend(query.ply)
            && self.is_forcing(after);
        (query.depth + i32::from(is_forcing)).max(gives_check.into())
    }

    /// Whether a line is still short enough, beside the iteration's depth.
    #[inline(always)]
    pub(super) const fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.iteration
    }
}
