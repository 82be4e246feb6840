//! Seeking mate. Where one side is far ahead and a side has few moves, sacrifices and zugzwang
//! decide, so the search trusts the evaluation and the null move less.

use super::movepick::MovePicker;
use super::node::Query;
use super::parameters::*;
use super::score::is_decisive;
use super::searcher::{Searched, Searcher};
use super::{MAX_PLY, Score};
use crate::eval::{self, Evaluated};

/// Fairy rules make the moves slow to count. In crazyhouse and atomic chess, seeking mate took an
/// eighth of the time and won no games.
pub const fn may_count_moves<G: Evaluated>() -> bool {
    !G::IS_FAIRY
}

/// Whether either side has few moves. Its readers ask `may_count_moves` again only so that the
/// compiler can drop their code for fairy games.
pub fn is_cramped<G: Evaluated>(game: &G, root: &G::Position) -> bool {
    let has_few = |position: &G::Position| game.count_moves(position) <= CRAMPED_MOVES;
    may_count_moves::<G>()
        && (has_few(root) || !root.as_ref().in_check && has_few(&game.pass(root)))
}

impl<G: Evaluated> Searcher<'_, G> {
    #[inline(always)]
    pub(super) const fn seeks_mate(&self, beta: i32) -> bool {
        may_count_moves::<G>() && self.is_cramped && beta.abs() > LOPSIDED
    }

    /// The hunt of a bare king needs the whole of its evaluation.
    #[inline(always)]
    const fn discounts_routs(&self) -> bool {
        may_count_moves::<G>() && self.is_cramped && !self.hunts_bare_king
    }

    /// What to add to the margin of reverse futility pruning.
    #[inline(always)]
    pub(super) const fn mating_margin(&self, beta: i32) -> i32 {
        if self.seeks_mate(beta) { beta.abs() * MATING_MARGIN_PERCENT / 100 } else { 0 }
    }

    /// In a rout, the fewer moves the loser has, the greater the lead.
    #[inline(always)]
    pub(super) fn confinement(&self, position: &G::Position, evaluation: i32) -> i32 {
        let excess = evaluation.abs() - ROUT;
        if excess <= 0 || !self.discounts_routs() || position.as_ref().in_check {
            return 0;
        }
        let losers_turn = if evaluation < 0 { position } else { &self.game.pass(position) };
        let moves = self.game.count_moves(losers_turn) as i32;
        evaluation.signum() * excess.min(CONFINEMENT_BONUS / (moves + CONFINEMENT_OFFSET))
    }

    /// A rout needs no more material. Counted in full, it would keep the search collecting pieces,
    /// and prune the sacrifices that mate.
    #[inline(always)]
    pub(super) fn discounted(&self, evaluation: i32) -> i32 {
        let rout = evaluation.clamp(-ROUT, ROUT);
        if self.discounts_routs() { rout + (evaluation - rout) / ROUT_DISCOUNT } else { evaluation }
    }

    /// The reverse, for whoever reads a score.
    pub(super) fn undiscounted(&self, score: Score) -> Score {
        match score {
            Score::Centipawns(lead) if self.discounts_routs() && lead.abs() < eval::LIMIT => {
                let rout = lead.clamp(-ROUT, ROUT);
                let whole = rout + (lead - rout) * ROUT_DISCOUNT;
                Score::Centipawns(whole.clamp(-eval::LIMIT, eval::LIMIT))
            }
            _ => score,
        }
    }

    #[inline(always)]
    pub(super) fn risks_mating_zugzwang(&self, position: &G::Position, beta: i32) -> bool {
        self.seeks_mate(beta) && self.game.count_moves(position) <= ZUGZWANG_MOVES
    }

    /// Whether a position has one move, or none.
    #[inline(always)]
    pub(super) fn is_forcing(&self, position: &G::Position) -> bool {
        self.game.count_moves(position) <= 1
    }

    /// At the horizon, improves on the score of the captures by the quiet checks that force.
    #[inline(never)]
    pub(super) fn try_forcing_checks(
        &mut self,
        position: &G::Position,
        query: &Query,
        mut best: i32,
    ) -> Searched {
        let &Query { alpha, beta, ply, .. } = query;
        if ply >= MAX_PLY - 1
            || self.has_exploded
            || is_decisive(best)
            || self.game.is_forced(position)
            || self.final_score(position, ply).is_some()
        {
            return Ok(best);
        }
        let mut picker = MovePicker::quiet_checks(self.situation(position.as_ref().side, ply));
        while best < beta
            && let Some(pick) = self.pick(&mut picker, position, ply)
        {
            // Few checks force, so the rest are spared the updates that `make_move` would do.
            if self.is_forcing(&self.game.play(position, pick.candidate)) {
                self.tick()?;
                let mut after = *position;
                self.make_move(position, pick.candidate, &mut after, ply);
                let floor = alpha.max(best);
                let score = -self.quiesce(&after, -beta, -floor, ply + 1, query.is_pv())?;
                if score > floor && query.is_pv() {
                    self.update_pv(ply, pick.candidate);
                }
                best = best.max(score);
                self.unmake_move();
            }
        }
        Ok(best)
    }
}
