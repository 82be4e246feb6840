//! Moving by mouse in a game whose rules XBoard cannot follow. It asks where a lifted piece can go,
//! and what the piece may become once it is put down: in Stations, which way it may face.

use circlet_core::board::{Colour, Square};
use circlet_core::engine::{MoveDetails, Position};
use circlet_core::game::{Cell, Move, MoveType, Setup};
use circlet_core::io::sorting::Sorting;

fn moves_from(position: &Position, from: Square) -> Vec<(Move, MoveDetails)> {
    let described = position.legal_moves().into_iter().map(|it| (it, position.details(it)));
    let mut moves: Vec<_> =
        described.filter(|(it, details)| details.origin() == from && !it.is_pass()).collect();
    // XBoard itself asks whether to turn a piece over.
    for (played, details) in &mut moves {
        if matches!(played.move_type(), MoveType::PiecePromotion | MoveType::Demotion) {
            details.becomes = details.piece;
        }
    }
    moves.retain(|(played, _)| !played.is_drop());
    moves.arrange_by_key(|(_, details)| (details.to.rank(), details.to.file()));
    moves.dedup_by_key(|(_, details)| (details.to, details.becomes));
    moves
}

/// Magenta and blue marks make XBoard wait for a `choice`.
fn colour_code(arriving: &[&(Move, MoveDetails)]) -> Option<char> {
    Some(match arriving {
        [] => return None,
        [(_, details)] if details.becomes != details.piece => 'B',
        [(played, _)] if played.is_capture() => 'R',
        [_] => 'Y',
        _ => 'M',
    })
}

pub fn highlight(position: &Position, from: Square) -> String {
    let moves = moves_from(position, from);
    let marks = Setup::new(position.setup().size, Colour::White, 0, |at| {
        let arriving: Vec<_> = moves.iter().filter(|(_, details)| details.to == at).collect();
        colour_code(&arriving).map_or(Cell::Empty, Cell::Piece)
    });
    format!("highlight {}", marks.to_string().split(' ').next().unwrap_or_default())
}

/// What is on offer, from the piece as it is. Ships turn clockwise.
pub fn choice(position: &Position, from: Square, to: Square) -> Option<String> {
    let mut moves = moves_from(position, from);
    moves.retain(|(_, details)| details.to == to);
    let present = moves.iter().position(|(_, details)| details.becomes == details.piece);
    moves.rotate_left(present.unwrap_or(0));
    let letters: String = moves.iter().map(|(_, details)| details.becomes).collect();
    let changes = moves.iter().any(|(_, details)| details.becomes != details.piece);
    changes.then(|| format!("choice {letters}"))
}
