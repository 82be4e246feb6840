//! The motifs of Stations. Stored networks have a row for each, so none may change its meaning.

use crate::board::{Bits, Colour, PerColour, SquareIndex, hex};
use crate::eval::nnue::motif::{Motif, Theme, count};
use crate::game::stations::Position;
use crate::game::stations::ships::{self, ship};

/// The first class is the Station, and the others are ships in order of value.
const CLASSES: usize = ships::CLASSES.len();
const SHIPS: usize = CLASSES - 1;

/// A ship that an enemy aims at, or that is near the enemy Station: its class, how near it is, its
/// safe moves, whether it is aimed at, and whether its own Station sees it from afar or from the
/// next cell. The other ships would cost more time than they tell.
const POST: Theme<5> = Theme::new(0, [SHIPS, 3, 3, 2, 3]);
/// A ship that can be captured: its class, that of the cheapest attacker, its defenders, whether its
/// Station sees it, and whether two enemies aim at it.
const THREAT: Theme<5> = Theme::new(POST.end(), [SHIPS, CLASSES, 3, 2, 2]);
/// The only piece between the Station and a check: its class, and whether it is a friend.
const SCREEN: Theme<2> = Theme::new(THREAT.end(), [CLASSES, 2]);
/// A class of enemy ships that can give a safe check: which, whether from afar, from the next cell
/// or both, the Station's flight cells, and whether it can leap.
const CHECKER: Theme<4> = Theme::new(SCREEN.end(), [SHIPS, 3, 4, 2]);
/// The Station: the safe checks from afar and from the next cell, its flight cells, and its leap.
const CHECKS: Theme<4> = Theme::new(CHECKER.end(), [5, 3, 3, 2]);
/// The Station: its flight cells, the attacked cells beside it, and its leap.
const FLIGHTS: Theme<3> = Theme::new(CHECKS.end(), [5, 5, 2]);
/// The cells beside the Station: the sum of the classes that attack them, and how many of the
/// attacked ones no ship defends.
const SIEGE: Theme<2> = Theme::new(FLIGHTS.end(), [16, 4]);

pub const COUNT: usize = SIEGE.end();

// A ship has at most a post and a threat. A Station has a screen in each direction, a checker of each
// class, and the last three themes.
const _: () = assert!(
    2 * (hex::CELLS - 2) + 2 * (hex::Direction::ALL.len() + SHIPS + 3) <= Motif::MOST_AT_ONCE
);

/// What one side's ships aim at, and what its Station sees.
#[derive(Default)]
struct Reach {
    once: u64,
    twice: u64,
    by_class: [u64; CLASSES],
    /// The part of `by_class` that no mark faces back from.
    unfaced: [u64; CLASSES],
    any_unfaced: u64,
    beside_station: u64,
    station_lines: u64,
    screens: u64,
}

struct Scene<'a> {
    position: &'a Position,
    reach: PerColour<Reach>,
    /// The lines of the ship on each cell.
    lines: [u64; 64],
}

#[inline(always)]
pub fn for_each(position: &Position, mut visit: impl FnMut(Motif)) {
    let mut scene = Scene { position, reach: PerColour::default(), lines: [0; 64] };
    for side in Colour::BOTH {
        scene.trace_ships(side);
        scene.trace_station(side);
    }
    for side in Colour::BOTH {
        scene.visit_ships(side, &mut visit);
        scene.visit_station(side, &mut visit);
    }
}

impl Scene<'_> {
    #[inline(always)]
    fn ships(&self, side: Colour) -> u64 {
        self.position.colours[side] ^ u64::of(self.position.stations[side])
    }

    #[inline(always)]
    fn class(&self, cell: SquareIndex) -> usize {
        ship(self.position.kind_on(cell)).class.into()
    }

    #[inline(always)]
    fn trace_ships(&mut self, side: Colour) {
        let (position, occupied) = (self.position, self.position.occupied());
        for from in self.ships(side).squares() {
            let (marks, class) = (&ship(position.kind_on(from)).mark_masks, self.class(from));
            let (mut lines, mut unfaced) = (0, 0);
            hex::for_each_direction!(direction => {
                let line = hex::slide(from, direction, occupied) & marks[direction.index()];
                lines |= line;
                unfaced |= line & !position.marked(direction.opposite());
            });
            let reach = &mut self.reach[side];
            (reach.twice, reach.once) = (reach.twice | reach.once & lines, reach.once | lines);
            reach.by_class[class] |= lines;
            reach.unfaced[class] |= unfaced;
            reach.any_unfaced |= unfaced;
            self.lines[from.index() % 64] = lines;
        }
    }

    #[inline(always)]
    fn trace_station(&mut self, side: Colour) {
        let (position, occupied) = (self.position, self.position.occupied());
        let (station, reach) = (position.stations[side], &mut self.reach[side]);
        reach.beside_station = hex::neighbours(station);
        hex::for_each_direction!(direction => {
            let line = hex::slide(station, direction, occupied);
            let beyond = hex::slide(station, direction, occupied & !line) & !line;
            let aimed = beyond & position.colours[!side] & position.marked(direction.opposite());
            reach.station_lines |= line;
            reach.screens |= (line & occupied).when(aimed.any());
        });
    }

    #[inline(always)]
    fn visit_ships(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let (own, enemy, ships) = (&self.reach[side], &self.reach[!side], self.ships(side));
        // A ship that arrives can turn to face any single attacker.
        let safe = !self.position.occupied() & !enemy.twice;
        let front = hex::within_two(self.position.stations[!side]);
        for cell in (ships & (enemy.once | front)).squares() {
            let is_in = |cells: u64| usize::from(cells.has(cell));
            let nearness = is_in(front) + is_in(enemy.beside_station);
            let moves = self.lines[cell.index() % 64] & safe;
            let moves = usize::from(moves.any()) + usize::from(moves.has_several());
            let shelter = is_in(own.station_lines) + is_in(own.beside_station);
            let counts = [self.class(cell) - 1, nearness, moves, is_in(enemy.once), shelter];
            visit(POST.motif(side, counts));
        }
        let defended = own.once | own.beside_station;
        for cell in (ships & (enemy.any_unfaced | enemy.beside_station & !defended)).squares() {
            let is_in = |cells: u64| usize::from(cells.has(cell));
            let attacker = enemy.unfaced.iter().position(|it| it.has(cell)).unwrap_or(0);
            let defenders = is_in(own.once) + is_in(own.twice) + is_in(own.beside_station);
            let (is_seen, is_outgunned) = (is_in(own.station_lines), is_in(enemy.twice));
            let counts = [self.class(cell) - 1, attacker, defenders, is_seen, is_outgunned];
            visit(THREAT.motif(side, counts));
        }
    }

    #[inline(always)]
    fn visit_station(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let (position, own, enemy) = (self.position, &self.reach[side], &self.reach[!side]);
        let (friends, empty) = (position.colours[side], !position.occupied());
        for cell in own.screens.squares() {
            visit(SCREEN.motif(side, [self.class(cell), friends.has(cell).into()]));
        }

        let beside = own.beside_station;
        let flights = count(beside & !friends & !enemy.once & !enemy.beside_station);
        let leaps = (position.kind_on(position.stations[side]) == ships::STATION_WITH_LEAP).into();
        let checks = own.station_lines & (empty & enemy.once | friends & enemy.any_unfaced);
        let far = checks & !beside & !own.twice;
        let near = checks & beside & (enemy.twice | enemy.beside_station);
        let mut besiegers = 0;
        for (class, &lines) in enemy.by_class.iter().enumerate().skip(1) {
            let ways = usize::from((lines & far).any()) + 2 * usize::from((lines & near).any());
            if ways != 0 {
                visit(CHECKER.motif(side, [class - 1, ways - 1, flights, leaps]));
            }
            besiegers += class * usize::from((lines & beside).any());
        }
        visit(CHECKS.motif(side, [count(far), count(near), flights, leaps]));
        visit(FLIGHTS.motif(side, [flights, count(beside & enemy.once), leaps]));
        visit(SIEGE.motif(side, [besiegers, count(beside & enemy.once & !own.once)]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::cpu::Cpu;
    use crate::game::stations::Stations;

    const GAME: Stations = Stations { cpu: Cpu::PORTABLE };

    fn blacks<const N: usize>(theme: &Theme<N>, fen: &str) -> Vec<[usize; N]> {
        theme.found(&GAME, fen, Colour::Black)
    }

    #[test]
    fn a_ship_is_threatened_only_from_where_it_does_not_face() {
        // White's Cutter on e3 aims at a Fighter on e6, behind which is Black's Station.
        let [facing, turned] =
            ['d', 'b'].map(|it| format!("****k4/***6/**7/*3{it}4/9/8*/4G2**/6***/K4**** w"));
        assert!(blacks(&THREAT, &facing).is_empty());
        assert_eq!(blacks(&THREAT, &turned), [[0, 2, 0, 1, 0]]);
        assert_eq!(blacks(&POST, &facing), [[0, 0, 2, 1, 1]]);
        assert_eq!(blacks(&SCREEN, &facing), [[1, 1]]);
        assert!(blacks(&SCREEN, &facing.replace('G', "H")).is_empty());
    }

    #[test]
    fn a_check_from_the_next_cell_is_safe_only_with_support() {
        // The Cutter on d3 reaches d8, beside the Station on e9, and so does a Fighter on g8.
        let alone = "****k4/***6/**7/*8/9/8*/3G3**/6***/K4**** w";
        assert!(blacks(&CHECKER, alone).is_empty());
        assert_eq!(blacks(&FLIGHTS, alone), [[2, 1, 0]]);
        assert_eq!(blacks(&SIEGE, alone), [[2, 1]]);
        let supported = alone.replace("***6/**7", "***3F2/**7");
        assert_eq!(blacks(&CHECKS, &supported), [[0, 1, 1, 0]]);
        assert_eq!(blacks(&CHECKER, &supported), [[0, 1, 1, 0], [1, 1, 1, 0]]);
    }

    #[test]
    fn the_numbers_that_stored_networks_rely_on_do_not_change() {
        let ends = [
            POST.end(),
            THREAT.end(),
            SCREEN.end(),
            CHECKER.end(),
            CHECKS.end(),
            FLIGHTS.end(),
            COUNT,
        ];
        assert_eq!(ends, [270, 630, 642, 762, 852, 902, 966]);
    }
}
