//! How a move changes the number of moves of the opponent's king.

use arrayvec::ArrayVec;

use super::super::{Grid, Position};
use super::attacker::Attacker;
use super::flight::Flight;
use crate::board::cpu::accelerated;
use crate::board::size;
use crate::board::{Bitboard, Bits};
use crate::game::Castling;

/// A king with more steps and castling squares than this has no forecast.
const MAX_FLIGHTS: usize = 32;
/// Nor has one with more ways to castle.
const MAX_PLANS: usize = 8;

/// A castling that at most one of our pieces is in the way of.
struct Plan<B> {
    obstacle: B,
    /// Its path and its partner.
    barred: B,
    /// The numbers of the flights that must be safe, as bits.
    flights: u64,
}

pub struct King<'a, B: Bitboard> {
    grid: &'a Grid<B>,
    passed: &'a Position<B>,
    /// The steps in the order of their squares, and then the other squares of the castlings.
    flights: ArrayVec<Flight<B>, MAX_FLIGHTS>,
    steps: B,
    /// The numbers of the flights that are safe at present, as bits.
    safe: u64,
    plans: ArrayVec<Plan<B>, MAX_PLANS>,
    /// Its own pieces within a step.
    retinue: B,
    /// Its moves if we pass.
    pub count: i32,
    /// The pieces whose leaving may change them.
    pub watched: B,
    /// Where the arrival of any piece may, and where that of a rook or of a bishop.
    sensitive: B,
    straight: B,
    diagonal: B,
}

impl<'a, B: Bitboard> King<'a, B> {
    #[inline(always)]
    pub fn new(grid: &'a Grid<B>, passed: &'a Position<B>) -> Self {
        Self {
            grid,
            passed,
            flights: ArrayVec::new(),
            steps: B::EMPTY,
            safe: 0,
            plans: ArrayVec::new(),
            retinue: B::EMPTY,
            count: 0,
            watched: B::EMPTY,
            sensitive: B::EMPTY,
            straight: B::EMPTY,
            diagonal: B::EMPTY,
        }
    }

    /// Finds the flights. `None` if the king is too unusual.
    #[inline(always)]
    pub fn survey(&mut self) -> Option<()> {
        let (grid, passed, them) = (self.grid, self.passed, self.passed.state.side);
        let (king, royal) = (passed.kings[them], &grid.sides[them].movers[0]);
        if !royal.movement.is_leaper() {
            return None;
        }
        let steps = royal.movement.captures.leaps[king] & royal.destinations;
        self.retinue = steps & passed.colours[them];
        self.sensitive = self.retinue;
        self.watched = grid.pawn_attacks(self.retinue, them) & passed.colours[!them];
        let open = passed.colours[!them] | !passed.occupied;
        self.steps = steps & open;
        self.add(self.steps, passed.occupied ^ B::of(king), passed.colours[!them])?;
        self.count = size(self.safe);
        let (castler, partners) = grid.castling.castlers(passed, them);
        for partner in partners.squares() {
            let between = grid.castling.between(them, castler.lowest(), partner);
            if (between & !open).is_empty() {
                for played in grid.castling.moves(them, castler.lowest(), partner) {
                    self.add_castling(grid.castling.squares(them, played))?;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_castling(&mut self, castling: Castling) -> Option<()> {
        let (rules, passed, them) = (&self.grid.castling, self.passed, self.passed.state.side);
        let path = rules.path(them, castling);
        let obstacle = path & passed.occupied;
        if obstacle.has_several() || (obstacle & !passed.colours[!them]).any() {
            return Some(());
        }
        if castling.king != passed.kings[them] {
            return None;
        }
        let (cleared, army) = (passed.occupied ^ obstacle, passed.colours[!them] ^ obstacle);
        let crossed = rules.crossed(them, castling);
        let (stepped, mut flights) = ((crossed & self.steps).when(obstacle.is_empty()), 0);
        for step in stepped.squares() {
            flights |= 1 << ((self.steps & B::of(step).lowest_and_below()).count() - 1);
        }
        flights |= self.add(crossed ^ stepped, cleared ^ B::of(castling.king), army)?;
        let afterwards = cleared & !castling.emptied::<B>() | castling.filled();
        flights |= self.add(B::of(castling.king_to), afterwards, army)?;
        let barred = path | B::of(castling.partner);
        self.count += i32::from(obstacle.is_empty() && flights & !self.safe == 0);
        self.watched |= obstacle;
        self.sensitive |= barred;
        self.plans.try_push(Plan { obstacle, barred, flights }).ok()
    }

    /// Returns the numbers of the new flights, as bits.
    #[inline(always)]
    fn add(&mut self, squares: B, occupied: B, army: B) -> Option<u64> {
        let mut numbers = 0;
        for square in squares.squares_in_one_loop() {
            let flight = Flight::new(self.grid, self.passed, square, occupied, army);
            numbers |= 1 << self.flights.len();
            self.safe |= u64::from(flight.is_safe) << self.flights.len();
            self.watched |= flight.watched;
            self.sensitive |= flight.sparing ^ B::FULL.when(flight.is_safe);
            self.straight |= flight.straight;
            self.diagonal |= flight.diagonal;
            self.flights.try_push(flight).ok()?;
        }
        Some(numbers)
    }

    /// The sum over an attacker's moves to these targets, of which some are `checks`. A pawn's
    /// `origin` may be left empty unless it is watched.
    #[inline(always)]
    pub fn change(&self, attacker: &Attacker<B>, origin: B, targets: B, checks: B) -> i32 {
        let king = self.passed.kings[self.passed.state.side];
        let telling = self.sensitive
            | self.straight & attacker.straight
            | self.diagonal & attacker.diagonal
            | attacker.near_king[king]
            | (attacker.near_castling | checks).when(!self.plans.is_empty())
            | B::FULL.when((self.watched & origin).any());
        let telling = telling & targets;
        if telling.is_empty() { 0 } else { self.recount(attacker, origin, telling, checks) }
    }

    #[inline(never)]
    fn recount(&self, attacker: &Attacker<B>, origin: B, targets: B, checks: B) -> i32 {
        let (grid, passed, them) = (self.grid, self.passed, self.passed.state.side);
        accelerated!(grid.cpu, {
            let mut count = if attacker.is_irregular || (self.watched & origin).any() {
                self.sum(
                    origin,
                    targets,
                    checks,
                    #[inline(always)]
                    |flight, targets| flight.keep_safe(grid, passed, attacker, origin, targets),
                )
            } else {
                self.sum(
                    B::EMPTY,
                    targets,
                    checks,
                    #[inline(always)]
                    |flight, targets| flight.keep_plainly_safe(attacker, targets),
                )
            };
            for to in (targets & self.retinue).squares_in_one_loop() {
                let vacated = passed.occupied & !(origin | B::of(passed.kings[them]));
                count += i32::from(!grid.is_attacked(passed, to, !them, vacated));
            }
            count - self.count * size(targets)
        })
    }

    /// Its steps to the flights and its castlings, summed over the moves to some targets.
    #[inline(always)]
    fn sum(&self, origin: B, targets: B, checks: B, keep_safe: impl Fn(&Flight<B>, B) -> B) -> i32 {
        let mut count = 0;
        for step in &self.flights[..self.steps.count() as usize] {
            count += size(keep_safe(step, targets));
        }
        for plan in &self.plans {
            let is_clear = (plan.obstacle & !origin).is_empty();
            let mut targets = (targets & !(plan.barred | checks)).when(is_clear);
            for number in plan.flights.squares() {
                targets = keep_safe(&self.flights[number.index()], targets);
            }
            count += size(targets);
        }
        count
    }
}
