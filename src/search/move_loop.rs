//! The loop over a node's moves: which to skip, and which to reduce.

use arrayvec::ArrayVec;

use super::extensions::Singularity;
use super::history::Situation;
use super::movepick::{MovePicker, Pick};
use super::node::{NodeInfo, NodeResult, NodeType, Query};
use super::parameters::*;
use super::score::{self, INFINITE};
use super::searcher::{Aborted, Searched, Searcher};
use super::tuning::Tuning;
use crate::eval::Evaluated;
use crate::game::Move;

/// The binary logarithm in sixteenths, in integers so that every machine searches alike.
#[inline(always)]
fn logarithm(number: i32) -> i32 {
    static TABLE: [u8; 256] = {
        let (mut table, mut number) = ([0; 256], 1_usize);
        while number < table.len() {
            let whole = number.ilog2() as usize;
            table[number] = (16 * whole + (number << 4 >> whole) - 16) as u8;
            number += 1;
        }
        table
    };
    TABLE[(number as usize).min(TABLE.len() - 1)].into()
}

/// Whether no quiet move but a check is likely to reach alpha within so many plies.
#[inline(always)]
const fn is_futile(tuning: &Tuning, known: &NodeInfo, depth: i32, alpha: i32) -> bool {
    let margin = tuning.futility_base
        + tuning.futility_margin * depth
        + tuning.doubt_weight * known.doubt / 1024;
    depth <= FUTILITY_DEPTH && known.evaluation + margin <= alpha
}

/// A move about to be searched.
struct MoveInfo {
    pick: Pick,
    /// Counts from 1. The forms of one listed move share a number.
    number: i32,
    history: i32,
    /// How much less deeply a move this late deserves to be searched, before any adjustment.
    base_reduction: i32,
}

impl<G: Evaluated> Searcher<'_, G> {
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
    ) -> Result<NodeResult, Aborted> {
        let (state, ply) = (position.as_ref(), query.ply);
        let mut situation = self.situation(state.side, ply);
        let first = self.root.favourite.filter(|_| ply == 0).unwrap_or(known.entry.best_move);
        let mut picker = MovePicker::all(situation, first, self.frames[ply].killer);
        let mut result = NodeResult { score: -INFINITE, best_move: Move::NONE };
        let mut failures = ArrayVec::<Move, 48>::new();
        let (mut alpha, mut number) = (query.alpha, 0);

        while let Some(pick) = self.pick(&mut picker, position, ply) {
            let candidate = pick.candidate;
            if candidate == query.excluded || ply == 0 && !self.root.is_candidate(candidate) {
                continue;
            }
            number += i32::from(pick.form == 0 || number == 0);
            // A first capture is often enough, and is searched whatever the threats.
            if number > 1 || !candidate.is_noisy() {
                let threats = &mut self.frames[ply].threats;
                threats.update(self.game, position);
                situation.attacked = threats.attacked();
            }
            let info = self.move_info(situation, pick, number, query.depth);
            let is_safe = ply > 0 && result.score > -score::WIN;
            if is_safe && self.can_prune_move(position, query, known, &info, alpha, &mut picker) {
                continue;
            }
            let extension = match self.singularity(position, query, known, candidate)? {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(score) => return Ok(NodeResult { score, best_move: Move::NONE }),
            };

            if ply == 0 {
                self.announce_root_move(candidate);
            }
            let nodes_before = self.nodes;
            self.tick()?;
            let mut after = *position;
            self.make_move(position, candidate, &mut after, ply);
            let narrowed = Query { alpha, depth: query.depth - 1 + extension, ..*query };
            let score = self.search_move(&after, &narrowed, known, &info, result.score)?;
            self.unmake_move();
            if ply == 0 {
                self.root.credit(
                    candidate,
                    self.nodes - nodes_before,
                    (score > alpha).then_some(score),
                );
            }

            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best_move) = (score, candidate);
                if query.is_pv() {
                    self.update_pv(ply, candidate);
                }
                if score >= query.beta {
                    self.frames[ply].cutoffs += 1;
                    self.update_histories_on_cutoff(situation, query, candidate, &failures);
                    break;
                }
            } else {
                let _ = failures.try_push(candidate);
            }
            // Said before the quiet moves are listed, this saves rating them.
            if is_futile(&self.tuning, known, query.depth, alpha)
                && ply > 0
                && result.score > -score::WIN
                && !known.is_forced()
                && !G::has_bare_king(position)
            {
                picker.skip_quiet_moves_but_checks();
            }
        }
        if number == 0 {
            let is_whole = query.excluded == Move::NONE;
            result.score = if is_whole { self.score_without_moves(position, ply) } else { alpha };
        }
        Ok(result)
    }

    #[inline(always)]
    fn move_info(
        &self,
        situation: Situation<G::Set>,
        pick: Pick,
        number: i32,
        depth: i32,
    ) -> MoveInfo {
        let history = if pick.candidate.is_noisy() {
            self.histories.noisy::<G>(situation.side, pick.candidate)
        } else {
            let history = self.histories.for_quiet(situation);
            history.merit::<G>(pick.candidate, |square| situation.attacked.has(square))
        };
        let base_reduction = self.tuning.reduction_base
            + self.tuning.reduction_growth * logarithm(depth) * logarithm(number) / 256
            + self.tuning.reduction_per_move * number.min(MAX_COUNTED_MOVES)
            + REDUCTION_PER_FORM * pick.form
            - history * self.tuning.reduction_history_weight / 1024;
        MoveInfo { pick, number, history, base_reduction }
    }

    /// Whether a move is so unlikely to raise alpha that it need not be searched: late move
    /// pruning (LMP), futility pruning, history pruning and SEE pruning.
    #[inline(always)]
    fn can_prune_move(
        &self,
        position: &G::Position,
        query: &Query,
        known: &NodeInfo,
        info: &MoveInfo,
        alpha: i32,
        picker: &mut MovePicker<G::Set>,
    ) -> bool {
        let (candidate, depth, tuning) = (info.pick.candidate, query.depth, &self.tuning);
        let leeway = i32::from(query.is_pv());
        if G::EXPANDS && info.pick.form > depth / PLIES_PER_FORM + leeway {
            picker.skip_other_forms();
            return true;
        }
        // Against a bare king every quiet move may be the one that mates or stalemates.
        if G::has_bare_king(position) {
            return false;
        }
        let enough = tuning.late_move_base + tuning.late_move_growth * depth * depth;
        if info.number >= (enough >> (5 - i32::from(known.improving))) + leeway {
            picker.skip_quiet_moves_but_checks();
        }
        let threats = &self.frames[query.ply].threats;
        let is_check = threats.is_check(candidate);
        // Futility of bad captures.
        if picker.is_at_losing_moves()
            && !is_check
            && !known.is_forced()
            && depth <= FUTILITY_DEPTH
            && known.evaluation + tuning.bad_capture_base + tuning.bad_capture_margin * depth
                <= alpha
        {
            return true;
        }
        if candidate.is_noisy() || is_check {
            let margin =
                if is_check { tuning.check_exchange_margin } else { tuning.noisy_exchange_margin };
            let has_passed_see = picker.is_at_winning_moves() && info.pick.form == 0;
            return !has_passed_see
                && !self.game.exchange_reaches(position, candidate, margin * depth);
        }
        let reduced = (depth - info.base_reduction / PLY).clamp(0, depth);
        if !known.is_forced() && is_futile(tuning, known, reduced, alpha) {
            picker.skip_quiet_moves_but_checks();
            picker.skip_other_forms();
            return true;
        }
        let attacked = threats.attacked();
        let may_lose = G::TURNS || attacked.has(candidate.from()) || attacked.has(candidate.to());
        depth <= HISTORY_PRUNING_DEPTH && info.history < tuning.history_pruning_margin * depth
            || may_lose
                && !self.game.exchange_reaches(
                    position,
                    candidate,
                    tuning.quiet_exchange_margin * reduced * reduced,
                )
    }

    /// Principal variation search (PVS) of the position after a move: reduced, then in full, then
    /// with the whole window, each only if the one before beats alpha. `query` holds the depth that
    /// remains after the move.
    #[inline(always)]
    fn search_move(
        &mut self,
        after: &G::Position,
        query: &Query,
        known: &NodeInfo,
        info: &MoveInfo,
        best_so_far: i32,
    ) -> Searched {
        let &Query { alpha, beta, ply, .. } = query;
        let (is_first, gives_check) = (best_so_far == -INFINITE, after.as_ref().in_check);
        let mut depth = self.depth_after(after, query);
        let probe = |depth: i32, node_type| Query::reaches(-alpha, depth, ply + 1, node_type);
        let mut score = INFINITE;
        if !is_first && depth >= 2 {
            let reduction = self.reduction(query, known, info, gives_check);
            // A move that promises enough is searched one ply deeper instead.
            let deepest = depth + i32::from(self.may_extend(ply));
            let reduced = (depth - reduction / PLY).clamp(1, deepest);
            self.frames[ply].reduction = (depth - reduced).max(0);
            score = -self.search(after, probe(reduced, NodeType::Cut))?;
            self.frames[ply].reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(
                    score > best_so_far + self.tuning.deeper_margin && self.may_extend(ply),
                );
                depth -= i32::from(score < best_so_far + self.tuning.shallower_margin && ply > 0);
                if depth > reduced {
                    score = -self.search(after, probe(depth, query.node_type.reply()))?;
                }
            }
        } else if !(is_first && query.is_pv()) {
            score = -self.search(after, probe(depth, query.node_type.reply()))?;
        }
        if query.is_pv() && score > alpha {
            score = -self.search(after, Query::pv(-beta, -alpha, depth, ply + 1))?;
        }
        Ok(score)
    }

    /// Late move reductions (LMR).
    #[inline(always)]
    fn reduction(
        &self,
        query: &Query,
        known: &NodeInfo,
        info: &MoveInfo,
        gives_check: bool,
    ) -> i32 {
        let (candidate, tt_move, tuning) =
            (info.pick.candidate, known.entry.best_move, &self.tuning);
        let adjustments = [
            (!known.was_pv, tuning.reduction_off_pv),
            (query.is_pv(), -tuning.reduction_off_pv),
            (known.was_pv && known.entry.depth >= query.depth, tuning.reduction_for_deep_entry),
            (query.node_type == NodeType::Cut, tuning.reduction_at_cut_node),
            (!known.improving, tuning.reduction_not_improving),
            (self.frames[query.ply + 1].cutoffs > MANY_CUTOFFS, tuning.reduction_after_cutoffs),
            (gives_check, tuning.reduction_for_check),
            (candidate.is_noisy(), tuning.reduction_for_noisy),
            (candidate == self.frames[query.ply].killer, tuning.reduction_for_killer),
            (tt_move != Move::NONE && tt_move.is_noisy(), tuning.reduction_under_noisy_tt_move),
        ];
        let adjustment: i32 =
            adjustments.iter().map(|&(applies, by)| i32::from(applies) * by).sum();
        let deficit = if known.is_forced() { 0 } else { query.alpha - known.evaluation };
        info.base_reduction
            + adjustment
            + tuning.reduction_per_deficit * deficit.clamp(-MAX_DEFICIT, MAX_DEFICIT)
            + tuning.reduction_per_doubt * known.doubt
            - PLY / 2
    }
}
