//! The games on offer: the built-in ones, and those from users' files.

#![warn(missing_docs)]

mod listing;
mod loading;

use std::sync::{Arc, LazyLock, OnceLock};

use super::Variant;
use super::variant::Family;
use crate::board::cpu::Cpu;
use crate::game::stations;
use crate::io::text::{quoted, suggestion};
use crate::rules::{self, Army, Content, Definition};
pub use loading::Loaded;

/// No section's name can hold this. It keeps XBoard from mistaking a name, and means nothing here.
pub const NAME_BREAK: char = '~';

/// What GUIs and PGN files call some of the games.
const ALIASES: [(&str, &str); 15] = [
    ("standard", "chess"),
    ("normal", "chess"),
    ("fromposition", "chess"),
    ("chess960", "fischerandom"),
    ("fischerrandom", "fischerandom"),
    ("grandchess", "grand"),
    ("three-check", "3check"),
    ("threecheck", "3check"),
    ("3-check", "3check"),
    ("five-check", "5check"),
    ("koth", "kingofthehill"),
    ("atomicchess", "atomic"),
    ("hordechess", "horde"),
    ("suicidechess", "suicide"),
    ("giveawaychess", "giveaway"),
];

/// The names under which XBoard reads opening files, with the games that they usually stand for.
pub const GENERIC_NAMES: [(&str, &str); 3] =
    [("fairy", "sloppyslippers"), ("10x10+0_fairy", "euchess"), ("9x9+0_elven", "stations")];

/// Why a variant or a variant file is not available.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// No game has this name.
    #[error("unknown variant {}{hint}", quoted(name))]
    Unknown {
        /// The name asked for.
        name: String,
        /// A suggestion, or nothing.
        hint: String,
    },
    /// A file has a section of this name that Circlet cannot play.
    #[error("variant {} is refused: {}", quoted(name), reasons.join("; "))]
    Refused {
        /// The section's name.
        name: String,
        /// Each with its line and key.
        reasons: Vec<String>,
    },
    /// The file as a whole could not be used.
    #[error("{0}")]
    File(String),
}

fn normalised(name: &str) -> String {
    name.to_lowercase().replace(|it: char| it.is_whitespace() || it == NAME_BREAK, "")
}

/// Variants by name. Tables are built only when a variant is asked for.
///
/// ```
/// let mut catalog = circlet::Catalog::new();
/// catalog.load("[gryphons:chess]\ncustomPiece1 = q:[F?R]")?;
/// assert_eq!(catalog.variant("gryphons")?.start().perft(1), 20);
/// # Ok::<(), circlet::VariantError>(())
/// ```
#[derive(Clone)]
pub struct Catalog {
    /// Pairings are not among them, since there are too many: each is made when it is asked for.
    games: Vec<Arc<Definition>>,
    armies: Vec<Arc<Army>>,
    refused: Vec<Loaded>,
    /// The games with the pairings that are listed, once someone has wanted a list.
    listing: Arc<OnceLock<Vec<Arc<Definition>>>>,
}

static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| {
    let (mut games, mut armies) = (Vec::new(), Vec::new());
    for section in rules::load(&rules::BUILT_IN.concat(), &[], &[]) {
        match section.content.expect("the tests load every built-in game") {
            Content::Game(rules) => games.push(rules),
            Content::Army(army) => armies.push(army),
        }
    }
    Catalog { games, armies, refused: Vec::new(), listing: Arc::default() }
});

impl Variant {
    /// Builds the tables of a built-in game, such as `euchess`, `stations` or `slippers-fide`.
    pub fn built_in(name: &str) -> Result<Self, VariantError> {
        Catalog::new().variant(name)
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

impl Catalog {
    /// The built-in games.
    pub fn new() -> Self {
        BUILT_IN.clone()
    }

    /// Builds a game's tables. Letter case and spaces in the name do not matter.
    pub fn variant(&self, name: &str) -> Result<Variant, VariantError> {
        self.variant_on(name, Cpu::detect())
    }

    pub(crate) fn variant_on(&self, name: &str, cpu: Cpu) -> Result<Variant, VariantError> {
        let wanted = normalised(name);
        let refusal = |reasons| VariantError::Refused { name: wanted.clone(), reasons };
        // Never fall back on a built-in game that the user meant to replace.
        if let Some(refused) = self.refused.iter().find(|it| !it.is_army && it.name == wanted) {
            return Err(refusal(refused.problems.clone()));
        }
        if let Some(army) = self.refused.iter().find(|it| it.is_behind(&wanted))
            && self.game(&wanted).is_none()
        {
            let reasons = army.problems.iter().map(|it| format!("[{}] {it}", army.name));
            return Err(refusal(reasons.collect()));
        }
        let alias = ALIASES.iter().find(|alias| alias.0 == wanted);
        let family = match self.definition(&wanted).or_else(|| self.definition(alias?.1)) {
            Some(rules) => Family::Grid(rules),
            None if wanted == stations::NAME => Family::Stations,
            None => {
                let hint = match self.army(&wanted) {
                    Some(_) => format!("; it is an army, so name two, as in '{wanted}-fide'"),
                    None => suggestion(name, self.names()),
                };
                return Err(VariantError::Unknown { name: name.into(), hint });
            }
        };
        Variant::compile(family, cpu).map_err(|error| refusal(vec![error.to_string()]))
    }

    /// A section comes before a pairing of the same name.
    #[doc(hidden)]
    pub fn definition(&self, name: &str) -> Option<Arc<Definition>> {
        let pairing = |[white, black]: [&Army; 2]| Arc::new(rules::pairing(white, black));
        self.game(name).cloned().or_else(|| self.armies_of(name).map(pairing))
    }

    fn game(&self, name: &str) -> Option<&Arc<Definition>> {
        self.games.iter().find(|rules| rules.name == name)
    }

    fn army(&self, name: &str) -> Option<&Army> {
        self.armies.iter().find(|army| army.name == name).map(|army| &**army)
    }

    fn armies_of(&self, pairing: &str) -> Option<[&Army; 2]> {
        let [white, black] = rules::armies_of(pairing)?;
        Some([self.army(white)?, self.army(black)?])
    }
}
