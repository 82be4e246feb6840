//! How a move changes the number of moves of the opponent's pieces other than king and pawns.

use arrayvec::ArrayVec;

use super::super::tables::Mover;
use super::super::{Grid, Position};
use super::critical::CriticalSquares;
use super::moves::MoveSets;
use super::tables::ForecastTables;
use crate::board::size;
use crate::board::{Bitboard, PerSquare, SquareIndex};
use crate::rules::Kind;

/// A piece moves in three ways at most: as a rook, as a bishop, and otherwise.
const MAX_WAYS: usize = 3 * SquareIndex::COUNT;

/// A part of a piece's move.
#[derive(Clone, Copy)]
enum Way<'a, B: Bitboard> {
    Straight,
    Diagonal,
    Leaps(&'a PerSquare<B>),
    /// All but the rook's and the bishop's part.
    Irregular(&'a Mover<B>),
    /// The whole move of a piece that does not move as it captures, or may not go everywhere.
    Peculiar(&'a Mover<B>),
}

/// What one way of moving comes to on one occupancy.
#[derive(Clone, Copy)]
struct View<B> {
    /// The occupied squares that it attacks and the empty ones that it can move to.
    reach: B,
    /// The squares whose filling or emptying could change its moves.
    watched: B,
    count: i32,
}

#[derive(Clone, Copy)]
struct Part<'a, B: Bitboard> {
    from: SquareIndex,
    way: Way<'a, B>,
    view: View<B>,
}

pub struct Officers<'a, B: Bitboard> {
    grid: &'a Grid<B>,
    tables: &'a ForecastTables<B>,
    passed: &'a Position<B>,
    parts: ArrayVec<Part<'a, B>, MAX_WAYS>,
    /// All but their own pieces and the walls.
    open: B,
    /// The parts' moves.
    pub count: i32,
    /// All that the parts watch.
    pub watched: B,
    /// The squares on which an arrival can change anything.
    sensitive: B,
    /// Those of them that some move goes to, and how many go to each.
    expected: B,
    arrivals: PerSquare<B, u8>,
}

impl<'a, B: Bitboard> Officers<'a, B> {
    #[inline(always)]
    pub fn new(grid: &'a Grid<B>, tables: &'a ForecastTables<B>, passed: &'a Position<B>) -> Self {
        Self {
            grid,
            tables,
            passed,
            parts: ArrayVec::new(),
            open: grid.layout.all & !passed.occupied | passed.colours[!passed.state.side],
            count: 0,
            watched: B::EMPTY,
            sensitive: passed.colours[passed.state.side],
            expected: B::EMPTY,
            arrivals: PerSquare::default(),
        }
    }

    /// Finds the parts. Moves that touch a pinned piece become critical.
    #[inline(always)]
    pub fn survey(&mut self, critical: &mut CriticalSquares<B>) {
        let (passed, them) = (self.passed, self.passed.state.side);
        let side = &self.grid.sides[them];
        let mut plain = passed.colours[them] & !passed.all(Kind::PAWN) & !passed.all(Kind::KING);
        for mover in side.peculiar.iter().filter_map(|&kind| side.mover(kind)) {
            self.add(plain & passed.all(mover.kind), Way::Peculiar(mover), critical);
            plain &= !passed.all(mover.kind);
        }
        self.add(plain & passed.straight, Way::Straight, critical);
        self.add(plain & passed.diagonal, Way::Diagonal, critical);
        self.add(plain & passed.leaping, Way::Leaps(&side.common_leaps), critical);
        for (kind, leaps) in &side.plain_leapers {
            self.add(plain & passed.all(*kind), Way::Leaps(leaps), critical);
        }
        for mover in side.plain_irregulars.iter().filter_map(|&kind| side.mover(kind)) {
            self.add(plain & passed.all(mover.kind), Way::Irregular(mover), critical);
        }
        self.sensitive |= self.watched;
    }

    #[inline(always)]
    fn add(&mut self, pieces: B, way: Way<'a, B>, critical: &mut CriticalSquares<B>) {
        for from in pieces.squares() {
            let view = self.view(from, way, self.passed.occupied);
            if self.passed.pinned.has(from) {
                // What changes the pin is critical already, and only that can free the piece.
                let may_move = self.grid.keep_safe(self.passed, from, self.span(from, way)).any();
                critical.guard(B::of(from) | view.watched.when(may_move));
                critical.destinations |= (view.reach & !self.open).when(may_move);
            } else {
                self.count += view.count;
                self.watched |= view.watched;
                self.parts.push(Part { from, way, view });
            }
        }
    }

    /// Holds all that this way of moving could reach on any occupancy.
    #[inline(always)]
    fn span(&self, from: SquareIndex, way: Way<'a, B>) -> B {
        match way {
            Way::Straight => self.grid.sliders.straight[from],
            Way::Diagonal => self.grid.sliders.diagonal[from],
            Way::Leaps(leaps) => leaps[from],
            Way::Irregular(_) | Way::Peculiar(_) => B::FULL,
        }
    }

    #[inline(always)]
    fn view(&self, from: SquareIndex, way: Way<'a, B>, occupied: B) -> View<B> {
        let sliders = &self.grid.sliders;
        let (reach, watched) = match way {
            Way::Straight => {
                let reach = sliders.rook(from, occupied);
                (reach, reach)
            }
            Way::Diagonal => {
                let reach = sliders.bishop(from, occupied);
                (reach, reach)
            }
            Way::Leaps(leaps) => (leaps[from], B::EMPTY),
            Way::Irregular(mover) => {
                let captures = &mover.movement.captures;
                let reach = captures.leaps[from] | captures.irregular_targets(from, occupied);
                (reach, captures.watched(from, reach))
            }
            Way::Peculiar(mover) => self.grid.peculiar_view(mover, from, occupied),
        };
        View { reach, watched, count: size(reach & self.open) }
    }

    /// Notes a move to each of these squares, for `total_change`.
    #[inline(always)]
    pub fn expect(&mut self, targets: B) {
        self.expected |= targets;
        for to in (targets & self.sensitive).squares() {
            self.arrivals[to] += 1;
        }
    }

    /// The sum over all the expected moves. Those from the watched squares must be in `moves`.
    #[inline(always)]
    pub fn total_change(&self, moves: &MoveSets<'_, B>) -> i32 {
        let mut change = 0;
        for part in &self.parts {
            let moves_to = |to: SquareIndex| self.arrivals[to].into();
            change += self.change(part, self.passed.occupied, self.expected, moves_to);
            for from in (part.view.watched & moves.origins).squares_in_one_loop() {
                change += self.change_on_leaving(part, from, moves.targets[from]);
            }
        }
        change
    }

    /// What the emptying of an origin adds to the `change` by the moves from there.
    #[inline(always)]
    fn change_on_leaving(&self, part: &Part<'a, B>, from: SquareIndex, targets: B) -> i32 {
        let (occupied, emptied) = (self.passed.occupied, self.passed.occupied ^ B::of(from));
        let after = self.view(part.from, part.way, emptied);
        let gain = after.count - part.view.count;
        if matches!(part.way, Way::Straight | Way::Diagonal) {
            // Only the newly opened part of one line is in question.
            let before = self.grid.sliders.between(part.from, from) | B::of(part.from);
            let opened = after.reach ^ part.view.reach;
            let view = View { reach: opened, watched: opened, count: gain };
            return gain * size(targets & !before)
                + self.change(&Part { view, ..*part }, emptied, targets & opened, |_| 1);
        }
        gain * size(targets) + self.change(&Part { view: after, ..*part }, emptied, targets, |_| 1)
            - self.change(part, occupied, targets, |_| 1)
    }

    /// The moves of the parts in a position that differs on the `changed` squares, and may be check.
    /// The `skipped` pieces must include the pinned ones.
    #[inline(always)]
    pub fn recount(&self, after: &Position<B>, changed: B, skipped: B) -> i32 {
        let movers = after.colours[after.state.side] & !skipped;
        let (allowed, mut count) = ((self.open | changed) & after.check_mask, 0);
        for part in &self.parts {
            let mut reach = part.view.reach;
            if (part.view.watched & changed).any() {
                reach = self.view(part.from, part.way, after.occupied).reach;
            }
            count += size((reach & allowed).when(movers.has(part.from)));
        }
        count
    }

    /// A piece that arrives may take this one, take one that it defends, or get in its way.
    #[inline(always)]
    fn change(
        &self,
        part: &Part<'a, B>,
        occupied: B,
        targets: B,
        moves_to: impl Fn(SquareIndex) -> i32,
    ) -> i32 {
        let Part { from, way, view } = *part;
        let mut change = -view.count * moves_to(from) * i32::from(targets.has(from));
        for to in (targets & view.reach & !self.open).squares() {
            change += moves_to(to);
        }
        let blocks = (targets & view.watched & !occupied).squares();
        if matches!(way, Way::Straight | Way::Diagonal) {
            for to in blocks {
                let shadow = self.tables.beyond(from, to);
                change -= moves_to(to) * size(view.reach & self.open & shadow);
            }
        } else {
            for to in blocks {
                let count = self.view(from, way, occupied | B::of(to)).count;
                change += moves_to(to) * (count - view.count);
            }
        }
        change
    }
}

impl<B: Bitboard> Grid<B> {
    /// What such a piece reaches, and what it watches.
    #[inline(never)]
    fn peculiar_view(&self, mover: &Mover<B>, from: SquareIndex, occupied: B) -> (B, B) {
        crate::board::cpu::accelerated!(self.cpu, {
            let captures = &mover.movement.captures;
            let attacks = captures.targets(&self.sliders, from, occupied);
            let (mut steps, mut watched) = (attacks, attacks | captures.watched(from, attacks));
            if let Some(quiet) = &mover.movement.quiet {
                steps = quiet.targets(&self.sliders, from, occupied);
                watched |= steps | quiet.watched(from, steps);
            }
            ((attacks & occupied | steps & !occupied) & mover.destinations, watched)
        })
    }
}
