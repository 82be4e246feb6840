//! The games on offer: the built-in ones, and those from users' files.

mod checking;
mod files;
mod listing;

use std::sync::{Arc, LazyLock, OnceLock};

use super::Variant;
use super::rulesets::Rulesets;
use super::variant::Family;
use crate::board::cpu::Cpu;
use crate::game::stations;
use crate::io::text::{quoted, suggestion};
use crate::rules::builtin::{self, ALIASES};
use crate::rules::{self, Definition, SectionId, Sections};
use checking::Status;
pub use files::Loaded;
use listing::Listed;

/// No section's name can hold this. It keeps XBoard from mistaking a name, and means nothing here.
pub const NAME_BREAK: char = '~';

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
    /// Circlet cannot play the section of this name, or the well-known game.
    #[error("variant {} is refused: {}", quoted(name), reasons.join("; "))]
    Refused {
        /// The name of the section or the game.
        name: String,
        /// Those of a section have their line and key.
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
    sections: Sections,
    /// By section.
    statuses: Vec<Arc<Status>>,
    /// The games with the pairings that are listed, once someone has wanted a list.
    listing: Arc<OnceLock<Vec<Listed>>>,
    rulesets: Rulesets,
}

/// Its rulesets are replaced in each copy, since naming them here would link them into every program.
static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| {
    let mut sections = Sections::default();
    let ids = sections.add(&builtin::text());
    let statuses = ids.iter().map(|_| Arc::new(Status::built_in())).collect();
    let rulesets = Rulesets::Common(|| unreachable!("no game is compiled from this catalog"));
    Catalog { sections, statuses, listing: Arc::default(), rulesets }
});

/// Every catalog starts with the built-in sections.
fn is_built_in_section(id: SectionId) -> bool {
    id.index() < BUILT_IN.statuses.len()
}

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
        Self { rulesets: Rulesets::ALL, ..BUILT_IN.clone() }
    }

    /// The same games, for a program that must be small: it is linked with only the rulesets of the
    /// main games. To compile a game that needs another, the catalog calls `missing`.
    #[cfg(feature = "page")]
    pub(crate) fn with_common_rulesets(missing: fn() -> !) -> Self {
        Self { rulesets: Rulesets::Common(missing), ..BUILT_IN.clone() }
    }

    pub(crate) fn built_in_definition(name: &str) -> Option<Arc<Definition>> {
        BUILT_IN.definition(name)
    }

    /// Builds a game's tables. Letter case and spaces in the name do not matter. The first time that
    /// a section is used, its [warnings](Loaded::warnings) go to the `log` crate.
    pub fn variant(&self, name: &str) -> Result<Variant, VariantError> {
        self.variant_on(name, Cpu::detect()).inspect(|variant| self.log_warnings(variant))
    }

    pub(crate) fn variant_on(&self, name: &str, cpu: Cpu) -> Result<Variant, VariantError> {
        let mut wanted = normalised(name);
        if let Some(game) = builtin::meaning(&wanted)
            && self.sections.game(&wanted).is_none()
            && self.sections.pairing(&wanted).is_none()
        {
            wanted = game.into();
        }
        let refusal = |reasons| VariantError::Refused { name: wanted.clone(), reasons };
        // A section that is refused still hides the game that it was meant to replace.
        let family = if wanted == stations::NAME {
            Family::Stations
        } else if let Some(id) = self.sections.game(&wanted) {
            return self.compile(id, cpu).map_err(refusal);
        } else if let Some(armies) = self.sections.pairing(&wanted) {
            for id in armies {
                let headed = |reason| format!("[{}] {reason}", self.sections.name(id));
                self.check(id).map_err(|why| refusal(why.into_iter().map(headed).collect()))?;
            }
            Family::Defined(self.definition(&wanted).expect("both armies have been checked"))
        } else if let Some(rule) = rules::rule_of_game(&wanted) {
            return Err(refusal(vec![format!("Circlet does not support {rule}")]));
        } else {
            let unknown = || VariantError::Unknown { name: name.into(), hint: self.hint(&wanted) };
            // `atomic960` is `atomic` with Chess960's castling.
            let usual = wanted.strip_suffix("960").filter(|usual| !usual.ends_with("960"));
            return match usual.map(|usual| self.variant_on(usual, cpu)) {
                None | Some(Err(VariantError::Unknown { .. })) => Err(unknown()),
                Some(usual) => usual?.shuffled().ok_or_else(unknown),
            };
        };
        Variant::compile(family, self.rulesets, cpu, &mut Vec::new())
            .map_err(|why| refusal(vec![why.to_string()]))
    }

    /// What someone who asks for a game that does not exist may have meant.
    fn hint(&self, name: &str) -> String {
        if self.sections.army(name).is_some() {
            return format!("; it is an army, so name two, as in '{name}-fide'");
        }
        suggestion(name, self.names().into_iter().chain(ALIASES.map(|alias| alias.0)))
    }

    /// A section comes before a pairing of the same name.
    pub(crate) fn definition(&self, name: &str) -> Option<Arc<Definition>> {
        if let Some(id) = self.sections.game(name) {
            return self.sections.definition(id).cloned();
        }
        self.pair(self.sections.pairing(name)?)
    }

    fn pair(&self, armies: [SectionId; 2]) -> Option<Arc<Definition>> {
        let [white, black] = armies.map(|id| self.sections.pieces(id));
        Some(Arc::new(rules::pairing(white?, black?)))
    }
}
