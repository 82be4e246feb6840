//! The games by name, and what can be asked of one without a position.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::engine::{Catalog, Variant, VariantError};

/// Fairy-Stockfish lists these beside the games that they stand for.
const ALIASES: [&str; 3] = ["fairy", "mini", "normal"];
/// The built-in games that Fairy-Stockfish lacks, pairings apart. Its users' files may define them.
const OWN_GAMES: [&str; 16] = [
    "changeover",
    "chess12x12",
    "circulargryphon",
    "elven",
    "euchess",
    "extrapieces",
    "glinski",
    "gryphon",
    "lion",
    "mccooey",
    "omega",
    "rifle",
    "shafran",
    "shoot",
    "sloppyslippers",
    "sweet16",
];
/// Fairy-Stockfish's start positions for these have only the side and the counters after the board.
const SHORT_STARTS: [&str; 16] = [
    "breakthrough",
    "checkshogi",
    "clobber",
    "clobber10",
    "dobutsu",
    "euroshogi",
    "gorogoro",
    "judkins",
    "kyotoshogi",
    "micro",
    "minishogi",
    "okisakishogi",
    "shogi",
    "shoshogi",
    "torishogi",
    "yarishogi",
];

/// A [`Catalog`] that builds each game's tables only once, and in which a name keeps its first meaning.
#[derive(Clone)]
pub struct Variants {
    catalog: Catalog,
    /// The names that no section may take.
    taken: HashSet<String>,
    built: HashMap<String, Variant>,
}

impl Default for Variants {
    fn default() -> Self {
        Self::new()
    }
}

impl Variants {
    /// The built-in games.
    pub fn new() -> Self {
        let catalog = Catalog::new();
        let is_pairing = |name: &str| {
            name.split_once('-').is_some_and(|(white, _)| catalog.armies().contains(&white))
        };
        let shared = catalog
            .names()
            .into_iter()
            .filter(|name| !OWN_GAMES.contains(name) && !is_pairing(name));
        let taken = shared.chain(ALIASES).map(String::from).collect();
        Self { catalog, taken, built: HashMap::new() }
    }

    /// The names of the games, in alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let mut names = [&self.catalog.names()[..], &ALIASES].concat();
        names.sort_unstable();
        names
    }

    /// The game of that name.
    pub fn get(&mut self, name: &str) -> Result<Variant, VariantError> {
        if !self.built.contains_key(name) {
            self.built.insert(name.into(), self.catalog.variant(name)?);
        }
        Ok(self.built[name].clone())
    }

    /// Adds the sections of a variant file, but passes over those whose names are taken. One that
    /// Circlet cannot play is refused, with its reasons, only when it is asked for.
    pub fn load(&mut self, text: &str) -> Result<(), VariantError> {
        let (mut added, mut kept, mut is_new) = (HashSet::new(), String::new(), false);
        for line in text.trim_start_matches('\u{feff}').lines() {
            if let Some(header) = line.trim_start().strip_prefix('[') {
                let name =
                    header.split([':', ']']).next().unwrap_or_default().trim().to_lowercase();
                is_new = !self.taken.contains(&name) && added.insert(name);
            }
            // The other lines stay as empty ones, so that errors have the right numbers.
            kept.extend([if is_new { line } else { "" }, "\n"]);
        }
        if !added.is_empty() {
            self.catalog.open(&kept)?;
            self.taken.extend(added);
            self.built.clear();
        }
        Ok(())
    }

    /// Like [`load`](Self::load), for a file in any usual encoding.
    pub fn load_file(&mut self, path: &Path) -> Result<(), VariantError> {
        self.load(&Catalog::text_of(path)?)
    }

    /// The same games, for reading [records](crate::pgn).
    pub const fn catalog(&self) -> &Catalog {
        &self.catalog
    }
}

/// The start position as the game's definition spells it, which may lack some fields.
pub fn start_fen(variant: &Variant) -> String {
    let Some(rules) = super::familiar_rules(variant) else { return variant.start().fen() };
    let fen = &rules.start_fen;
    match variant.name() {
        "karouk" => fen.replace("1+1 ", ""),
        name if SHORT_STARTS.contains(&name) => {
            format!("{} w 0 1", fen.split(' ').next().unwrap_or_default().replace("[]", "[-]"))
        }
        _ => fen.clone(),
    }
}

/// Whether a captured piece goes to its captor's hand.
pub fn captures_to_hand(variant: &Variant) -> bool {
    variant.definition().is_some_and(|rules| rules.drops.captures_to_hand)
}
