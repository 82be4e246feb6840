//! Counting the replies to a move without making it: perft's shortcut.
//!
//! The opponent's slides are counted once, as if we passed. The six rays from a cell then tell
//! what a ship there changes: which of their slides it cuts short, which cells it denies their
//! Station, and whether it checks or pins. All orientations of a slide are counted at once, since
//! equally many of them face each way. Only a move that uncovers a check or ends on the line of a
//! pin is made.

use super::Position;
use super::movegen::{axis, leap};
use super::ships::{self, Ship, ship};
use crate::board::hex::{self, Direction, for_each_direction};
use crate::board::{Bits, SquareIndex, size};
use crate::game::{Move, MoveList, Stage};

type PerDirection<T> = [T; 6];

/// What decides the number of replies, with no check given and the pins as they are.
#[derive(Clone, Copy)]
struct Outlook {
    occupied: u64,
    /// Where their ships may end a slide in each direction.
    open: PerDirection<u64>,
    /// The cells that our ships attack in each direction. No two ships share one.
    attacked: PerDirection<u64>,
    /// The moves of their ships.
    slides: i32,
}

/// What a piece on one cell would meet.
struct Crossing {
    rays: PerDirection<u64>,
    /// The orientations of their ship that arrives in each direction, or 0.
    arriving: PerDirection<i32>,
}

impl Crossing {
    /// Their moves that end on the cell, if nothing there faces them.
    #[inline(always)]
    fn arrivals(&self) -> i32 {
        self.arriving.iter().sum()
    }

    /// Their moves that go beyond the cell, if it is empty.
    #[inline(always)]
    fn beyond(&self, outlook: &Outlook) -> i32 {
        let mut beyond = 0;
        for (index, ray) in self.rays.into_iter().enumerate() {
            beyond += self.arriving[index] * size(ray & outlook.open[index]);
        }
        beyond
    }

    /// Those of the arrivals that this ship's marks keep off.
    #[inline(always)]
    fn shielded(&self, standing: &Ship) -> i32 {
        let mut shielded = 0;
        for_each_direction!(direction => {
            let faces = standing.mark_masks[direction.opposite().index()] as i32;
            shielded += self.arriving[direction.index()] & faces;
        });
        shielded
    }
}

/// The lines from their Station, which change only when a piece leaves one.
#[derive(Clone, Copy)]
struct Lines {
    /// As far as the first piece: where a ship could check.
    checking: u64,
    /// Onwards from such a piece of theirs to the next: where a ship could pin.
    pinning: u64,
    /// Those of the present pins.
    pins: u64,
}

impl Lines {
    #[inline(always)]
    fn new(passed: &Position) -> Self {
        let (them, station) = (passed.state.side, passed.stations[passed.state.side]);
        let (theirs, occupied) = (passed.colours[them], passed.occupied());
        let mut lines = Self { checking: 0, pinning: 0, pins: 0 };
        for_each_direction!(direction => {
            let near = hex::slide(station, direction, occupied);
            let line = hex::slide(station, direction, occupied ^ near & theirs);
            lines.checking |= near;
            lines.pinning |= line ^ near;
            lines.pins |= line.when((near & passed.pinned).any());
        });
        lines
    }
}

/// What no move changes unless it uncovers a pin or ends one.
struct Forecast<'a> {
    passed: &'a Position,
    /// Their ships that may slide in each direction.
    free: PerDirection<u64>,
    /// Of each of their ships. The last cell is beyond the board, and has none.
    orientations: [u8; 64],
}

impl<'a> Forecast<'a> {
    /// `passed` has the side to move that replies, and no check.
    #[inline(always)]
    fn new(passed: &'a Position) -> Self {
        let (theirs, station) =
            (passed.colours[passed.state.side], passed.stations[passed.state.side]);
        let mut it = Self { passed, free: [0; 6], orientations: [0; 64] };
        for cell in theirs.squares() {
            it.orientations[cell.index() % 64] = ship(passed.kind_on(cell)).orientations;
        }
        for_each_direction!(direction => {
            let free = theirs & !passed.pinned | passed.pinned & axis(station, direction);
            it.free[direction.index()] = free & passed.marked(direction);
        });
        it
    }

    #[inline(always)]
    fn outlook(&self) -> Outlook {
        let passed = self.passed;
        let (occupied, ours) = (passed.occupied(), passed.colours[!passed.state.side]);
        let mut outlook = Outlook { occupied, open: [0; 6], attacked: [0; 6], slides: 0 };
        for_each_direction!(direction => {
            let open = !occupied | ours & !passed.marked(direction.opposite());
            outlook.open[direction.index()] = open;
            for from in self.free[direction.index()].squares() {
                let targets = hex::slide(from, direction, occupied) & open;
                outlook.slides += size(targets) * self.orientations(from);
            }
            for from in (ours & passed.marked(direction)).squares() {
                outlook.attacked[direction.index()] |= hex::slide(from, direction, occupied);
            }
        });
        outlook
    }

    #[inline(always)]
    fn orientations(&self, cell: SquareIndex) -> i32 {
        self.orientations[cell.index() % 64].into()
    }

    #[inline(always)]
    fn crossing(&self, outlook: &Outlook, cell: SquareIndex) -> Crossing {
        let mut crossing = Crossing { rays: [0; 6], arriving: [0; 6] };
        for_each_direction!(direction => {
            crossing.rays[direction.index()] = hex::slide(cell, direction, outlook.occupied);
        });
        for_each_direction!(direction => {
            let index = direction.index();
            let behind = crossing.rays[direction.opposite().index()] & self.free[index] | 1 << 63;
            crossing.arriving[index] = self.orientations(behind.lowest());
        });
        crossing
    }

    /// The outlook with one of our pieces off the board.
    #[inline(always)]
    fn without(&self, outlook: &Outlook, from: SquareIndex) -> Outlook {
        let (crossing, mover) = (self.crossing(outlook, from), ship(self.passed.kind_on(from)));
        let mut lifted = *outlook;
        lifted.occupied ^= u64::of(from);
        lifted.slides += crossing.beyond(outlook) + crossing.shielded(mover);
        for (index, ray) in crossing.rays.into_iter().enumerate() {
            let attacked = outlook.attacked[index];
            lifted.open[index] |= u64::of(from);
            lifted.attacked[index] = attacked & !ray | ray.when(attacked.has(from));
        }
        lifted
    }

    /// The replies to a slide, in all its orientations.
    #[inline(always)]
    fn replies(&self, lifted: &Outlook, lines: Lines, mover: &Ship, to: SquareIndex) -> i32 {
        let (passed, them) = (self.passed, self.passed.state.side);
        let crossing = self.crossing(lifted, to);
        let (arrivals, mut slides) = (crossing.arrivals(), lifted.slides);
        if lifted.occupied.has(to) {
            // Nothing went beyond the victim. Its own moves go, and its defenders gain one each.
            slides += arrivals - self.slides_of(lifted, to, crossing.rays);
        } else {
            slides -= crossing.beyond(lifted);
        }
        let mut attacked =
            hex::neighbours(if mover.is_station() { to } else { passed.stations[!them] });
        let mut rays = 0;
        for (index, ray) in crossing.rays.into_iter().enumerate() {
            attacked |= lifted.attacked[index] & !ray;
            rays |= ray;
        }
        let station = passed.stations[them];
        let may_leap = passed.kind_on(station) == ships::STATION_WITH_LEAP;
        let steps = hex::neighbours(station) & !(passed.colours[them] & !u64::of(to));
        let leaps = (hex::ALL & !(lifted.occupied | u64::of(to))).when(may_leap);
        let flights = (steps | leaps) & !attacked;

        // What the marks take away, each in the orientations that have it.
        let mut denied = arrivals + size(flights & rays);
        if lines.checking.has(to) {
            let aim = Self::towards(to, station);
            let behind = hex::slide(station, aim, lifted.occupied);
            let answers = arrivals + self.interpositions(lifted, to, aim);
            denied += slides - answers + size(flights & behind);
        } else if lines.pinning.has(to) {
            let aim = Self::towards(to, station);
            denied += self.slides_off_line(lifted, to, aim);
        }
        i32::from(mover.orientations) * (slides + size(flights))
            - i32::from(mover.orientations_facing) * denied
    }

    /// The cells must share a line.
    #[inline(always)]
    fn towards(from: SquareIndex, to: SquareIndex) -> Direction {
        let mut index = 0;
        for_each_direction!(direction => {
            index += direction.index() * usize::from(hex::ray(from, direction).has(to));
        });
        Direction::ALL[index % 6]
    }

    /// The moves of their ship along these rays from its cell.
    #[inline(always)]
    fn slides_of(&self, outlook: &Outlook, cell: SquareIndex, rays: PerDirection<u64>) -> i32 {
        let mut targets = 0;
        for (index, ray) in rays.into_iter().enumerate() {
            targets |= (ray & outlook.open[index]).when(self.free[index].has(cell));
        }
        size(targets) * self.orientations(cell)
    }

    /// Their moves to the cells between a checker and the Station.
    #[inline(always)]
    fn interpositions(&self, outlook: &Outlook, checker: SquareIndex, aim: Direction) -> i32 {
        let mut count = 0;
        for cell in (hex::slide(checker, aim, outlook.occupied) & !outlook.occupied).squares() {
            let crossing = self.crossing(outlook, cell);
            count += crossing.arrivals() - crossing.arriving[aim.index()];
        }
        count
    }

    /// The moves that a new pin takes from the ship in front of the pinner.
    #[inline(always)]
    fn slides_off_line(&self, outlook: &Outlook, pinner: SquareIndex, aim: Direction) -> i32 {
        let pinned = (hex::slide(pinner, aim, outlook.occupied) & outlook.occupied).lowest();
        let line = axis(pinned, aim);
        let rays = self.crossing(outlook, pinned).rays.map(|ray| ray & !line);
        self.slides_of(outlook, pinned, rays)
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn forecast(&self, unforeseen: &mut MoveList) -> u64 {
        let (mut targets, mut movers, mut leaps) = ([0; 64], 0, 0);
        self.for_each_slide(
            Stage::All,
            u64::FULL,
            #[inline(always)]
            |from, reached, are_leaps| {
                targets[from.index() % 64] |= reached;
                movers |= u64::of(from).when(reached.any());
                leaps |= reached.when(are_leaps);
            },
        );
        let mut passed = *self;
        passed.hand_over(false);
        let usual = Forecast::new(&passed);
        let (outlook, usual_lines, mut replies) = (usual.outlook(), Lines::new(&passed), 0);
        for from in movers.squares() {
            let (kind, targets) = (self.kind_on(from), targets[from.index() % 64]);
            let (mut forecast, mut lines, mut critical) = (&usual, usual_lines, usual_lines.pins);
            let mut lifted = usual.without(&outlook, from);
            let (vacated, fresh);
            if (lines.checking | lines.pinning).has(from) {
                vacated = passed.without(from);
                lines = Lines::new(&vacated);
                critical = lines.pins | u64::FULL.when(vacated.state.in_check);
                if vacated.pinned != passed.pinned {
                    fresh = Forecast::new(&vacated);
                    (forecast, lifted) = (&fresh, fresh.outlook());
                }
            }
            for to in (targets & !critical).squares() {
                replies += forecast.replies(&lifted, lines, ship(kind), to);
            }
            for to in (targets & critical).squares() {
                if ship(kind).is_station() && leaps.has(to) {
                    unforeseen.push(leap(from, to));
                } else {
                    let slide = Move::new(from, to, kind, self.kind_on(to));
                    ship(kind).turns().for_each(|turned| unforeseen.push(slide.becoming(turned)));
                }
            }
        }
        replies as u64
    }
}
