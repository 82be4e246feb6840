//! A variant as data.

use std::collections::BTreeMap;
use std::ops::BitAnd;

use super::betza::Betza;
use super::fairy::{Drops, FairySide, Goals, MoveRules};
use super::pieces::PieceKey;
use crate::board::{Bitboard, Colour, PerColour, Size, Square};

/// A type of piece, as its number within one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(u8);

impl Kind {
    pub const PAWN: Self = Self(0);
    pub const KING: Self = Self(1);
    /// Stands for an empty square.
    pub const NONE: Self = Self(31);
    /// The most kinds in one game, the numbers of pawn and king being taken in any case.
    pub const MOST: usize = 26;
    /// The size of a table that any kind can index, `NONE` included.
    pub const TABLE: usize = 32;

    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(u32);

impl KindSet {
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 == 1
    }

    pub const fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind.index())
    }

    pub const fn without(self, kind: Kind) -> Self {
        Self(self.0 & !(1 << kind.index()))
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        u64::from(self.0).squares().map(|bit| Kind::new(bit.index()))
    }
}

impl BitAnd for KindSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | 1 << kind.index()))
    }
}

/// A set of places that does not depend on the board's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region(u128);

impl Region {
    pub const NOWHERE: Self = Self(u128::EMPTY);
    pub const EVERYWHERE: Self = Self(u128::FULL);

    pub fn rank(rank: u8) -> Self {
        Size::LARGEST.coordinates().filter(|at| at.rank == rank).collect()
    }

    pub fn contains(self, at: Square) -> bool {
        self.0.has(u128::square(at))
    }

    pub fn on<B: Bitboard>(self, size: Size) -> B {
        B::from_coordinates(size.coordinates().filter(|&at| self.contains(at)))
    }
}

impl FromIterator<Square> for Region {
    fn from_iter<I: IntoIterator<Item = Square>>(places: I) -> Self {
        Self(u128::from_coordinates(places))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceDefinition {
    /// Upper case.
    pub letter: char,
    pub name: String,
    pub betza: Betza,
    /// Middlegame and endgame values where the file gives them, in its units.
    pub values: [Option<i32>; 2],
    /// A pawn may not promote to this piece while its side has so many.
    pub limit: Option<u32>,
}

/// What an ending, such as stalemate, means for the side that it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Draw,
    Loss,
    Win,
}

impl Fate {
    pub fn winner(self, side: Colour) -> Option<Colour> {
        match self {
            Self::Draw => None,
            Self::Loss => Some(!side),
            Self::Win => Some(side),
        }
    }
}

/// The side of the king that a castling partner stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the last file.
    King,
    /// Towards the a-file.
    Queen,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::King, Self::Queen];
}

/// The rules that may differ between White and Black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideRules {
    pub promotion_region: Region,
    pub promotions: Vec<PieceKey>,
    pub double_step_region: Region,
    /// Where this side may capture en passant.
    pub en_passant_region: Region,
    pub castling_king: PieceKey,
    pub castling_partners: Vec<PieceKey>,
    /// Where the king ends, by wing.
    pub castling_files: [u8; 2],
    pub fairy: FairySide,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    /// The name of the section that this one only renames, or its own.
    pub canonical_name: String,
    /// The ancestors that differ only in start, name or draw rules, nearest first.
    pub forebears: Vec<String>,
    pub size: Size,
    pub pieces: BTreeMap<PieceKey, PieceDefinition>,
    pub start_fen: String,
    pub sides: PerColour<SideRules>,
    pub mandatory_promotion: bool,
    pub immobility_illegal: bool,
    pub double_step: bool,
    pub castling: bool,
    /// Counted from each side's own edge.
    pub castling_rank: u8,
    /// Decides between several castling kings on that rank.
    pub castling_king_file: u8,
    /// Where to start looking inwards for the partner, by wing.
    pub castling_partner_files: [u8; 2],
    pub opposite_castling: bool,
    pub chess960: bool,
    pub stalemate: Fate,
    /// Moves by each side without a capture or pawn move that draw; 0 for no such rule.
    pub move_rule: u16,
    /// Occurrences of a position that draw; 0 for no such rule.
    pub repetition_rule: u16,
    pub goals: Goals,
    pub drops: Drops,
    pub moves: MoveRules,
    /// Whether it needs the generator that knows the rules in `fairy`.
    pub is_fairy: bool,
    pub xboard_table: Option<String>,
    /// The game of XBoard's own that this one is shown as, if not `fairy`.
    pub xboard_template: Option<String>,
    /// How many kinds XBoard makes room for in a hand, if not all that can get there.
    pub pocket_size: Option<u8>,
}

impl Default for Definition {
    /// Orthodox chess without its pieces, which is what a section with no parent starts from.
    fn default() -> Self {
        let side = |colour: Colour| {
            let rank = |relative| Size { files: 8, ranks: 8 }.relative_rank(colour, relative);
            SideRules {
                promotion_region: Region::rank(rank(7)),
                promotions: PieceKey::ORTHODOX_PROMOTIONS.to_vec(),
                double_step_region: Region::rank(rank(1)),
                en_passant_region: Region::EVERYWHERE,
                castling_king: PieceKey::KING,
                castling_partners: vec![PieceKey::ROOK],
                castling_files: [6, 2],
                fairy: FairySide::default(),
            }
        };
        Self {
            name: String::new(),
            canonical_name: String::new(),
            forebears: Vec::new(),
            size: Size { files: 8, ranks: 8 },
            pieces: BTreeMap::new(),
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            sides: PerColour::from_fn(side),
            mandatory_promotion: true,
            immobility_illegal: false,
            double_step: true,
            castling: true,
            castling_rank: 0,
            castling_king_file: 4,
            castling_partner_files: [Size::LARGEST.files - 1, 0],
            opposite_castling: false,
            chess960: false,
            stalemate: Fate::Draw,
            move_rule: 50,
            repetition_rule: 3,
            goals: Goals::default(),
            drops: Drops::default(),
            moves: MoveRules::default(),
            is_fairy: false,
            xboard_table: None,
            xboard_template: None,
            pocket_size: None,
        }
    }
}

impl Definition {
    /// The pieces with their numbers: the pawn, the king, then the others.
    pub fn kinds(&self) -> impl Iterator<Item = (Kind, &PieceDefinition)> + Clone {
        let mut others = (Kind::KING.index() + 1..).map(Kind::new);
        let mut pieces = self.pieces.iter();
        std::iter::from_fn(
            // A walk through the map in each of its many callers compiles slowly.
            #[inline(never)]
            move || match pieces.next()? {
                (&PieceKey::PAWN, piece) => Some((Kind::PAWN, piece)),
                (&PieceKey::KING, piece) => Some((Kind::KING, piece)),
                (_, piece) => Some((others.next()?, piece)),
            },
        )
    }

    pub fn all_kinds(&self) -> KindSet {
        self.kind_set(&[PieceKey::ANY])
    }

    /// The kinds that fill these slots; empty slots are passed over.
    pub fn kind_set(&self, slots: &[PieceKey]) -> KindSet {
        let is_named = |slot: &PieceKey| slots.contains(slot) || slots.contains(&PieceKey::ANY);
        let numbered = self.pieces.keys().zip(self.kinds());
        numbered.filter(|(slot, _)| is_named(slot)).map(|(_, (kind, _))| kind).collect()
    }

    pub fn kind(&self, slot: PieceKey) -> Option<Kind> {
        self.kind_set(&[slot]).kinds().next()
    }

    pub(super) fn slot_of(&self, letter: char) -> Option<PieceKey> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|(_, piece)| piece.letter == letter).map(|(&slot, _)| slot)
    }
}
