//! What the search guesses moves by: exchanges (SEE), blasts and threats.

use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::threats::{CLASSES, class};
use crate::game::{Move, MoveType, Ruleset, Threats};
use crate::rules::{Fate, Kind};

/// What a piece is worth if the game is lost with it.
const DECISIVE: i32 = 10_000;

impl Fairy {
    /// Whether pieces are a burden, or captures forced, so that exchanges tell nothing.
    #[inline(always)]
    pub fn defies_exchanges(&self) -> bool {
        let rules = &self.definition;
        rules.moves.must_capture || rules.goals.extinction.fate == Some(Fate::Win)
    }

    #[inline(always)]
    fn cost(&self, position: &Position, square: SquareIndex) -> i32 {
        if position.vital.has(square) { DECISIVE } else { self.value(position.kind_on(square)) }
    }

    /// What one side gains if these squares are cleared.
    #[inline(always)]
    pub fn balance(&self, position: &Position, side: Colour, cleared: u128) -> i32 {
        let total = |colour: Colour| -> i32 {
            (cleared & position.colours[colour]).squares().map(|at| self.cost(position, at)).sum()
        };
        total(!side) - total(side)
    }

    #[inline(always)]
    pub(super) fn booty(&self, position: &Position, capture: Move) -> i32 {
        if self.defies_exchanges() || self.nears_goal(position, capture) {
            return DECISIVE;
        }
        let victim = Self::victim_square(position, capture);
        let mut cleared = u128::of(victim).when(capture.is_capture());
        if self.definition.moves.explodes && capture.is_capture() {
            let blast = self.blast(position, capture);
            let capturer = u128::of(capture.from());
            cleared |= blast & !capturer | capturer.when(blast.has(capture.to()));
        }
        self.balance(position, position.state.side, cleared)
    }

    /// Whether a move enters a goal square, or gives a check that is counted.
    #[inline(always)]
    fn nears_goal(&self, position: &Position, played: Move) -> bool {
        let (us, to, kind) = (position.state.side, played.to(), played.becomes());
        let side = &self.sides[us];
        side.flag_region.has(to) && side.flag_kinds.has(kind)
            || self.definition.goals.counts_checks && {
                let attacks = self.mover(us, kind).attacks(&self.sliders, to, position.occupied);
                (attacks & position.pieces(!us, Kind::KING)).any()
            }
    }

    #[inline(always)]
    pub(super) fn exchange(&self, position: &Position, played: Move, threshold: i32) -> bool {
        if played.is_castling() || played.is_pass() {
            return threshold <= 0;
        }
        let promotion = self.value(played.becomes()) - self.value(played.mover());
        let gain = self.booty(position, played) + promotion - threshold;
        if !(0..=DECISIVE / 2).contains(&gain) {
            return gain >= 0;
        }
        let (us, from, to) = (position.state.side, played.from(), played.to());
        let victim = Self::victim_square(position, played);
        let mut occupied = position.occupied & !u128::of(from) & !u128::of(victim);
        let is_vital = played.move_type() != MoveType::Drop && position.vital.has(from);
        let stake = if is_vital { DECISIVE } else { self.value(played.becomes()) };
        if self.definition.moves.explodes {
            return played.is_capture()
                || self.survives_blast(position, to, occupied, gain - stake);
        }
        // What the side that just captured has to spare if its piece is taken in turn.
        let (mut spare, mut winner) = (gain - stake, us);
        while spare < 0 {
            let attackers = self.attackers(position, to, !winner, occupied).squares();
            let Some(cheapest) = attackers.min_by_key(|&at| self.cost(position, at)) else { break };
            occupied ^= u128::of(cheapest);
            winner = !winner;
            spare = -spare - 1 - self.cost(position, cheapest);
        }
        winner == us
    }

    /// Whether something is left of `spare` whichever piece blows up the one that enters `to`.
    #[inline(always)]
    fn survives_blast(
        &self,
        position: &Position,
        to: SquareIndex,
        occupied: u128,
        spare: i32,
    ) -> bool {
        let (us, bystanders) = (position.state.side, self.bystanders(position, to) & occupied);
        let mut attackers = self.attackers(position, to, !us, occupied).squares();
        attackers.all(|from| spare + self.balance(position, us, bystanders | u128::of(from)) >= 0)
    }

    #[inline(always)]
    pub(super) fn fill_threats(&self, position: &Position, threats: &mut Threats) {
        let (us, occupied) = (position.state.side, position.occupied);
        let (pawns, [left, right]) = self.pawn_attacks(position, !us);
        let mut by_class = [0; CLASSES];
        by_class[0] = left | right;
        for from in (position.colours[!us] & !pawns).squares() {
            let attacks =
                self.mover(!us, position.kind_on(from)).attacks(&self.sliders, from, occupied);
            by_class[class(self.cost(position, from))] |= attacks;
        }
        // Where captures are compulsory, offering one forces the reply as a check does.
        let offers = by_class.iter().fold(0, |all, attacks| all | attacks);
        let offers = offers.when(self.definition.moves.must_capture);
        threats.set_attacks(if self.defies_exchanges() { [0; CLASSES] } else { by_class });

        let side = &self.sides[us];
        let prey = (position.vital & position.colours[!us]).squares().next();
        let prey = prey.map(|square| (square, self.lines(square, occupied)));
        // Where sliders run, nearly every square is a doorstep, and no move would be pruned.
        let are_few = 3 * side.doorsteps.count() <= self.board.count();
        let goal_squares = side.flag_region | side.doorsteps.when(are_few);
        for mover in &side.movers {
            let checks = prey.map_or(0, |(at, lines)| self.sources(mover, at, lines, occupied));
            let goals = goal_squares.when(side.flag_kinds.has(mover.kind));
            threats.set_checks(mover.kind, checks | goals | offers);
        }
    }
}
