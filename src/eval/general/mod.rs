//! One network for every game, computed from how its pieces move and what its rules ask.
//!
//! A `Survey` finds what each piece reaches from each square. A `Description` turns that and the
//! rules into numbers that mean the same in any game. The `Model` makes an ordinary network's
//! weights from those, so the search evaluates as it does with any other network.

mod description;
mod descriptors;
mod file;
mod grid;
mod model;
mod survey;
#[cfg(test)]
mod tests;

pub use description::Description;
pub use model::{Mixture, Model, Part, Term, rows};
pub use survey::{Reach, Survey};

use crate::rules::{Definition, Fate, PieceKey};

/// A network sees no walls, so it is blind where they are what a turn is about.
pub fn can_see(rules: &Definition) -> bool {
    rules.placing.walling.is_none()
}

/// Whether a game is of a family in which the shipped model beats the handcrafted evaluation.
/// docs/general-network.md has the matches.
pub fn suits(rules: &Definition) -> bool {
    let gives_away = rules.has_extinction() && rules.goals.extinction.fate == Some(Fate::Win);
    let has_plain_goal =
        !rules.has_extinction() && (rules.has(PieceKey::KING) || rules.has_flags());
    can_see(rules)
        && !rules.gates_pieces()
        && !rules.has_regional_rules()
        && (gives_away || has_plain_goal)
}
