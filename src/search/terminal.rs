//! Where a line ends by the rules, and what that scores.

use super::repetition::PositionHistory;
use super::score;
use super::searcher::Searcher;
use crate::board::Colour;
use crate::eval::{self, Evaluated};
use crate::game::{Move, State};
use crate::rules::Kind;

/// With drops any earlier position may recur, but long cycles are too rare to seek at every node.
const MAX_CYCLE_WITH_DROPS: usize = 48;

/// `win` is what the side to move scores if it is the winner.
#[inline(always)]
fn score_for(state: &State, winner: Option<Colour>, win: i32) -> i32 {
    winner.map_or(score::DRAW, |winner| if winner == state.side { win } else { -win })
}

impl<G: Evaluated> Searcher<'_, G> {
    /// The score of a position in which the game is over, mate and stalemate apart.
    #[inline(always)]
    pub(super) fn final_score(&self, position: &G::Position, ply: usize) -> Option<i32> {
        let state = position.as_ref();
        if let Some(outcome) = self.game.outcome(position) {
            return Some(score_for(state, outcome.winner, -score::mated_at(ply)));
        }
        // A win that depends on the way here is not stored or announced as a mate.
        let by_history = |winner: Option<Colour>| score_for(state, winner, eval::LIMIT);
        // Mate on the last move is still mate.
        let unless_mate = |winner: Option<Colour>| {
            (self.game.count_moves(position) > 0).then(|| by_history(winner))
        };
        if u32::from(state.clock) >= self.endings.clock_limit
            && !self.game.defers_move_rule(position, self.past.plies())
        {
            return unless_mate(self.game.tiebreak(position));
        }
        if let Some(outcome) = self.game.claim(position, self.past.plies()) {
            return unless_mate(outcome.winner);
        }
        if let Some(ago) = self.repeats(state, ply) {
            let outcome = self.game.outcome_of_repetition(position, self.past.plies(), ago);
            return Some(by_history(outcome.winner));
        }
        if self.game.is_dead(position) {
            return Some(score::DRAW);
        }
        if ply >= self.captures_needed { self.tablebase_score(position, ply) } else { None }
    }

    /// The score of a move that reaches a goal, which becomes this ply's line.
    #[inline(always)]
    pub(super) fn immediate_win(&mut self, position: &G::Position, ply: usize) -> Option<i32> {
        let winning = self.game.winning_move(position)?;
        self.frames[ply + 1].line.clear();
        self.update_pv(ply, winning);
        Some(-score::mated_at(ply + 1))
    }

    /// How many plies ago a repetition began. One within the search is as good as final; the game's
    /// own need their full count.
    #[inline(always)]
    fn repeats(&self, state: &State, ply: usize) -> Option<usize> {
        let PositionHistory { keys, barrier, .. } = &self.past;
        let least = if self.endings.captures_return { MAX_CYCLE_WITH_DROPS } else { 0 };
        let reach = usize::from(state.clock).max(if G::IS_FAIRY { least } else { 0 });
        let mut occurrences = 1;
        (4..reach.min(keys.len() - barrier) + 1).step_by(2).find(|&ago| {
            keys[keys.len() - ago] == state.key && {
                occurrences += 1;
                ago < ply || occurrences >= self.endings.repetitions
            }
        })
    }

    /// Upcoming repetition: whether the opponent has just taken a move back, and we can take ours
    /// back too. Fairy rules may make that something other than a draw.
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &G::Position, ply: usize) -> bool {
        let (state, keys) = (position.as_ref(), &self.past.keys[self.past.barrier..]);
        if G::IS_FAIRY || ply <= 3 || state.clock < 3 {
            return false;
        }
        let ours = self.frames[ply - 2].played;
        let back =
            Move::new(ours.to(), ours.from(), ours.becomes(), Kind::NONE).becoming(ours.mover());
        keys.last_chunk().is_some_and(|&[earlier, _, _]| {
            earlier == self.game.likely_key_after(position, back)
                && self.game.is_legal(position, back)
        })
    }

    /// The plies so far and their limit, by the move rule or by a count that runs out sooner.
    #[inline(always)]
    pub(super) fn draw_clock(&self, position: &G::Position) -> (u32, u32) {
        let clock = (u32::from(position.as_ref().clock), self.endings.clock_limit);
        let count = self.game.running_count(position).map(|it| (it.plies.into(), it.limit.into()));
        let left = |(plies, limit): (u32, u32)| limit.saturating_sub(plies);
        count.filter(|&count| left(count) < left(clock)).unwrap_or(clock)
    }

    /// Whether that limit is so near that stored scores, which ignore it, cannot be trusted.
    #[inline(always)]
    pub(super) fn nears_move_rule(&self, position: &G::Position) -> bool {
        let (plies, limit) = self.draw_clock(position);
        plies + 10 >= limit
    }

    pub(super) fn score_without_moves(&self, position: &G::Position, ply: usize) -> i32 {
        let winner = self.game.outcome_without_moves(position).winner;
        score_for(position.as_ref(), winner, -score::mated_at(ply))
    }
}
