//! Ending games early, by the scores that the engines report.

use std::path::PathBuf;

use circlet_core::board::{Colour, PerColour};
use circlet_core::engine::Game;
use circlet_core::search::Score;
use circlet_core::tables::{self, Tables};

use super::verdict::{Termination, Verdict};
use crate::players::Thought;

/// A trusted engine wins when it announces a mate within so many moves.
const TRUSTED_MATE: i32 = 100;

#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub from_move: usize,
    pub moves: usize,
    pub score: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: usize,
    pub score: i32,
    /// Whether the winner must agree.
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub most_moves: Option<usize>,
}

/// `-tb` and the flags that go with it.
#[derive(Clone, Debug, Default)]
pub struct TableRule {
    pub folder: Option<PathBuf>,
    pub most_men: Option<usize>,
    pub ignores_move_rule: bool,
}

impl TableRule {
    pub fn judge(&self, tables: &Tables, game: &Game) -> Option<Verdict> {
        let position = game.position();
        let is_small = self.most_men.is_none_or(|most| position.pieces().count() <= most);
        let winner = match position.verdict(tables).filter(|_| is_small)? {
            tables::Verdict::Spoilt { stronger, .. } if self.ignores_move_rule => Some(stronger),
            found => found.winner(),
        };
        Some(verdict(winner, ": endgame tables"))
    }
}

/// Follows one game. Each count is of the latest scores in a row.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    level_plies: usize,
    losing_moves: PerColour<usize>,
    winning_moves: PerColour<usize>,
}

fn verdict(winner: Option<Colour>, detail: &str) -> Verdict {
    let start = winner.map_or("Draw".into(), |winner| format!("{winner} wins"));
    let reason = format!("{start} by adjudication{detail}");
    Verdict { winner, reason, termination: Termination::Adjudication }
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Judges by what the mover thought of the game's last move.
    pub fn weigh(&mut self, game: &Game, thought: Thought, is_trusted: bool) -> Option<Verdict> {
        let mover = !game.position().side_to_move();
        // A move of no depth is from the engine's own book, and breaks every run.
        let searched = thought.score.filter(|_| thought.depth > 0);
        let extend = |count: &mut usize, holds: &dyn Fn(i32) -> bool| {
            *count =
                if searched.map(Score::to_internal).is_some_and(holds) { *count + 1 } else { 0 };
        };
        if let Some(rule) = self.rules.draw {
            // A capture or pawn move is the first of a new run.
            if game.position().setup().clock == 0 {
                self.level_plies = 0;
            }
            extend(&mut self.level_plies, &|score| score.abs() <= rule.score);
            let is_late = game.moves().len() / 2 >= rule.from_move;
            if searched.is_some() && is_late && self.level_plies >= 2 * rule.moves {
                return Some(verdict(None, ""));
            }
        }
        if let Some(rule) = self.rules.resign {
            extend(&mut self.losing_moves[mover], &|score| score <= -rule.score);
            extend(&mut self.winning_moves[mover], &|score| score >= rule.score);
            let is_agreed = !rule.is_two_sided || self.winning_moves[!mover] >= rule.moves;
            if self.losing_moves[mover] >= rule.moves && is_agreed {
                return Some(verdict(Some(!mover), ""));
            }
        }
        let is_mating = is_trusted && matches!(searched, Some(Score::Mate(1..=TRUSTED_MATE)));
        is_mating.then(|| verdict(Some(mover), ": trusted mate score"))
    }

    pub fn measure(&self, game: &Game) -> Option<Verdict> {
        let is_too_long = self.rules.most_moves.is_some_and(|most| game.moves().len() >= 2 * most);
        is_too_long.then(|| verdict(None, ": maximal game length"))
    }
}

#[cfg(test)]
mod tests {
    use circlet_core::engine::Variant;

    use super::*;

    const QUIET: &str = "g1f3 g8f6 b1c3 b8c6 a1b1 a8b8 h1g1 h8g8";

    /// The number of plies after which the game is judged, and the winner.
    fn judged(moves: &str, scores: &[i32], depth: u32) -> Option<(usize, Option<Colour>)> {
        let resign = Some(ResignRule { moves: 2, score: 500, is_two_sided: true });
        let draw = Some(DrawRule { from_move: 3, moves: 2, score: 10 });
        let mut adjudicator = Adjudicator::new(Adjudication { draw, resign, most_moves: None });
        let mut game = Game::new(Variant::built_in("chess").unwrap().start());
        moves.split(' ').zip(scores).find_map(|(text, &score)| {
            game.play_text(text).unwrap();
            let thought = Thought { score: Some(Score::Centipawns(score)), depth };
            Some((game.moves().len(), adjudicator.weigh(&game, thought, false)?.winner))
        })
    }

    #[test]
    fn a_rule_needs_its_full_run_of_scores() {
        assert_eq!(judged(QUIET, &[600, -600, 600, -500], 1), Some((4, Some(Colour::White))));
        assert_eq!(judged(QUIET, &[400, -600, 600, -500], 1), None);
        assert_eq!(judged(QUIET, &[0; 8], 1), Some((6, None)));
        assert_eq!(judged(QUIET, &[0, 0, 90, 0, -10, 10, 0, 0], 1), Some((7, None)));
        assert_eq!(judged(QUIET, &[0; 8], 0), None);
    }

    #[test]
    fn a_pawn_move_is_the_first_of_a_new_run() {
        assert_eq!(judged("g1f3 g8f6 b1c3 b8c6 e2e3 a8b8 h1g1 h8g8", &[0; 8], 1), Some((8, None)));
    }
}
