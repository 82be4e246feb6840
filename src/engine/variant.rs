//! A game whose tables have been built.

use std::fmt;
use std::sync::Arc;

use super::Piece;
use super::compiled::{self, AnyGame, AnyPosition};
use super::rulesets::Rulesets;
use crate::board::cpu::Cpu;
use crate::board::{Colour, Geometry, Naming, Square, hex};
use crate::eval::Odds;
use crate::game::stations::{self, Stations, ships};
use crate::game::{FenError, Setup};
use crate::rules::Definition;

/// Which game a variant is.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Family {
    /// One that is given as data.
    Defined(Arc<Definition>),
    Stations,
}

struct Shared {
    family: Family,
    game: Arc<dyn AnyGame>,
    start: Arc<dyn AnyPosition>,
}

/// A set of rules, ready to play. Clones share their tables.
///
/// ```
/// use circlet::{Colour, Piece, Variant};
///
/// let slippers = Variant::built_in("sloppyslippers")?;
/// assert_eq!(slippers.piece_name(Piece::new(Colour::White, 'Y')), Some("Crowned Panda"));
/// assert!(slippers.position("4k3/8/8/8/8/8/8/Y3K3 w Q - 0 1").is_ok());
/// # Ok::<(), circlet::VariantError>(())
/// ```
#[derive(Clone)]
pub struct Variant {
    shared: Arc<Shared>,
    /// Whether its rules, or a name such as `atomic960`, give it Chess960's castling.
    is_shuffled: bool,
    /// Whether it has that castling, for one of those reasons or because a GUI or a FEN asks for it.
    chess960: bool,
}

impl Variant {
    /// Fails if the start position contradicts the rules. `notes` gets the rights that it drops.
    pub(super) fn compile(
        family: Family,
        rulesets: Rulesets,
        cpu: Cpu,
        notes: &mut Vec<String>,
    ) -> Result<Self, FenError> {
        let (game, setup, chess960) = match &family {
            Family::Stations => {
                let setup = Setup::parse(stations::START, hex::geometry())?;
                (compiled::compile(Stations { cpu }, cpu), setup, false)
            }
            Family::Defined(rules) => {
                (rulesets.compile(rules.clone(), cpu)?, Setup::start(rules)?, rules.chess960)
            }
        };
        let start = game.clone().position(&setup, chess960, notes)?;
        if start.legal_moves().is_empty() {
            return Err(FenError::Impossible("the side to move has no legal move".into()));
        }
        Ok(Self {
            shared: Arc::new(Shared { family, game, start }),
            is_shuffled: chess960,
            chess960,
        })
    }

    /// The name that selects this game, in lower case.
    pub fn name(&self) -> &str {
        self.definition().map_or(stations::NAME, |rules| &rules.name)
    }

    /// The number of files. A hexagonal board may skip a letter, as Gliński's does the j.
    pub fn files(&self) -> u8 {
        self.geometry().files().count() as u8
    }

    /// The number of ranks.
    pub fn ranks(&self) -> u8 {
        self.geometry().size.ranks
    }

    /// Whether the cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        self.geometry().is_hexagonal()
    }

    /// Every square of the board, rank by rank from a1.
    ///
    /// ```
    /// let glinski = circlet::Variant::built_in("glinski")?;
    /// assert_eq!((glinski.is_hexagonal(), glinski.squares().count()), (true, 91));
    /// # Ok::<(), circlet::VariantError>(())
    /// ```
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.geometry().coordinates()
    }

    pub(crate) fn geometry(&self) -> Geometry {
        self.game().geometry()
    }

    /// What people call a piece, such as `Crowned Panda`, if the game has it.
    pub fn piece_name(&self, piece: Piece) -> Option<&str> {
        match self.definition() {
            Some(rules) => {
                let letter = self.moves_as(piece)?;
                rules.pieces.values().find(|known| known.letter == letter).map(|known| &*known.name)
            }
            None => Some(ships::ship(ships::kind_of(piece.letter())?).class_name()),
        }
    }

    /// The letter of the piece whose moves this one has: in shogi, `G` for `+P`.
    pub(crate) fn moves_as(&self, piece: Piece) -> Option<char> {
        if !piece.is_promoted() {
            return Some(piece.letter());
        }
        let rules = self.definition()?;
        let is_base = |&(base, _): &(_, _)| rules.pieces[&base].letter == piece.letter();
        rules.promoted_forms().find(is_base).map(|(_, form)| rules.pieces[&form].letter)
    }

    /// The squares that a side wins by reaching, in a game that has such a goal.
    pub fn goal_squares(&self, colour: Colour) -> Vec<Square> {
        let region = self.definition().map(|rules| rules.sides[colour].fairy.flag_region);
        self.squares().filter(|&at| region.is_some_and(|region| region.contains(at))).collect()
    }

    pub(super) fn compiled_start(&self) -> Arc<dyn AnyPosition> {
        self.shared.start.clone()
    }

    /// Judges a raw setup by the rules. `notes` gets what was dropped from it.
    pub(super) fn validate(
        &self,
        setup: &Setup,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn AnyPosition>, FenError> {
        self.shared.game.clone().position(setup, self.chess960, notes)
    }

    /// The same game, with Chess960's castling rights and notation if it lacks them and `wanted`.
    #[must_use]
    pub fn with_chess960(&self, wanted: bool) -> Self {
        let chess960 = self.is_shuffled || wanted && !self.is_stations();
        Self { chess960, ..self.clone() }
    }

    /// The game that this one's name with `960` means. Stations has no such form.
    pub(super) fn shuffled(self) -> Option<Self> {
        (!self.is_stations()).then_some(Self { is_shuffled: true, chess960: true, ..self })
    }

    /// Whether it has Chess960's castling, which is written as the king taking its partner.
    pub const fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Whether its pieces are shuffled before each game.
    pub(crate) fn has_random_start(&self) -> bool {
        self.chess960 || self.definition().is_some_and(|rules| !rules.shuffle.groups.is_empty())
    }

    /// The rules of any game but Stations.
    pub(crate) fn definition(&self) -> Option<&Definition> {
        match &self.shared.family {
            Family::Defined(rules) => Some(rules),
            Family::Stations => None,
        }
    }

    pub(crate) fn is_stations(&self) -> bool {
        matches!(self.shared.family, Family::Stations)
    }

    /// Those of the nearest game for which they were fitted.
    pub(crate) fn odds(&self) -> Odds {
        match self.definition() {
            None => Odds::STATIONS,
            Some(rules) if rules.drops.captures_to_hand => Odds::DROPS,
            Some(_) if self.files() > 8 || self.ranks() > 8 => Odds::LARGE_BOARD,
            Some(_) => Odds::SMALL_BOARD,
        }
    }

    /// The name that all names for this game share.
    pub(crate) fn canonical_name(&self) -> &str {
        self.definition().map_or(stations::NAME, |rules| &rules.canonical_name)
    }

    /// That name, then those of the ancestors that play alike.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &str> {
        let forebears = self.definition().into_iter().flat_map(|rules| &rules.forebears);
        [self.canonical_name()].into_iter().chain(forebears.map(String::as_str))
    }

    pub(crate) fn game(&self) -> &dyn AnyGame {
        &*self.shared.game
    }

    pub(crate) fn xboard_naming(&self) -> Naming {
        Naming::xboard(&self.geometry())
    }

    /// Whether both have the same rules, so that what was learnt about one holds for the other.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) || self.shared.family == other.shared.family
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Variant").field(&self.name()).finish()
    }
}
