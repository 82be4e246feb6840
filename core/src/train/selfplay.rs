//! Playing one game at a few nodes a move, until its result is plain.

use std::sync::Arc;

use crate::board::{Colour, PerColour};
use crate::engine::{Game, Solo};
use crate::eval::network::Fitted;
use crate::search::Limits;

const MOST_PLIES: usize = 500;
/// A game is won once the score has been this high for `WON_PLIES`.
const WON_SCORE: i32 = 1500;
const WON_PLIES: usize = 6;
/// A game is drawn once the score has been this low for `DRAWN_PLIES`, after `DRAWN_FROM_PLY`.
const DRAWN_SCORE: i32 = 12;
const DRAWN_PLIES: usize = 16;
const DRAWN_FROM_PLY: usize = 80;

/// A network, or the handcrafted evaluation.
pub type Judge = Option<Arc<Fitted>>;

pub struct Played {
    pub winner: Option<Colour>,
    /// White's, from the first searched move on.
    pub scores: Vec<i32>,
}

/// With one of `solos` both sides share it; with two, each has its own.
pub fn finish(
    game: &mut Game,
    judges: PerColour<&Judge>,
    solos: &mut [Solo],
    soft_nodes: u64,
) -> Played {
    let limits = Limits {
        soft_nodes: Some(soft_nodes),
        nodes: Some(soft_nodes.saturating_mul(20).max(10_000)),
        ..Limits::default()
    };
    solos.iter_mut().for_each(Solo::clear);
    let mut scores = Vec::new();
    loop {
        if let Some(winner) = verdict(game, &scores) {
            return Played { winner, scores };
        }
        let side = game.position().side_to_move();
        let solo = &mut solos[side as usize % solos.len()];
        let conclusion = solo.search(game, limits.clone(), judges[side].clone());
        let (Some(best), Some(line)) = (conclusion.best_move, conclusion.lines.first()) else {
            return Played { winner: None, scores };
        };
        scores.push(line.score.to_internal() * side.sign());
        game.push(best);
    }
}

/// `Some` once the game is over or its result is plain.
fn verdict(game: &Game, scores: &[i32]) -> Option<Option<Colour>> {
    let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        scores.len() >= plies && scores.iter().rev().take(plies).all(|&score| holds(score))
    };
    let winner = Colour::BOTH
        .into_iter()
        .find(|it| lately(WON_PLIES, &|score| score * it.sign() >= WON_SCORE));
    let is_drawn = scores.len() >= MOST_PLIES
        || scores.len() >= DRAWN_FROM_PLY
            && lately(DRAWN_PLIES, &|score| score.abs() <= DRAWN_SCORE);
    game.outcome()
        .map(|outcome| outcome.winner)
        .or((winner.is_some() || is_drawn).then_some(winner))
}
