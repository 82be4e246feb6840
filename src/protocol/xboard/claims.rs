//! The results that are true, but that a GUI would punish as false claims.

use crate::engine::xboard::{lions, names, unsupported_rules};
use crate::engine::{Ending, Game, Outcome, Position, Variant};
use crate::protocol::cutechess;
use crate::rules::Kind;

/// Whether XBoard leaves the result of a game with regional rules to the engine. It has no counts and
/// no points, but it tests a claim only between two engines, and with its legality test.
pub fn is_left_to_engine(variant: &Variant, faces_engine: bool) -> bool {
    variant.definition().is_some_and(|rules| rules.has_regional_rules())
        && !(faces_engine && unsupported_rules(variant).is_empty())
}

/// Whether a draw can only be offered. `variant` is the one that the host asked for.
pub fn is_disputed(variant: &Variant, game: &Game, outcome: Outcome) -> bool {
    match outcome.ending {
        Ending::InsufficientMaterial => !is_orthodox_ending(game.position()),
        Ending::Repetition | Ending::MoveRule if has_recent_pass(game) => outcome.winner.is_none(),
        // XBoard takes a soldier's advance for progress.
        Ending::MoveRule if names::is_own(variant, "xiangqi") => true,
        ending => {
            outcome.winner.is_none() && cutechess::may_miss_draw(variant.name(), game, ending)
        }
    }
}

/// Whether a win must be left for the loser to concede. XBoard knows no check in atomic chess, may
/// see an escape in a counter-strike against a lion, lets no engine claim a perpetual in Xiangqi,
/// and gives a bare king one more move in shatranj.
pub fn is_unseen_by_xboard(game: &Game, outcome: Outcome) -> bool {
    let variant = game.position().variant();
    match outcome.ending {
        Ending::Checkmate => {
            variant.name() == "atomic"
                || lions::forgotten_ban(game).is_some_and(|position| position.perft(1) > 0)
        }
        Ending::PerpetualCheck | Ending::PerpetualChase => names::is_own(variant, "xiangqi"),
        Ending::BareKing => names::is_own(variant, "shatranj"),
        _ => false,
    }
}

/// XBoard counts moves and repetitions only from the last pass.
fn has_recent_pass(game: &Game) -> bool {
    let reversible = game.position().halfmove_clock() as usize;
    game.moves().iter().rev().take(reversible).any(|played| played.is_pass())
}

/// The GUIs judge material only as in chess: without fairy pieces, and with mate as the goal.
fn is_orthodox_ending(position: &Position) -> bool {
    let Some(rules) = position.variant().definition() else { return true };
    let is_orthodox =
        |kind: Kind, moves: &str| Some(kind) == rules.figurehead() || ["N", "B"].contains(&moves);
    let mut strange = rules.kinds().filter(|(kind, piece)| !is_orthodox(*kind, piece.betza.text()));
    !rules.is_fairy
        && !strange
            .any(|(_, known)| position.pieces().any(|(_, piece)| piece.letter() == known.letter))
}
