//! One node of the principal variation search, told in its steps.

use std::mem::take;

use super::parameters::{IIR_DEPTH, LAZY_DEPTH, REGRETTED_REDUCTION};
use super::report::Bound;
use super::searcher::{Searched, Searcher};
use super::static_eval::StaticEval;
use super::transposition::{Entry, UNKNOWN};
use super::{MAX_PLY, score};
use crate::eval::Evaluated;
use crate::game::Move;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Return an exact score and a line.
    Pv,
    /// Find one move that is good enough.
    Cut,
    /// Find that no move is.
    All,
}

impl NodeType {
    /// What to expect after a move that is searched with a null window.
    pub fn reply(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub node_type: NodeType,
    /// A move to leave out, when testing whether it is the only good one.
    pub excluded: Move,
}

impl Query {
    pub const fn pv(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, node_type: NodeType::Pv, excluded: Move::NONE }
    }

    /// Asks only whether the value is at least `beta`.
    pub const fn reaches(beta: i32, depth: i32, ply: usize, node_type: NodeType) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, node_type, excluded: Move::NONE }
    }

    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }
}

/// What is known about a node before its moves are tried.
pub struct NodeInfo {
    pub entry: Entry,
    /// As the table keeps it. `UNKNOWN` for a guess, too.
    pub raw_evaluation: i32,
    /// `UNKNOWN` in check, or where moves are otherwise forced.
    pub evaluation: i32,
    /// See [`StaticEval::doubt`].
    pub doubt: i32,
    /// Whether the evaluation is better than at our last turn. For the moves, reaching beta counts too.
    pub improving: bool,
    pub was_pv: bool,
    /// By how many plies the last move was reduced.
    pub reduction: i32,
}

impl NodeInfo {
    #[inline(always)]
    pub const fn is_forced(&self) -> bool {
        self.evaluation == UNKNOWN
    }
}

/// The result of trying a node's moves.
pub struct NodeResult {
    pub score: i32,
    /// `Move::NONE` if no move raised alpha.
    pub best_move: Move,
}

impl NodeResult {
    pub fn bound(&self, beta: i32) -> Bound {
        match self.best_move {
            _ if self.score >= beta => Bound::Lower,
            Move::NONE => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

impl<G: Evaluated> Searcher<'_, G> {
    pub(super) fn search(&mut self, position: &G::Position, mut query: Query) -> Searched {
        let (state, ply) = (position.as_ref(), query.ply);
        if query.depth <= 0 || ply >= MAX_PLY - 1 {
            let score = self.quiesce(position, query.alpha, query.beta, ply, query.is_pv())?;
            return match score < query.beta && self.seeks_mate(query.beta) {
                true => self.try_forcing_checks(position, &query, score),
                false => Ok(score),
            };
        }
        if query.is_pv() && ply > 0 {
            self.frames[ply].line.clear();
        }
        if ply > 0 {
            if let Some(score) = self.final_score(position, ply) {
                return Ok(score);
            }
            // Mate distance pruning: no line from here can beat a mate found nearer the root.
            let (worst, best) = (score::mated_at(ply), -score::mated_at(ply));
            if worst >= query.beta || best <= query.alpha {
                return Ok(if worst >= query.beta { worst } else { best });
            }
            if let Some(score) = self.immediate_win(position, ply) {
                return Ok(score);
            }
            if query.beta <= score::DRAW
                && query.excluded == Move::NONE
                && self.can_repeat(position, ply)
            {
                return Ok(score::DRAW);
            }
        }

        let is_whole = query.excluded == Move::NONE;
        let entry = if is_whole { self.table.probe(state.key, ply) } else { Entry::MISSING };
        if !query.is_pv()
            && entry.depth >= query.depth
            && entry.settles(query.beta)
            && !self.nears_move_rule(position)
        {
            return Ok(entry.score);
        }

        let mut known = self.assess(position, &query, entry);
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        if is_whole && !known.is_forced() {
            self.update_history_by_gain(state.side, ply);
        }
        query.depth += self.hindsight_adjustment(&query, known.reduction);
        if !query.is_pv()
            && !known.is_forced()
            && is_whole
            && let Some(score) = self.try_pruning(position, &query, &known)?
        {
            return Ok(score);
        }

        // Internal iterative reductions (IIR): ordering is poor without a TT move, and a
        // shallower search will provide one.
        if query.depth >= IIR_DEPTH
            && query.node_type != NodeType::All
            && entry.best_move == Move::NONE
            && is_whole
            && ply > 0
        {
            query.depth -= 1;
        }

        known.improving |= known.evaluation >= query.beta;
        let result = self.try_moves(position, &query, &known)?;
        // A multi-cut has no move to show, and has searched only half as deep.
        let is_multi_cut = result.best_move == Move::NONE && result.score >= query.beta;
        if is_whole && !is_multi_cut && (ply > 0 || self.root.taken.is_empty()) {
            self.store_result(position, &query, &known, &result);
        }
        Ok(result.score)
    }

    #[inline(always)]
    fn assess(&mut self, position: &G::Position, query: &Query, entry: Entry) -> NodeInfo {
        let ply = query.ply;
        let StaticEval { raw: raw_evaluation, value: evaluation, doubt } =
            if self.game.is_forced(position) {
                StaticEval::uncorrected(UNKNOWN)
            } else if query.excluded == Move::NONE {
                // Every guess is outside an empty window.
                let reach = if query.depth <= LAZY_DEPTH { 0 } else { score::INFINITE };
                self.evaluate(position, &entry, ply, -reach..reach)
            } else {
                StaticEval::uncorrected(self.frames[ply].evaluation)
            };
        self.frames[ply].evaluation = evaluation;
        let earlier = |ago: usize| {
            Some(self.frames[ply.checked_sub(ago)?].evaluation).filter(|&known| known != UNKNOWN)
        };
        let improving = evaluation > earlier(2).or_else(|| earlier(4)).unwrap_or(UNKNOWN);
        let was_pv = query.is_pv() || entry.was_pv;
        // Taken, so that another search of this position does not correct it again.
        let reduction =
            ply.checked_sub(1).map_or(0, |parent| take(&mut self.frames[parent].reduction));
        NodeInfo { entry, raw_evaluation, evaluation, doubt, improving, was_pv, reduction }
    }

    /// Hindsight extensions and reductions: corrects the last move's reduction by a ply, now that
    /// its effect can be seen.
    #[inline(always)]
    fn hindsight_adjustment(&self, query: &Query, reduction: i32) -> i32 {
        let Some(parent) = query.ply.checked_sub(1) else { return 0 };
        let [before, now] = [parent, query.ply].map(|ply| self.frames[ply].evaluation);
        if reduction == 0 || before == UNKNOWN || now == UNKNOWN {
            return 0;
        }
        let loss = before + now;
        i32::from(reduction >= REGRETTED_REDUCTION && loss < 0)
            - i32::from(query.depth >= 2 && loss > self.tuning.hindsight_margin)
    }

    /// Stores the result, and teaches the correction history how far the evaluation was off.
    #[inline(always)]
    fn store_result(
        &mut self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
        result: &NodeResult,
    ) {
        let (state, bound) = (position.as_ref(), result.bound(query.beta));
        let entry = Entry {
            best_move: result.best_move,
            score: result.score,
            bound: Some(bound),
            depth: query.depth,
            evaluation: known.raw_evaluation,
            was_pv: known.was_pv,
        };
        self.table.store(state.key, query.ply, entry);

        if bound == Bound::Upper {
            self.update_histories_on_fail_low(state.side, query);
        }
        let is_positional = result.best_move == Move::NONE || !result.best_move.is_noisy();
        let is_evaluated = known.raw_evaluation != UNKNOWN;
        if is_evaluated && is_positional && bound.settles(result.score, known.evaluation) {
            let contexts = self.contexts(query.ply);
            let error = result.score - known.evaluation;
            self.histories.corrections.update::<G>(
                &self.tuning,
                position,
                contexts,
                error,
                query.depth,
            );
        }
    }
}
