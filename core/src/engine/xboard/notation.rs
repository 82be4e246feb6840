//! Moves and scores as both ends of XBoard's protocol write them.

use crate::engine::Position;
use crate::game::Move;

/// Mate in N moves is shown as this plus N.
pub const MATE_SCORE: i32 = 100_000;

pub const PASS: &str = "@@@@";

/// Castling is a symbol wherever coordinates would have the king take its own partner.
pub fn move_text(position: &Position, played: Move) -> String {
    let details = position.details(played);
    match details.castling {
        _ if details.is_pass() => PASS.into(),
        Some(castling) if details.to == castling.partner => castling.symbol().into(),
        _ => position.coordinates(played, position.variant().xboard_first_rank()),
    }
}
