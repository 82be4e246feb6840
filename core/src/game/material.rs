//! Whether a piece is enough to mate.

use crate::board::{Bitboard, PerSquare, Sliders};
use crate::rules::Movement;

/// Tries every placement of king and piece against a bare king.
#[cold]
pub fn can_mate<B: Bitboard>(
    king_steps: &PerSquare<B>,
    piece: &Movement<B>,
    sliders: &Sliders<B>,
    board: B,
) -> bool {
    board.squares().any(|from| {
        let reach = piece.possible[from];
        reach.squares().any(|victim| {
            let flights = king_steps[victim] | B::of(victim);
            (board & !flights & !B::of(from)).squares().any(|king| {
                let uncovered = flights & !king_steps[king];
                let attacks = || piece.captures.targets(sliders, from, B::of(king));
                (uncovered & !reach).is_empty() && (uncovered & !attacks()).is_empty()
            })
        })
    })
}
