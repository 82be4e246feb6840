//! Finds the rules and the start position that a game's tags mean.

use std::collections::HashMap;

use super::Tags;
use super::error::Cause;
use crate::board::Colour;
use crate::engine::{Catalog, Position, Variant, VariantError};
use crate::records::chess960;

/// The armies and their letters. pychess tags every pairing of them `Cwda`.
const ARMIES: [(&str, &str); 5] = [
    ("fide", "rnbq"),
    ("clobberers", "dwac"),
    ("nutters", "giho"),
    ("rookies", "smfe"),
    ("slippers", "yluv"),
];
/// The pairing that pychess writes no FEN for.
const USUAL_ARMIES: &str = "fide-clobberers";

/// Builds each variant's tables once for a whole file.
pub struct Starts<'a> {
    catalog: &'a Catalog,
    /// For games that do not say, or say only `fairy`.
    assumed: Option<Variant>,
    variants: HashMap<String, Variant>,
}

impl<'a> Starts<'a> {
    pub fn new(catalog: &'a Catalog, assumed: Option<Variant>) -> Self {
        Self { catalog, assumed, variants: HashMap::new() }
    }

    /// One position, or two with the likelier first if the game may be Chess960 without saying so.
    pub fn candidates(&mut self, tags: &Tags) -> Result<Vec<Position>, Cause> {
        let fen = tags.get("FEN").filter(|fen| !fen.trim().is_empty());
        let variant = self.variant(tags.get("Variant").unwrap_or_default().trim(), fen)?;
        let Some(fen) = fen else { return Ok(vec![variant.start()]) };
        if let Some(position) = chess960::exact_position(&variant, fen) {
            return Ok(vec![position]);
        }
        let mut candidates = vec![variant.position(fen)?];
        let twin = chess960::twin(&variant, |name| self.named(name).ok());
        candidates.extend(twin.and_then(|twin| chess960::exact_position(&twin, fen)));
        if chess960::names_files(fen) || self.assumed.is_none() && chess960::is_mirrored(fen) {
            candidates.reverse();
        }
        Ok(candidates)
    }

    fn variant(&mut self, name: &str, fen: Option<&str>) -> Result<Variant, VariantError> {
        let parent = name.rsplit("+0_").next().unwrap_or_default().to_ascii_lowercase();
        match (parent.as_str(), &self.assumed) {
            ("" | "?" | "fairy" | "elven", Some(assumed)) => Ok(assumed.clone()),
            ("" | "?" | "fairy" | "elven", None) => self.named(self.catalog.guess(name, fen)),
            ("cwda", _) if !self.catalog.names().contains(&"cwda") => {
                self.named(&fen.map_or(USUAL_ARMIES.into(), pairing))
            }
            _ => self.named(name).or_else(|error| {
                let usual = name.strip_suffix("960").and_then(|usual| self.named(usual).ok());
                usual.map(|usual| usual.with_chess960(true)).ok_or(error)
            }),
        }
    }

    fn named(&mut self, name: &str) -> Result<Variant, VariantError> {
        if !self.variants.contains_key(name) {
            self.variants.insert(name.into(), self.catalog.variant(name)?);
        }
        Ok(self.variants[name].clone())
    }
}

/// Each side has the army that most of its pieces belong to, since a pawn may promote to either.
fn pairing(fen: &str) -> String {
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let army = |colour: Colour| {
        let own = || placement.chars().filter(|&letter| Colour::of_letter(letter) == colour);
        let count =
            |letters: &str| own().filter(|it| letters.contains(it.to_ascii_lowercase())).count();
        ARMIES.iter().rev().max_by_key(|army| count(army.1)).expect("there are armies").0
    };
    Colour::each(army).join("-")
}
