//! The results that are true, but that a GUI would punish as false claims.

use circlet_core::engine::{Ending, Outcome, Position};
use circlet_core::rules::Kind;

/// Whether a draw can only be offered.
pub fn is_doubted(position: &Position, outcome: Outcome) -> bool {
    match outcome.ending {
        Ending::InsufficientMaterial => !has_only_orthodox_men(position),
        // Cute Chess allows seventy moves.
        Ending::MoveRule => position.variant().canonical_name() == "courier",
        _ => false,
    }
}

/// Whether a win must be left for the loser to concede. XBoard knows no check in atomic chess.
pub fn is_unseen(position: &Position, outcome: Outcome) -> bool {
    outcome.ending == Ending::Checkmate && position.variant().name() == "atomic"
}

/// XBoard cannot judge fairy pieces.
fn has_only_orthodox_men(position: &Position) -> bool {
    let Some(rules) = position.variant().definition() else { return true };
    let is_orthodox =
        |kind: Kind, moves: &str| Some(kind) == rules.figurehead() || ["N", "B"].contains(&moves);
    let mut strange = rules.kinds().filter(|(kind, piece)| !is_orthodox(*kind, piece.betza.text()));
    !strange.any(|(_, known)| position.pieces().any(|(_, piece)| piece.letter() == known.letter))
}
