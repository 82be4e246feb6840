//! Which of the shipped models a game gets, if any. docs/general-network.md has the matches behind this.

use crate::rules::{Definition, Fate, PieceKey, Region};

/// Games that share a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Family {
    /// Captured pieces go to the hand
    Drops,
    /// The rules of Xiangqi, Janggi or makruk
    Regional,
    /// All other games
    Others,
}

impl Family {
    pub const COUNT: usize = Self::Others as usize + 1;

    pub fn of(rules: &Definition) -> Self {
        if rules.has_extinction() {
            Self::Others
        } else if rules.drops.captures_to_hand {
            Self::Drops
        } else if rules.has_regional_rules() {
            Self::Regional
        } else {
            Self::Others
        }
    }

    /// Its model, among the files that ship with Circlet.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Drops => "drops.model",
            Self::Regional => "regional.model",
            Self::Others => "general.model",
        }
    }
}

/// A network sees no walls, so it is blind where they are what a turn is about.
pub fn can_see(rules: &Definition) -> bool {
    rules.placing.walling.is_none()
}

/// Whether a game is of a sort in which its family's model beats the handcrafted evaluation.
pub fn suits(rules: &Definition) -> bool {
    let knows_the_goal = if rules.has_extinction() {
        // No invented game has pieces that survive a blast.
        let blasts_all = rules.moves.explodes && rules.moves.blast_immune.is_empty();
        blasts_all || rules.goals.extinction.fate == Some(Fate::Win)
    } else if rules.goals.checkmate == Fate::Win {
        // The model has learnt to seek mate only by giving pieces away.
        rules.moves.must_capture
    } else {
        rules.has(PieceKey::KING) || rules.has_flags()
    };
    // In Janggi even the regional model loses to the handcrafted evaluation.
    let knows_the_rules = !rules.has_regional_rules()
        || Family::of(rules) == Family::Regional
            && rules.regional.diagonal_lines == Region::NOWHERE;
    can_see(rules) && !rules.gates_pieces() && knows_the_goal && knows_the_rules
}
