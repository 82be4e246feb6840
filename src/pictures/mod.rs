//! The one set of drawings that the browser board, XBoard and WinBoard all show.

mod asian;
mod board;
mod drawing;
mod figures;
mod letters;
pub mod render;
mod ships;

use crate::engine::Variant;
use crate::game::stations::ships::{kinds, ship};
use crate::rules::{Definition, Kind};
pub use drawing::Drawing;
pub use ships::Lattice;

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A piece that has a drawing of its own, by its Betza, with `+` in front if it is royal.
    Figure(&'static str),
    /// Any other piece but a ship.
    Letter(char),
    Ship(Kind),
}

impl Subject {
    pub const PAWN: Self = Self::Figure(figures::PAWN);
    pub const KING: Self = Self::Figure("+K");
    pub const ROOK: Self = Self::Figure("R");
    pub const LION: Self = Self::Figure(figures::LION);

    /// Whether it points the way that its piece advances, as shogi's pieces do.
    pub fn is_pointed(self) -> bool {
        let Self::Figure(name) = self else { return false };
        ["fW", "fR", "fN", "fNsW"].contains(&name)
            || figures::draw(name).0.iter().any(|shape| shape.path == figures::TABLET)
    }

    /// The lattice matters only to ships.
    pub fn draw(self, lattice: Lattice) -> Drawing {
        match self {
            Self::Figure(name) => figures::draw(name),
            Self::Letter(letter) => letters::draw(letter),
            Self::Ship(kind) => ships::draw(ship(kind), lattice),
        }
    }
}

/// A game's pieces by their upper-case letters. No two look alike.
pub type Cast = Vec<(char, Subject)>;

pub fn cast(variant: &Variant) -> Cast {
    variant.definition().map_or_else(fleet, army)
}

pub fn fleet() -> Cast {
    kinds().map(|kind| (ship(kind).letter, Subject::Ship(kind))).collect()
}

pub fn army(rules: &Definition) -> Cast {
    let mut cast = Cast::new();
    for (kind, piece) in rules.kinds() {
        let moves = piece.betza.text();
        let figure = match kind {
            Kind::PAWN => Some(Subject::PAWN),
            _ if Some(kind) == rules.figurehead() => {
                figures::find(&format!("+{moves}")).or(Some(Subject::KING))
            }
            // Its moves have many spellings, and differ a little from game to game.
            _ if piece.name.eq_ignore_ascii_case("lion") => Some(Subject::Figure(figures::LION)),
            _ => figures::find(moves).filter(|&figure| figure != Subject::PAWN),
        };
        let unused = figure.filter(|figure| cast.iter().all(|(_, taken)| taken != figure));
        cast.push((piece.letter, unused.unwrap_or(Subject::Letter(piece.letter))));
    }
    // A piece may borrow only what its owner has left.
    for (index, (_, piece)) in rules.kinds().enumerate() {
        let spare = figures::lookalike(piece.betza.text()).filter(|figure| {
            matches!(cast[index].1, Subject::Letter(_)) && cast.iter().all(|it| it.1 != *figure)
        });
        cast[index].1 = spare.unwrap_or(cast[index].1);
    }
    cast
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Colour;
    use crate::engine::Catalog;

    #[test]
    fn no_built_in_piece_is_lettered() {
        let catalog = Catalog::new();
        let lettered = catalog.definitions().flat_map(|rules| {
            let letters = army(rules).into_iter().filter(|it| matches!(it.1, Subject::Letter(_)));
            letters.map(|(letter, _)| format!("{letter} of {}", rules.name))
        });
        assert_eq!(Vec::from_iter(lettered), [""; 0]);
    }

    #[test]
    fn twins_and_strangers_are_lettered() {
        let mut catalog = Catalog::new();
        catalog.load("[twins:chess]\ncustomPiece1 = t:N\ncustomPiece2 = g:[F?R]").unwrap();
        let cast = cast(&catalog.variant("twins").unwrap());
        assert_eq!(cast[2], ('N', Subject::Figure("N")));
        assert_eq!(cast[6..], [('T', Subject::Letter('T')), ('G', Subject::Letter('G'))]);
    }

    #[test]
    fn a_lookalike_yields_to_the_piece_whose_drawing_it_is() {
        let mut catalog = Catalog::new();
        catalog.load("[herd:chess]\nhorse = h\nelephant = e").unwrap();
        let cast = cast(&catalog.variant("herd").unwrap());
        assert!(cast.contains(&('H', Subject::Letter('H'))), "{cast:?}");
        assert!(cast.contains(&('E', Subject::Figure("A"))), "{cast:?}");
    }

    #[test]
    fn a_lion_is_known_by_its_name() {
        let mut catalog = Catalog::new();
        catalog.load("[zoo:chess]\ncustomPiece1 = x:KNADcaK\npieceNames = x:Lion").unwrap();
        let cast = cast(&catalog.variant("zoo").unwrap());
        assert_eq!(cast[6], ('X', Subject::Figure(figures::LION)));
    }

    #[test]
    fn all_differ_even_at_the_smallest_size() {
        let figures = figures::names().map(Subject::Figure);
        let ships = fleet().into_iter().map(|(_, ship)| ship);
        let mut seen = HashSet::new();
        for subject in figures.chain(ships).chain(('A'..='Z').map(Subject::Letter)) {
            for colour in Colour::BOTH {
                let shades = render::shades(&subject.draw(Lattice::Sheared), colour, 33);
                let bold: Vec<_> = shades.iter().map(|it| it.map(|shade| shade > 127)).collect();
                let inked = bold.iter().flatten().count();
                assert!((150..800).contains(&inked), "{subject:?} covers {inked} pixels");
                assert!(seen.insert(bold), "{colour}'s {subject:?} looks like another");
            }
        }
    }
}
