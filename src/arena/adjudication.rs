//! Ending games early, by the scores that the engines report.

use crate::board::Colour;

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

impl Adjudication {
    /// `scores` has one entry for each ply, from its mover's view; `mover` made the last.
    /// Returns the winner, if any, and the reason.
    pub fn judge(&self, scores: &[Option<i32>], mover: Colour) -> Option<(Option<Colour>, String)> {
        // Whether one side's last so many scores all pass a test; `ago` 0 is the mover.
        let lately = |ago: usize, moves: usize, holds: &dyn Fn(i32) -> bool| {
            let own = scores.iter().rev().skip(ago).step_by(2).take(moves);
            own.filter(|score| score.is_some_and(holds)).count() == moves
        };
        let resigns = |rule: ResignRule| {
            lately(0, rule.moves, &|score| score <= -rule.score)
                && (!rule.is_two_sided || lately(1, rule.moves, &|score| score >= rule.score))
        };
        let is_level = |rule: DrawRule| {
            scores.len() / 2 >= rule.from_move
                && (0..2).all(|ago| lately(ago, rule.moves, &|score| score.abs() <= rule.score))
        };
        if self.resign.is_some_and(resigns) {
            Some((Some(!mover), format!("{} wins by adjudication", !mover)))
        } else if self.draw.is_some_and(is_level) {
            Some((None, "Draw by adjudication".into()))
        } else if self.most_moves.is_some_and(|most| scores.len() >= 2 * most) {
            Some((None, "Draw by adjudication: maximal game length".into()))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_needs_its_full_run_of_scores() {
        let resign = Some(ResignRule { moves: 2, score: 500, is_two_sided: true });
        let draw = Some(DrawRule { from_move: 3, moves: 2, score: 10 });
        let rules = Adjudication { draw, resign, most_moves: None };
        let winner = |scores: &[i32]| {
            let scores: Vec<_> = scores.iter().map(|&it| Some(it)).collect();
            rules.judge(&scores, Colour::Black).map(|verdict| verdict.0)
        };
        assert_eq!(winner(&[600, -600, 600, -500]), Some(Some(Colour::White)));
        assert_eq!(winner(&[400, -600, 600, -500]), None);
        assert_eq!(winner(&[0, 0, 0, 0]), None);
        assert_eq!(winner(&[90, 90, 0, -10, 10, 0]), Some(None));
    }
}
