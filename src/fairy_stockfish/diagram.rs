//! A board in text, as ffish.js's `toString` draws it.

use std::fmt;

use super::{Board, familiar_rules};
use crate::board::Square;

/// Letters and dots without coordinates. A promoted piece has the letter of its new moves.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, variant) = (self.position(), self.position().variant());
        if familiar_rules(variant).is_none() {
            return position.fmt(formatter);
        }
        let (files, ranks) = (usize::from(variant.files()), usize::from(variant.ranks()));
        let mut rows = vec![vec![String::from("."); files]; ranks];
        for (Square { file, rank }, piece) in position.pieces() {
            let letter = piece.colour().letter(variant.moves_as(piece).unwrap_or(piece.letter()));
            rows[usize::from(rank)][usize::from(file)] = letter.into();
        }
        formatter.write_str(&Vec::from_iter(rows.iter().rev().map(|row| row.join(" "))).join("\n"))
    }
}
