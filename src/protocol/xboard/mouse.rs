//! Stations by mouse. XBoard knows none of its rules, so it asks where a lifted piece can go, and
//! which way the piece may face once it is put down.

use crate::board::{Colour, Coordinate};
use crate::engine::{MoveDetails, Position};
use crate::game::stations::ships;
use crate::game::{Cell, Move, MoveType, Setup};

fn moves_from(position: &Position, from: Coordinate) -> Vec<(Move, MoveDetails)> {
    let described = position.legal_moves().into_iter().map(|it| (it, position.details(it)));
    described.filter(|(_, details)| details.from == from).collect()
}

/// Magenta and blue marks make XBoard wait for a `choice`.
fn colour_code(played: Move) -> char {
    match played.move_type() {
        MoveType::Leap => 'B',
        _ if !ships::ship(played.mover()).is_station() => 'M',
        _ if played.is_capture() => 'R',
        _ => 'Y',
    }
}

pub fn highlight(position: &Position, from: Coordinate) -> String {
    let moves = moves_from(position, from);
    let marks = Setup::new(position.setup().size, Colour::White, 0, |at| {
        let arriving = moves.iter().find(|(_, details)| details.to == at);
        arriving.map_or(Cell::Empty, |&(played, _)| Cell::Piece(colour_code(played)))
    });
    format!("highlight {}", marks.to_string().split(' ').next().unwrap_or_default())
}

/// The orientations on offer, from the present one clockwise.
pub fn choice(position: &Position, from: Coordinate, to: Coordinate) -> Option<String> {
    let mut moves = moves_from(position, from);
    moves.retain(|&(played, details)| details.to == to && "MB".contains(colour_code(played)));
    let present = moves.iter().position(|(_, details)| details.becomes == details.piece);
    moves.rotate_left(present.unwrap_or(0));
    let letters: String = moves.iter().map(|(_, details)| details.becomes).collect();
    (!letters.is_empty()).then(|| format!("choice {letters}"))
}
