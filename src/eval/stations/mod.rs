//! The handcrafted evaluation of Stations, and how a network sees the game.

mod motifs;

use super::nnue::{Domain, Motif, Motifs, Perspective};
use super::tapered::Tapered;
use super::{Evaluated, TEMPO};
use crate::board::cpu::accelerated;
use crate::board::{Bits, Colour, PerColour, SquareIndex, hex};
use crate::game::stations::ships::{self, ship};
use crate::game::stations::{self, Position, Stations};
use crate::rules::Kind;

const PER_MOVE: Tapered = Tapered(3, 3);
const PER_THREAT: Tapered = Tapered(22, 22);
const LEAP_IN_HAND: Tapered = Tapered(70, 50);
/// For each step from the centre.
const SHIP_OUTWARDS: Tapered = Tapered(-4, -3);
const STATION_OUTWARDS: Tapered = Tapered(12, -12);
/// Times the square of the number of attacked cells beside the enemy Station.
const PRESSURE: Tapered = Tapered(7, 4);
/// Both fleets at the start.
const FULL_MATERIAL: i32 = 8200;

impl Evaluated for Stations {
    type Weights = ();

    fn weights(&self) {}

    fn handcrafted(&self, (): &(), position: &Position) -> i32 {
        accelerated!(self.cpu, {
            let us = position.state.side;
            let ((own, own_material), (enemy, enemy_material)) =
                (account(position, us), account(position, !us));
            (own - enemy).blend(own_material + enemy_material, FULL_MATERIAL) + TEMPO
        })
    }

    fn armies(position: &Position) -> PerColour<u64> {
        position.colours
    }

    fn officers(position: &Position) -> PerColour<u64> {
        position.colours
    }

    fn domain(&self) -> Domain {
        let pieces = ships::kinds().map(ship).map(|ship| {
            let marks = hex::Direction::ALL.into_iter().filter(|&it| ship.marks.has(it));
            (
                ship.letter,
                marks.map(|mark| format!("*{}", mark.name())).collect::<Vec<_>>().join(" "),
            )
        });
        Domain::new(stations::NAME, "hexagon".into(), hex::CELLS, pieces, true)
    }

    fn squares(&self) -> u64 {
        hex::ALL
    }

    fn kinds(&self) -> Vec<Kind> {
        ships::kinds().collect()
    }

    fn squares_in_view(&self, view: Perspective) -> impl Fn(SquareIndex) -> SquareIndex {
        move |cell: SquareIndex| {
            let cell = if view.side == Colour::Black { hex::rotated(cell) } else { cell };
            if view.mirrored { hex::mirrored(cell) } else { cell }
        }
    }

    fn kind_in_view(&self, kind: Kind, view: Perspective) -> Kind {
        ships::transformed(kind, view.side == Colour::Black, view.mirrored)
    }

    #[inline(always)]
    fn motifs(&self) -> Motifs {
        Motifs::for_all_units(motifs::COUNT)
    }

    #[inline(always)]
    fn for_each_motif(&self, (): &(), position: &Position, visit: impl FnMut(Motif)) {
        motifs::for_each(position, visit);
    }
}

/// One side's score and material.
#[inline(always)]
fn account(position: &Position, us: Colour) -> (Tapered, i32) {
    let (own, enemies, occupied) =
        (position.colours[us], position.colours[!us], position.occupied());
    let (station, enemy_station) = (position.stations[us], position.stations[!us]);
    let (mut moves, mut attacked, mut threatened) = (0, 0, 0);
    hex::for_each_direction!(direction => {
        let mut reached = 0;
        for from in (position.marked(direction) & own).squares() {
            reached |= hex::slide(from, direction, occupied);
        }
        moves += (reached & !occupied).count();
        attacked |= reached;
        threatened |= reached & enemies & !position.marked(direction.opposite());
    });
    let (mut material, mut outwards) = (0, 0);
    for cell in (own ^ u64::of(station)).squares() {
        material += ship(position.kind_on(cell)).value;
        outwards += hex::ring(cell) - 2;
    }
    let pressure = (attacked & hex::neighbours(enemy_station)).count() as i32;
    let mut score = Tapered(material, material)
        + PER_MOVE * moves as i32
        + PER_THREAT * threatened.count() as i32
        + PRESSURE * (pressure * pressure)
        + SHIP_OUTWARDS * outwards
        + STATION_OUTWARDS * hex::ring(station)
        + LEAP_IN_HAND * i32::from(position.kind_on(station) == ships::STATION_WITH_LEAP);
    if !enemies.has_several() && own.has_several() {
        // Drive the bare Station to the rim, with our own close by.
        let rim = hex::ring(enemy_station);
        let hunt = material / 2 + 40 * rim - 16 * hex::distance(station, enemy_station);
        score += Tapered(hunt, hunt);
    }
    (score, material)
}
