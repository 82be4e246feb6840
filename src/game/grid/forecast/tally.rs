//! Adds up the replies to our moves, a set of them at a time.

use super::super::sinks::Sink;
use super::super::{Grid, Position};
use super::attacker::Attacker;
use super::critical::CriticalSquares;
use super::hands::Hands;
use super::king::King;
use super::moves::MoveSets;
use super::officers::Officers;
use super::pawns::Pawns;
use super::trials::{Trials, Upset};
use crate::board::size;
use crate::board::{Bitboard, SquareIndex};
use crate::rules::Kind;

/// What is known of the opponent before any move.
#[derive(Clone, Copy)]
pub struct Survey<'a, 'b, B: Bitboard> {
    pub grid: &'a Grid<B>,
    /// Our pieces, by kind.
    pub attackers: &'a [Attacker<B>],
    /// The position with the side to move that replies.
    pub passed: &'a Position<B>,
    pub hands: &'a Hands<B>,
    pub critical: &'b CriticalSquares<B>,
    pub king: &'b King<'a, B>,
    pub pawns: &'b Pawns<'a, B>,
}

pub struct Tally<'a, 'b, B: Bitboard> {
    survey: Survey<'a, 'b, B>,
    officers: &'b mut Officers<'a, B>,
    trials: &'b mut Trials<'a, B>,
    /// The moves so far, those of them that were made, and those of these that upset the forecast.
    moves: i32,
    made: i32,
    upsetting: i32,
    /// What they have changed, apart from the officers' moves.
    change: i32,
}

impl<'a, 'b, B: Bitboard> Tally<'a, 'b, B> {
    #[inline(always)]
    pub fn new(
        survey: Survey<'a, 'b, B>,
        officers: &'b mut Officers<'a, B>,
        trials: &'b mut Trials<'a, B>,
    ) -> Self {
        Self { survey, officers, trials, moves: 0, made: 0, upsetting: 0, change: 0 }
    }

    #[inline(always)]
    pub fn count(mut self, moves: &mut MoveSets<'_, B>) -> u64 {
        let Survey { grid, passed, hands, king, pawns, .. } = self.survey;
        for from in moves.origins.squares_in_one_loop() {
            let (kind, targets) = (passed.kind_on(from), moves.targets[from]);
            moves.targets[from] = self.add_piece(kind, B::of(from), targets);
        }
        for &(kind, targets) in &hands.ours {
            self.add_piece(kind, B::EMPTY, targets);
        }
        for index in 0..moves.pawns.len() {
            let (step, targets) = moves.pawns[index];
            let foreseen = self.add_pawns(step, targets);
            for to in (foreseen & self.officers.watched.shifted(step)).squares_in_one_loop() {
                moves.piece(to.offset(-step), B::of(to));
            }
        }

        let left_out = self.trials.left_out;
        let usual = self.officers.count + pawns.count() + hands.drops_onto(!passed.occupied);
        let unusual = if left_out.any() { grid.count_followers(passed, left_out) } else { 0 };
        let unchanged = self.moves * king.count
            + (self.moves - self.upsetting) * usual
            + (self.moves - self.made) * unusual as i32;
        (unchanged + self.change + self.officers.total_change(moves) + self.trials.replies) as u64
    }

    /// `origin` is empty for a drop. Returns the targets for which the forecast holds.
    #[inline(always)]
    fn add_piece(&mut self, kind: Kind, origin: B, targets: B) -> B {
        let Survey { grid, attackers, passed, hands, king, pawns, critical } = self.survey;
        let attacker = &attackers[kind.index()];
        let critical = critical.among(grid, passed, attacker, origin, targets);
        let (foreseen, checks) = self.add_arrivals(kind, targets, critical, |_| origin);
        self.change += king.change(attacker, origin, targets, checks)
            + pawns.change_on_leaving(origin, foreseen);
        self.change += hands.change(origin, size(foreseen), foreseen & !passed.occupied);
        foreseen
    }

    /// Likewise for pawns that each come from `step` bits before their target.
    #[inline(always)]
    fn add_pawns(&mut self, step: i32, targets: B) -> B {
        let Survey { grid, attackers, passed, hands, king, pawns, critical } = self.survey;
        let us = !passed.state.side;
        let pawn = &attackers[Kind::PAWN.index()];
        let origin = |to: SquareIndex| B::of(to.offset(-step));
        let mut critical = critical.among(grid, passed, pawn, B::EMPTY, targets)
            | critical.origins.shifted(step) & targets;
        if step == 2 * grid.pawn_steps.shift(us, 0) {
            critical |= grid.advance(pawns.attacked(), us, 0) & targets;
        }
        let (foreseen, checks) = self.add_arrivals(Kind::PAWN, targets, critical, origin);
        let (watched, origins) = (king.watched.shifted(step), foreseen.shifted(-step));
        self.change += king.change(pawn, B::EMPTY, targets & !watched, checks)
            + pawns.change_on_pawns_leaving(step, origins);
        for to in (targets & watched).squares_in_one_loop() {
            self.change += king.change(pawn, origin(to), B::of(to), checks);
        }
        self.change += hands.change(origins, 1, foreseen & !passed.occupied);
        foreseen
    }

    /// Makes the critical moves, and counts all as if their origins stayed occupied. Returns the
    /// targets for which the forecast holds, and those that give check.
    #[inline(always)]
    fn add_arrivals(
        &mut self,
        kind: Kind,
        targets: B,
        critical: B,
        origin: impl Fn(SquareIndex) -> B,
    ) -> (B, B) {
        let (mut foreseen, mut checks) = (targets, B::EMPTY);
        for to in critical.squares_in_one_loop() {
            let upset = self.trials.make(self.officers, kind, origin(to), to);
            foreseen ^= B::of(to).when(upset.is_some());
            checks |= B::of(to).when(upset == Some(Upset::Check));
            self.made += 1;
            self.upsetting += i32::from(upset.is_some());
        }
        self.moves += size(targets);
        self.officers.expect(foreseen);
        self.change += self.survey.pawns.change_on_arrival(foreseen);
        (foreseen, checks)
    }
}
