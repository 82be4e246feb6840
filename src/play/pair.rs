//! Two games from one opening, in which two players change colours.

use super::{Adjudication, EvalChoice, SelfPlay};
use crate::board::{Colour, PerColour};
use crate::engine::{Game, SyncSearch};

/// The first player's half points as White, and as Black.
pub fn play_pair(
    opening: &Game,
    searchers: &mut [SyncSearch; 2],
    mut evaluations: [&EvalChoice; 2],
    mut soft_nodes: [u64; 2],
    adjudication: Adjudication,
) -> [usize; 2] {
    Colour::BOTH.map(|own| {
        let mut play = SelfPlay {
            searchers,
            evaluations: PerColour(evaluations),
            soft_nodes: PerColour(soft_nodes),
            adjudication,
        };
        let end = play.finish(&mut opening.clone(), |_, _, best| best.moves[0]);
        searchers.reverse();
        evaluations.reverse();
        soft_nodes.reverse();
        end.winner().map_or(1, |winner| 2 * usize::from(winner == own))
    })
}
