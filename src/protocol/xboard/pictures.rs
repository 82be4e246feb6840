//! Pictures of the Stations pieces for XBoard, whose own show no orientation.

use super::setup::STATIONS_TABLE;
use crate::board::Colour;
use crate::board::hex::Direction;
use crate::game::stations::ships::{self, Ship};

/// The file names of XBoard's piece slots, in their order.
const SLOTS: [&str; 25] = [
    "Pawn",
    "Knight",
    "Bishop",
    "Rook",
    "Queen",
    "Advisor",
    "Elephant",
    "Archbishop",
    "Marshall",
    "Gold",
    "Commoner",
    "Canon",
    "Nightrider",
    "CrownedBishop",
    "CrownedRook",
    "Crown",
    "Chancellor",
    "Hawk",
    "Lance",
    "Cobra",
    "Unicorn",
    "Lion",
    "Sword",
    "Zebra",
    "Camel",
];

/// Each file's name and SVG.
pub fn stations_pictures() -> Vec<(String, String)> {
    // Under the `elven` parent, XBoard draws the Nightrider's slot with the Lion's picture.
    let drawn_as = SLOTS.map(|slot| if slot == "Nightrider" { "Lion" } else { slot });
    let slots = drawn_as.into_iter().zip(STATIONS_TABLE.chars());
    let ships =
        slots.filter_map(|(slot, letter)| Some((slot, ships::ship(ships::kind_of(letter)?))));
    ships
        .flat_map(|(slot, ship)| {
            Colour::BOTH.map(|side| (format!("{side}{slot}.svg"), picture(ship, side)))
        })
        .collect()
}

/// XBoard recolours pictures, so they may use only black and white. Its board is the hexagon
/// sheared into a square grid, so the marks point along that grid.
fn picture(ship: &Ship, side: Colour) -> String {
    let (body, ink) =
        if side == Colour::White { ("#ffffff", "#000000") } else { ("#000000", "#ffffff") };
    let disc = format!(
        r##"<circle cx="50" cy="50" r="42" fill="{body}" stroke="#000000" stroke-width="4"/>"##
    );
    let marks = Direction::ALL.into_iter().filter(|&direction| ship.marks.has(direction)).map(|direction| {
        let (files, ranks) = direction.step();
        let degrees = f64::from(files).atan2(ranks.into()).to_degrees().round();
        format!(r#"<path d="M50 11l10 17h-6.5v22h-7V28H40z" fill="{ink}" transform="rotate({degrees} 50 50)"/>"#)
    });
    let ring = |radius: u8| {
        format!(
            r#"<circle cx="50" cy="50" r="{radius}" fill="none" stroke="{ink}" stroke-width="6"/>"#
        )
    };
    let emblem = match ship.letter {
        'S' => ring(28) + &ring(11),
        'K' => ring(28),
        _ => format!(r#"<circle cx="50" cy="50" r="7" fill="{ink}"/>"#),
    };
    let shapes: String = [disc].into_iter().chain(marks).chain([emblem]).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">{shapes}</svg>"#
    )
}
