//! A game whose tables have been built.

#![warn(missing_docs)]

use std::fmt;
use std::sync::Arc;

use super::compiled::{self, AnyGame, AnyPosition};
use super::{Piece, Position};
use crate::board::cpu::Cpu;
use crate::board::{Colour, Square, hex};
use crate::eval::Odds;
use crate::game::fairy::Fairy;
use crate::game::grid::Grid;
use crate::game::stations::{self, Stations, ships};
use crate::game::{FenError, Setup};
use crate::rules::Definition;

/// Which game a variant is.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Family {
    /// One of those on a square board.
    Grid(Arc<Definition>),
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
    chess960: bool,
}

impl Variant {
    /// Fails if the start position contradicts the rules.
    pub(super) fn compile(family: Family, cpu: Cpu) -> Result<Self, FenError> {
        let (game, setup, chess960) = match &family {
            Family::Stations => {
                let setup = Setup::parse(stations::START, hex::SIZE)?;
                (compiled::compile(Stations { cpu }, cpu), setup, false)
            }
            Family::Grid(rules) => {
                let game = if rules.is_fairy {
                    compiled::compile(Fairy::new(rules.clone(), cpu)?, cpu)
                } else if rules.size.files <= 8 && rules.size.ranks <= 8 {
                    compiled::compile(Grid::<u64>::new(rules.clone(), cpu)?, cpu)
                } else {
                    compiled::compile(Grid::<u128>::new(rules.clone(), cpu)?, cpu)
                };
                (game, Setup::start(rules)?, rules.chess960)
            }
        };
        let mut notes = Vec::new();
        let start = game.clone().position(&setup, chess960, &mut notes)?;
        // Sections with fairy rules are mostly written for engines that overlook stale rights.
        notes.retain(|_| !matches!(&family, Family::Grid(rules) if rules.is_fairy));
        if start.legal_moves().is_empty() {
            notes.push("the side to move has no legal move".into());
        }
        if let Some(note) = notes.into_iter().next() {
            return Err(FenError::Impossible(note));
        }
        Ok(Self { shared: Arc::new(Shared { family, game, start }), chess960 })
    }

    /// The name that selects this game, in lower case.
    pub fn name(&self) -> &str {
        self.definition().map_or(stations::NAME, |rules| &rules.name)
    }

    /// The number of files.
    pub fn files(&self) -> u8 {
        self.game().size().files
    }

    /// The number of ranks.
    pub fn ranks(&self) -> u8 {
        self.game().size().ranks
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
    #[doc(hidden)]
    pub fn moves_as(&self, piece: Piece) -> Option<char> {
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
        let squares = self.game().size().coordinates();
        squares.filter(|&at| region.is_some_and(|region| region.contains(at))).collect()
    }

    /// The position that games start from.
    pub fn start(&self) -> Position {
        Position::new(self.clone(), self.shared.start.clone(), 1)
    }

    /// Reads a FEN. Castling rights and en passant squares that cannot be true are dropped.
    pub fn position(&self, fen: &str) -> Result<Position, FenError> {
        self.position_with_notes(fen, &mut Vec::new())
    }

    /// Like `position`, and says in `notes` what was dropped.
    #[doc(hidden)]
    pub fn position_with_notes(
        &self,
        fen: &str,
        notes: &mut Vec<String>,
    ) -> Result<Position, FenError> {
        let setup = self.game().read(fen)?;
        let inner = self.shared.game.clone().position(&setup, self.chess960, notes)?;
        Ok(Position::new(self.clone(), inner, setup.move_number))
    }

    /// The same game, with Chess960's castling rights and notation if it lacks them and `wanted`.
    #[doc(hidden)]
    pub fn with_chess960(&self, wanted: bool) -> Self {
        let chess960 = self.definition().is_some_and(|rules| rules.chess960 || wanted);
        Self { shared: self.shared.clone(), chess960 }
    }

    #[doc(hidden)]
    pub const fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The rules of a game on a square board.
    #[doc(hidden)]
    pub fn definition(&self) -> Option<&Definition> {
        match &self.shared.family {
            Family::Grid(rules) => Some(rules),
            Family::Stations => None,
        }
    }

    #[doc(hidden)]
    pub fn is_stations(&self) -> bool {
        matches!(self.shared.family, Family::Stations)
    }

    /// Those of the nearest game for which they were fitted.
    #[doc(hidden)]
    pub fn odds(&self) -> Odds {
        match self.definition() {
            None => Odds::STATIONS,
            Some(rules) if rules.drops.captures_to_hand => Odds::DROPS,
            Some(rules) if rules.size.files > 8 || rules.size.ranks > 8 => Odds::LARGE_BOARD,
            Some(_) => Odds::SMALL_BOARD,
        }
    }

    /// The name that all names for this game share.
    #[doc(hidden)]
    pub fn canonical_name(&self) -> &str {
        self.definition().map_or(stations::NAME, |rules| &rules.canonical_name)
    }

    /// That name, then those of the ancestors that play alike.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &str> {
        let forebears = self.definition().into_iter().flat_map(|rules| &rules.forebears);
        [self.canonical_name()].into_iter().chain(forebears.map(String::as_str))
    }

    #[doc(hidden)]
    pub fn game(&self) -> &dyn AnyGame {
        &*self.shared.game
    }

    /// XBoard numbers the ranks from 0 on boards of exactly ten.
    #[doc(hidden)]
    pub fn xboard_first_rank(&self) -> u8 {
        u8::from(self.game().size().ranks != 10)
    }

    /// Whether both have the same rules, so that what was learnt about one holds for the other.
    #[doc(hidden)]
    pub fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) || self.shared.family == other.shared.family
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Variant").field(&self.name()).finish()
    }
}
