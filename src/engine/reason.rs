//! Why a game has ended, with what only its rules can add to an outcome.

use super::{Ending, Outcome, Variant};
use crate::rules::fairy::Tiebreak;
use crate::rules::{Definition, Fate};

impl Variant {
    /// An outcome in this game's own terms, as in `Black wins on points after two passes`. A win's
    /// reason starts with the winner.
    pub fn reason(&self, outcome: Outcome) -> String {
        let particular = self.definition().and_then(|rules| particular_reason(rules, outcome));
        particular.unwrap_or_else(|| outcome.to_string())
    }
}

fn particular_reason(rules: &Definition, Outcome { winner, ending }: Outcome) -> Option<String> {
    let is_unusual = ending == Ending::MoveRule && rules.move_rule != 50;
    let cause = match is_unusual {
        true => format!("the {}-move rule", rules.move_rule),
        false => ending.phrase().into(),
    };
    let Some(winner) = winner else { return is_unusual.then(|| format!("Draw by {cause}")) };
    match rules.goals.tiebreak.filter(|_| would_draw(rules, ending)) {
        Some(Tiebreak::Points) => Some(format!("{winner} wins on points after {cause}")),
        Some(_) => Some(format!("{winner} wins the tiebreak after {cause}")),
        None => {
            let king = captured_king(rules).filter(|_| ending == Ending::Extinction)?;
            Some(format!("{winner} wins by capturing the {king}"))
        }
    }
}

/// Whether only a tiebreak can give an ending a winner.
fn would_draw(rules: &Definition, ending: Ending) -> bool {
    match ending {
        Ending::Bikjang | Ending::Passes | Ending::FullBoard | Ending::MoveRule => true,
        Ending::Repetition => rules.goals.repetition == Fate::Draw,
        Ending::Stalemate => rules.stalemate == Fate::Draw,
        _ => false,
    }
}

/// The king's name, in a game where extinction can only mean its capture.
fn captured_king(rules: &Definition) -> Option<&str> {
    let extinction = &rules.goals.extinction;
    let [king] = extinction.pieces[..] else { return None };
    let is_capture = extinction.count == 0 && !rules.petrifies();
    let piece = rules.pieces.get(&king).filter(|_| rules.kind(king) == rules.figurehead())?;
    is_capture.then_some(&piece.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::Black;

    #[test]
    fn a_reason_has_the_games_own_terms() {
        for (name, winner, ending, reason) in [
            ("janggi", Some(Black), Ending::Repetition, "Black wins on points after repetition"),
            ("janggi", Some(Black), Ending::Checkmate, "Black mates"),
            (
                "armageddon",
                Some(Black),
                Ending::Stalemate,
                "Black wins the tiebreak after stalemate",
            ),
            ("amazons", Some(Black), Ending::Stalemate, "Black wins by stalemate"),
            ("duck", Some(Black), Ending::Extinction, "Black wins by capturing the King"),
            ("shatranj", None, Ending::MoveRule, "Draw by the 70-move rule"),
            ("chess", None, Ending::MoveRule, "Draw by fifty moves rule"),
        ] {
            assert_eq!(Variant::built_in(name).unwrap().reason(Outcome { winner, ending }), reason);
        }
    }
}
