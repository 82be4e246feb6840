//! A variant's rules in words, as far as the pieces' diagrams do not show them.

mod drops;
mod duties;
mod endings;
mod moves;
#[cfg(test)]
mod tests;
mod words;

use circlet_core::engine::Variant;
use circlet_core::rules::Definition;

const STATIONS_RULES: [&str; 6] = [
    "Checkmate the enemy Station to win.",
    "A ship slides over any number of empty cells in the direction of one of its marks. Having moved, it may turn to face any way. It never turns on the spot.",
    "A ship captures by ending on an enemy, unless that enemy has a mark pointing back at it.",
    "The Station steps one cell, and captures whatever the victim's marks.",
    "Once in a game the Station may leap to any empty cell, even out of check.",
    "Stalemate, threefold repetition, and fifty moves each without a capture are draws.",
];

const CREDITS: [(&str, &str); 3] = [
    ("euchess", "Euchess was invented by Carlos Cetina in 1998."),
    (
        "slippers",
        "The Sloppy Slippers are HaruN Y.'s army (2023) for Ralph Betza's Chess with Different Armies. A slip slider visits only the 1st, 3rd, 5th... squares of a line and jumps the others.",
    ),
    ("stations", "Stations was invented by L. Lynn Smith in 2001."),
];

pub fn of(variant: &Variant) -> Vec<String> {
    let mut rules =
        variant.definition().map_or_else(|| STATIONS_RULES.map(String::from).into(), sentences);
    let credits = CREDITS
        .iter()
        .filter(|credit| variant.canonical_name().split('-').any(|part| part == credit.0));
    rules.extend(credits.map(|credit| credit.1.into()));
    rules
}

fn sentences(rules: &Definition) -> Vec<String> {
    let topics = [
        endings::mate,
        endings::extinction,
        endings::races,
        duties::explosions,
        duties::duties,
        drops::drops,
        moves::pawns,
        moves::turning,
        moves::castling,
        endings::others,
    ];
    topics.iter().flat_map(|topic| topic(rules)).collect()
}
