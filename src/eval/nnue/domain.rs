//! The games that a network or a data file is for. It is stored as lines of text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use super::Motif;
use crate::board::{Geometry, Reflection, Size, SquareIndex};
use crate::game::Place;
use crate::io::text::quoted;
use crate::rules::Definition;
use crate::rules::betza::{Betza, Space};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    variants: BTreeSet<String>,
    board: String,
    cells: usize,
    /// Whether a position and its mirror image count as the same.
    mirrors: bool,
    /// The Betza of each letter, or in Stations its marks.
    pieces: BTreeMap<char, String>,
}

/// How the games of one domain fall outside another, which the messages call "it".
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("it is for {}, not {other}", first_few(own))]
    Variant { own: Vec<String>, other: String },
    #[error("its board is {}, not {other}", quoted(own))]
    Board { own: String, other: String },
    #[error("its piece {letter} moves as {}, not {}", quoted(own), quoted(other))]
    Moves { letter: char, own: String, other: String },
    #[error("it does not know the piece {0}")]
    UnknownPiece(char),
}

fn first_few(names: &[String]) -> String {
    let (shown, rest) = names.split_at(names.len().min(4));
    quoted(&shown.join(", ")) + if rest.is_empty() { "" } else { " and others" }
}

impl Domain {
    pub fn new(
        variant: &str,
        board: String,
        cells: usize,
        pieces: impl Iterator<Item = (char, String)>,
        mirrors: bool,
    ) -> Self {
        Self {
            variants: [variant.to_owned()].into(),
            board,
            cells,
            mirrors,
            pieces: pieces.collect(),
        }
    }

    /// The board's name tells the goals too, so that a network for one is never used for another.
    /// `mirrors` says whether the rules besides the board and the moves are the same in a mirror.
    pub fn of(rules: &Definition, cells: usize, mirrors: bool) -> Self {
        let mirrors = mirrors
            && rules.geometry.reflection(Reflection::MIRROR).is_some()
            && rules.kinds().all(|(_, piece)| piece.betza.is_symmetric());
        let board =
            [rules.geometry.signature()].into_iter().chain(rules.traits().map(str::to_owned));
        let pieces = rules.kinds().map(|(_, piece)| (piece.letter, piece.betza.text().to_owned()));
        Self::new(
            &rules.canonical_name,
            board.collect::<Vec<_>>().join(" "),
            cells,
            pieces,
            mirrors,
        )
    }

    /// The same game under an ancestor's name, if `other` has only that.
    pub fn named_as_in(mut self, other: &Self, forebears: &[String]) -> Self {
        let forebear = forebears.iter().find(|name| other.includes(name));
        if let Some(name) = forebear.filter(|_| self.variants.is_disjoint(&other.variants)) {
            self.variants = [name.clone()].into();
        }
        self
    }

    /// Takes the names of `other`, for games that are known to be the same.
    pub fn rename_as(&mut self, other: &Self) {
        self.variants.clone_from(&other.variants);
    }

    pub fn includes(&self, variant: &str) -> bool {
        self.variants.contains(variant)
    }

    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.variants.iter().map(String::as_str)
    }

    /// Each letter, and how it moves.
    pub fn pieces(&self) -> impl Iterator<Item = (char, &str)> {
        self.pieces.iter().map(|(&letter, moves)| (letter, moves.as_str()))
    }

    /// A piece's moves, unless it is a ship of Stations.
    pub fn betza(&self, moves: &str) -> Option<Betza> {
        let space = Space { tiling: Geometry::tiling_of(&self.board), ..Space::default() };
        let rectangle = self.size().filter(|size| size.files.max(size.ranks) <= Size::MAX.files);
        Betza::parse(moves, rectangle.map_or(space, |size| Space::of(&Geometry::rectangle(size))))
            .ok()
    }

    fn move_alike(&self, first: &str, second: &str) -> bool {
        let both = || self.betza(first).zip(self.betza(second));
        first == second || both().is_some_and(|(first, second)| first.moves_as(&second))
    }

    /// Of a board of squares.
    pub fn size(&self) -> Option<Size> {
        let (files, ranks) = self.board.split(' ').next()?.split_once('x')?;
        let size = Size { files: files.parse().ok()?, ranks: ranks.parse().ok()? };
        (1..=self.cells)
            .contains(&(usize::from(size.files) * usize::from(size.ranks)))
            .then_some(size)
    }

    /// The families of rules, as `Definition::traits` names them.
    pub fn families(&self) -> BTreeSet<&str> {
        self.board.split(' ').skip(1).collect()
    }

    pub fn has_hands(&self) -> bool {
        self.families().contains("drops")
    }

    /// How many families of rules only one of the two has.
    pub fn rules_apart(&self, other: &Self) -> usize {
        self.families().symmetric_difference(&other.families()).count()
    }

    /// Changes with the board, the families of rules and the pieces, but not with the names.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(Self { variants: BTreeSet::new(), ..self.clone() }.to_string().as_bytes())
    }

    pub const fn cells(&self) -> usize {
        self.cells
    }

    pub const fn mirrors(&self) -> bool {
        self.mirrors
    }

    /// One input for each owner, letter and cell.
    pub fn inputs(&self) -> usize {
        2 * self.pieces.len() * self.cells
    }

    /// The inputs of so many motifs, which follow all those of the pieces.
    pub fn motif_inputs(&self, motifs: usize) -> Range<usize> {
        self.inputs()..self.inputs() + Motif::INPUTS * motifs
    }

    /// The first input of a letter, for the viewer's own pieces or the opponent's.
    pub fn first_input(&self, letter: char, is_own: bool) -> usize {
        let index = self.pieces.range(..letter).count();
        (2 * index + usize::from(!is_own)) * self.cells
    }

    /// Each letter, with the ways of moving that it may have in common with others.
    pub fn traits(&self) -> impl Iterator<Item = (char, Vec<String>)> {
        self.pieces.iter().map(|(&letter, moves)| match self.betza(moves) {
            Some(betza) => (letter, betza.terms().map(str::to_owned).collect()),
            None => (letter, moves.split_whitespace().map(str::to_owned).collect()),
        })
    }

    /// Explains why the games of `other` are not all within this domain, if they are not.
    pub fn check_covers(&self, other: &Self) -> Result<(), Mismatch> {
        if let Some(missing) = other.variants.difference(&self.variants).next() {
            let own = self.variants.iter().cloned().collect();
            return Err(Mismatch::Variant { own, other: missing.clone() });
        }
        self.check_agrees(other)?;
        match other.pieces.keys().find(|letter| !self.pieces.contains_key(letter)) {
            Some(&letter) => Err(Mismatch::UnknownPiece(letter)),
            None => Ok(()),
        }
    }

    fn check_agrees(&self, other: &Self) -> Result<(), Mismatch> {
        if (&self.board, self.cells) != (&other.board, other.cells) {
            return Err(Mismatch::Board { own: self.board.clone(), other: other.board.clone() });
        }
        for (&letter, moves) in &other.pieces {
            if let Some(own) = self.pieces.get(&letter).filter(|own| !self.move_alike(own, moves)) {
                return Err(Mismatch::Moves { letter, own: own.clone(), other: moves.clone() });
            }
        }
        Ok(())
    }

    /// Widens the domain. The games must share a board, and agree on the letters that they share.
    pub fn absorb(&mut self, other: &Self) -> Result<(), Mismatch> {
        self.check_agrees(other)?;
        self.variants.extend(other.variants.iter().cloned());
        self.pieces.extend(other.pieces.clone());
        self.mirrors &= other.mirrors;
        Ok(())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let mut field = |name: &str| lines.next()?.strip_prefix(name)?.strip_prefix(' ');
        let variants = field("variants")?.split(' ').map(str::to_owned).collect();
        let board = field("board")?.to_owned();
        let cells = field("cells")?
            .parse()
            .ok()
            .filter(|cells| (1..=SquareIndex::COUNT + Place::COUNTERS).contains(cells))?;
        let mirrors = field("mirrors")?.parse().ok()?;
        let pieces = lines.map(|line| {
            let (letter, moves) = line.strip_prefix("piece ")?.split_once(' ')?;
            Some((letter.parse().ok().filter(char::is_ascii_uppercase)?, moves.to_owned()))
        });
        Some(Self { variants, board, cells, mirrors, pieces: pieces.collect::<Option<_>>()? })
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "variants {}", self.variants().collect::<Vec<_>>().join(" "))?;
        writeln!(
            formatter,
            "board {}\ncells {}\nmirrors {}",
            self.board, self.cells, self.mirrors
        )?;
        self.pieces
            .iter()
            .try_for_each(|(letter, moves)| writeln!(formatter, "piece {letter} {moves}"))
    }
}
