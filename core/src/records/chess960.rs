//! Recognises Chess960 in a record that does not name it.

use crate::engine::{Position, Variant};

/// Each game, and the same with Chess960's castling.
const TWINS: [(&str, &str); 2] = [("chess", "fischerandom"), ("capablanca", "caparandom")];

/// The game to try when a FEN has castling rights that `variant` must drop. lichess and pychess
/// name a shuffled game of their variants as they do the usual one.
pub fn twin(variant: &Variant, named: impl FnOnce(&str) -> Option<Variant>) -> Option<Variant> {
    match TWINS.iter().find(|twins| twins.0 == variant.name()) {
        Some(twins) => named(twins.1),
        None => variant.definition()?.is_fairy.then(|| variant.with_chess960(true)),
    }
}

/// The position, if all that the FEN says holds in `variant`.
pub fn exact_position(variant: &Variant, fen: &str) -> Option<Position> {
    let mut dropped = Vec::new();
    variant.position_with_notes(fen, &mut dropped).ok().filter(|_| dropped.is_empty())
}

/// Whether the castling rights are files, as in `GBgb`. `KQkq` may merely be stale.
pub fn names_files(fen: &str) -> bool {
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    rights.contains(|right: char| !"KQkq-".contains(right))
}

/// Whether both sides have the same full first rank, as at the start of a game.
pub fn is_mirrored(fen: &str) -> bool {
    let mut ranks = fen.split_whitespace().next().unwrap_or_default().split('/');
    let (black, white) = (ranks.next().unwrap_or_default(), ranks.next_back().unwrap_or_default());
    black.eq_ignore_ascii_case(white) && black.chars().all(char::is_alphabetic)
}
