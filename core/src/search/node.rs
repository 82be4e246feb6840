//! One node of the principal variation search, told in its steps.

use super::parameters::{LAZY_DEPTH, REGRETTED_REDUCTION, Tuning, UNHASHED_REDUCTION_DEPTH};
use super::report::Bound;
use super::searcher::{Searched, Searcher};
use super::table::{Entry, UNKNOWN};
use super::{MOST_PLIES, score};
use crate::eval::Evaluated;
use crate::game::{Move, State};

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    /// Return an exact score and a line.
    Principal,
    /// Find one move that is good enough.
    Cut,
    /// Find that no move is.
    All,
}

impl Expectation {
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
    pub expectation: Expectation,
    /// A move to leave out, when testing whether it is the only good one.
    pub excluded: Move,
}

impl Query {
    pub const fn principal(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, expectation: Expectation::Principal, excluded: Move::NONE }
    }

    /// Asks only whether the value is at least `beta`.
    pub const fn reaches(beta: i32, depth: i32, ply: usize, expectation: Expectation) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, expectation, excluded: Move::NONE }
    }

    pub fn is_principal(&self) -> bool {
        self.expectation == Expectation::Principal
    }
}

/// What is known about a node before its moves are tried.
pub struct Assessment {
    pub entry: Entry,
    /// As the table keeps it. `UNKNOWN` for a guess, too.
    pub raw_evaluation: i32,
    /// `UNKNOWN` in check, or where moves are otherwise forced.
    pub evaluation: i32,
    /// Whether the evaluation is better than at our last turn.
    pub improving: bool,
    pub was_principal: bool,
}

impl Assessment {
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
        if query.depth <= 0 || ply >= MOST_PLIES - 1 {
            return self.quiesce(position, query.alpha, query.beta, ply, query.is_principal());
        }
        if query.is_principal() && ply > 0 {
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
            if let Some(score) = self.win_at_once(position, ply) {
                return Ok(score);
            }
        }

        let is_whole = query.excluded == Move::NONE;
        let entry = if is_whole { self.table.probe(state.key, ply) } else { Entry::MISSING };
        if !query.is_principal()
            && entry.depth >= query.depth
            && entry.settles(query.beta)
            && !self.nears_move_rule(state)
        {
            return Ok(entry.score);
        }

        let assessment = self.assess(position, &query, entry);
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        query.depth += self.second_thoughts(&query);
        if !query.is_principal()
            && !assessment.is_forced()
            && is_whole
            && let Some(score) = self.try_shortcuts(position, &query, &assessment)?
        {
            return Ok(score);
        }

        // Internal iterative reductions (IIR): ordering is poor without a hashed move, and a
        // shallower search will provide one.
        if query.depth >= UNHASHED_REDUCTION_DEPTH
            && query.expectation != Expectation::All
            && entry.best_move == Move::NONE
            && is_whole
            && ply > 0
        {
            query.depth -= 1;
        }

        let verdict = self.try_moves(position, &query, &assessment)?;
        // A multi-cut has no move to show, and has searched only half as deep.
        let is_multi_cut = verdict.best_move == Move::NONE && verdict.score >= query.beta;
        if is_whole && !is_multi_cut && (ply > 0 || self.root.taken.is_empty()) {
            self.remember(state, &query, &assessment, &verdict);
        }
        Ok(verdict.score)
    }

    #[inline(always)]
    fn assess(&mut self, position: &G::Position, query: &Query, entry: Entry) -> Assessment {
        let ply = query.ply;
        let (raw_evaluation, evaluation) = if self.game.is_forced(position) {
            (UNKNOWN, UNKNOWN)
        } else if query.excluded == Move::NONE {
            // Every guess is outside an empty window.
            let reach = if query.depth <= LAZY_DEPTH { 0 } else { score::INFINITE };
            self.evaluate(position, &entry, ply, -reach..reach)
        } else {
            (UNKNOWN, self.frames[ply].evaluation)
        };
        self.frames[ply].evaluation = evaluation;
        let earlier = |ago: usize| {
            Some(self.frames[ply.checked_sub(ago)?].evaluation).filter(|&known| known != UNKNOWN)
        };
        let improving = evaluation > earlier(2).or_else(|| earlier(4)).unwrap_or(UNKNOWN);
        let was_principal = query.is_principal() || entry.was_principal;
        Assessment { entry, raw_evaluation, evaluation, improving, was_principal }
    }

    /// Hindsight extensions and reductions: corrects the last move's reduction by a ply, now that
    /// its effect can be seen.
    #[inline(always)]
    fn second_thoughts(&mut self, query: &Query) -> i32 {
        let Some(parent) = query.ply.checked_sub(1) else { return 0 };
        // Taken, so that another search of this position does not correct it again.
        let reduction = std::mem::take(&mut self.frames[parent].reduction);
        let [before, now] = [parent, query.ply].map(|ply| self.frames[ply].evaluation);
        if reduction == 0 || before == UNKNOWN || now == UNKNOWN {
            return 0;
        }
        let loss = before + now;
        i32::from(reduction >= REGRETTED_REDUCTION && loss < 0)
            - i32::from(query.depth >= 2 && loss > Tuning::of::<G>().hindsight_margin)
    }

    /// Stores the result, and teaches the correction history how far the evaluation was off.
    #[inline(always)]
    fn remember(
        &mut self,
        state: &State,
        query: &Query,
        assessment: &Assessment,
        verdict: &NodeResult,
    ) {
        let bound = verdict.bound(query.beta);
        let entry = Entry {
            best_move: verdict.best_move,
            score: verdict.score,
            bound: Some(bound),
            depth: query.depth,
            evaluation: assessment.raw_evaluation,
            was_principal: assessment.was_principal,
        };
        self.table.store(state.key, query.ply, entry);

        if bound == Bound::Upper {
            self.learn_from_failure(state.side, query);
        }
        let is_positional = verdict.best_move == Move::NONE || !verdict.best_move.is_noisy();
        let is_evaluated = assessment.raw_evaluation != UNKNOWN;
        if is_evaluated && is_positional && bound.settles(verdict.score, assessment.evaluation) {
            let contexts = self.situation(state.side, query.ply).contexts;
            let error = verdict.score - assessment.evaluation;
            self.histories.learn_error(state, contexts, error, query.depth);
        }
    }
}
