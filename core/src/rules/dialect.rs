//! Where Fairy-Stockfish, whose format this is, would play another game from the same section.

use super::ini::{Entry, RawSection};
use super::pieces::PieceKey;
use super::{Cause, Definition, Problem, keys};
use crate::board::{Colour, Square};
use crate::io::sorting::Sorting;

#[derive(Clone)]
pub struct Difference {
    pub problem: Problem,
    /// The key, in lower case, by which a child section is rid of it. So do its two colour forms.
    remedy: String,
}

const PROMOTIONS: &str = "promotionpiecetypes";

/// Those of one section, after those that it inherits. `entries` have their keys in lower case.
pub fn differences(
    raw: &RawSection<'_>,
    entries: &[(String, &Entry<'_>)],
    parent: &Definition,
    game: &Definition,
    inherited: &[Difference],
) -> Vec<Difference> {
    let has = |key: &str| entries.iter().any(|(given, _)| given == key);
    let has_for = |key: &str, colour: Colour| has(&format!("{key}{colour}").to_lowercase());
    let has_for_both = |key: &str| Colour::BOTH.into_iter().all(|colour| has_for(key, colour));
    let settles = |key: &str| has(key) || has_for_both(key);
    let inherits = |key: &str, colour| !has(key) && !has_for(key, colour);
    // Whether a pawn promotes to this piece without the section saying so.
    let is_implied = |slot: PieceKey| {
        !game.uses_fairy_rules()
            && game.has(PieceKey::PAWN)
            && game.has(slot)
            && Colour::BOTH.into_iter().any(|colour| {
                inherits(PROMOTIONS, colour) && game.sides[colour].promotions.contains(&slot)
            })
    };

    let mut found: Vec<_> = inherited.iter().filter(|it| !settles(&it.remedy)).cloned().collect();
    let mut note = |line: usize, key: &str, remedy: &str, reading: &str| {
        let problem = Problem::new(line, key, Cause::Dialect { reading: reading.into() });
        found.push(Difference { problem, remedy: remedy.into() });
    };
    if raw.parent.is_none() && game.pieces.keys().any(|&slot| is_implied(slot)) {
        let reading = "has no promotions in a section with no parent and no promotionPieceTypes";
        note(raw.line, "", PROMOTIONS, reading);
    }
    if promotes_en_passant(game) && !promotes_en_passant(parent) {
        note(raw.line, "", "promotionregion", "never promotes by a capture en passant");
    }
    let mut by_line: Vec<_> = entries.iter().collect();
    by_line.arrange_by_key(|(_, entry)| entry.line);
    for (key, entry) in by_line {
        let mut note = |remedy: &str, reading: &str| note(entry.line, entry.key, remedy, reading);
        match keys::split_colour(key) {
            ("promotionregion" | "doublestepregion" | "triplestepregion" | "dropregion", None)
                if !has_for_both(key) =>
            {
                note(key, "ignores this key unless White or Black is added");
            }
            (stem @ ("castlingkingsidefile" | "castlingqueensidefile"), Some(_)) => {
                note(stem, "ignores this key if White or Black is added");
            }
            ("castlingrookpiece", Some(_)) => {
                note("castlingrookpieces", "knows only castlingRookPieces with White or Black");
            }
            _ => {}
        }
        let Some((slot, piece)) =
            PieceKey::from_key(key).and_then(|it| game.pieces.get_key_value(&it))
        else {
            continue;
        };
        if let Some(former) = parent.slot_of(piece.letter) {
            // It defines pieces in a fixed order, and each first removes whatever has its letter.
            if former >= *slot && is_implied(former) {
                let letter = game.pieces[&former].letter;
                note(
                    PROMOTIONS,
                    &format!(
                        "no longer promotes to {letter}, which is restated; add promotionPieceTypes"
                    ),
                );
            }
            let castles_as_heir = Colour::BOTH.into_iter().any(|colour| {
                let is_partner =
                    |game: &Definition| game.sides[colour].castling_partners.contains(slot);
                inherits("castlingrookpieces", colour) && is_partner(game) && !is_partner(parent)
            });
            if game.castling && castles_as_heir && !has("castlingrookpiece") {
                note(
                    "castlingrookpieces",
                    "does not castle with this piece; add castlingRookPieces",
                );
            }
        }
        if entry.value.contains(':') {
            piece.betza.foreign_readings(game.size).iter().for_each(|reading| note(key, reading));
        }
    }
    found
}

/// Whether a double step can pass a square on which the enemy's pawns promote.
fn promotes_en_passant(game: &Definition) -> bool {
    let is_passed = |at: Square, by: Colour| {
        let [origin, end] = [-1, 1].map(|way| game.size.step(at, 0, way * by.sign()));
        end.is_some() && origin.is_some_and(|it| game.sides[by].double_step_region.contains(it))
    };
    let promotes = |at: Square, colour: Colour| {
        let side = &game.sides[colour];
        side.promotion_region.contains(at)
            && side.en_passant_region.contains(at)
            && is_passed(at, !colour)
    };
    game.double_step
        && !game.is_fairy
        && game.has(PieceKey::PAWN)
        && game.size.coordinates().any(|at| Colour::BOTH.into_iter().any(|it| promotes(at, it)))
}
