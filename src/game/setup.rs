//! A position as its FEN states it, before any rules have judged it.

use std::fmt::{self, Write};

use crate::board::{Colour, Geometry, PerColour, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    /// A wall, or a place outside the board.
    Blocked,
    /// Upper case for White.
    Piece(char),
}

/// What a FEN says about a piece besides its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    /// `+P`: it is the promoted form of the piece with that letter.
    Promoted,
    /// `Q~`: it goes to the hand as a pawn.
    FormerPawn,
    /// `N^`: it stands where it started, but has had its first move.
    Moved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub geometry: Geometry,
    /// Rank by rank from a1, for every name within its size.
    pub(super) cells: Vec<(Cell, Mark)>,
    /// A letter for each piece, in a game that has hands.
    pub hands: Option<String>,
    pub side: Colour,
    pub castling: String,
    /// Trust only the files: GUIs disagree about the rank on ten-rank boards.
    pub en_passant: Vec<Square>,
    /// The checks that each side must still give, in a game that counts them.
    pub checks_left: Option<PerColour<u8>>,
    /// While a count runs, its limit. The clock then has its plies.
    pub counting_limit: Option<u16>,
    pub clock: u16,
    pub move_number: u32,
    /// Whether the side that has just moved may be in check, as Fairy-Stockfish allows.
    pub tolerates_check: bool,
}

impl Setup {
    pub fn new(
        geometry: Geometry,
        side: Colour,
        clock: u16,
        cell: impl Fn(Square) -> Cell,
    ) -> Self {
        let cell = |at: Square| if geometry.contains(at) { cell(at) } else { Cell::Blocked };
        Self {
            geometry,
            cells: geometry.size.coordinates().map(|at| (cell(at), Mark::None)).collect(),
            hands: None,
            side,
            castling: String::new(),
            en_passant: Vec::new(),
            checks_left: None,
            counting_limit: None,
            clock,
            move_number: 1,
            tolerates_check: false,
        }
    }

    pub(super) fn index(&self, at: Square) -> usize {
        usize::from(at.rank) * usize::from(self.geometry.size.files) + usize::from(at.file)
    }

    pub fn cell(&self, at: Square) -> Cell {
        self.cells[self.index(at)].0
    }

    pub fn mark(&self, at: Square) -> Mark {
        self.cells[self.index(at)].1
    }

    /// The board's squares, each with what it holds.
    pub fn cells(&self) -> impl Iterator<Item = (Square, Cell)> {
        self.geometry.coordinates().map(|at| (at, self.cell(at)))
    }

    /// The same position under other names for the squares, such as those of the sheared board.
    pub fn renamed(&self, geometry: Geometry) -> Self {
        let rename = |at: Square| geometry.unshear(self.geometry.shear(at));
        let cells = Self::new(geometry, self.side, 0, |_| Cell::Empty).cells;
        let named = self.en_passant.iter().filter(|&&at| self.geometry.contains(at));
        let en_passant = named.filter_map(|&at| rename(at)).collect();
        let mut renamed = Self { geometry, cells, en_passant, ..self.clone() };
        for (old, new) in self.geometry.coordinates().filter_map(|at| Some((at, rename(at)?))) {
            let index = renamed.index(new);
            renamed.cells[index] = self.cells[self.index(old)];
        }
        renamed
    }

    pub fn place(&mut self, at: Square, letter: char, mark: Mark) {
        let index = self.index(at);
        self.cells[index] = (Cell::Piece(letter), mark);
    }

    pub fn clear(&mut self, at: Square) {
        let index = self.index(at);
        self.cells[index] = (Cell::Empty, Mark::None);
    }

    pub fn block(&mut self, at: Square) {
        let index = self.index(at);
        self.cells[index] = (Cell::Blocked, Mark::None);
    }

    /// The letter of each piece in the hands.
    pub fn held(&self) -> impl Iterator<Item = char> {
        self.hands.iter().flat_map(|letters| letters.chars())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, rank) in (0..self.geometry.size.ranks).rev().enumerate() {
            let row =
                Vec::from_iter(self.geometry.fen_rank(rank).map(|at| self.cells[self.index(at)]));
            if index > 0 {
                formatter.write_char('/')?;
            }
            for run in row.chunk_by(|left, right| left.0 == Cell::Empty && left == right) {
                match run[0] {
                    (Cell::Empty, _) => write!(formatter, "{}", run.len())?,
                    (Cell::Blocked, _) => formatter.write_char('*')?,
                    (Cell::Piece(letter), Mark::None) => formatter.write_char(letter)?,
                    (Cell::Piece(letter), Mark::Promoted) => write!(formatter, "+{letter}")?,
                    (Cell::Piece(letter), Mark::FormerPawn) => write!(formatter, "{letter}~")?,
                    (Cell::Piece(letter), Mark::Moved) => write!(formatter, "{letter}^")?,
                }
            }
        }
        if let Some(hands) = &self.hands {
            write!(formatter, "[{hands}]")?;
        }
        let side = if self.side == Colour::White { 'w' } else { 'b' };
        // As in Fairy-Stockfish, the limit of a count takes this field.
        let en_passant = match self.counting_limit {
            Some(limit) => limit.to_string(),
            None => self.en_passant.iter().map(Square::to_string).collect(),
        };
        let [castling, en_passant] =
            [&self.castling, &en_passant].map(|field| if field.is_empty() { "-" } else { field });
        write!(formatter, " {side} {castling} {en_passant}")?;
        if let Some(PerColour([white, black])) = self.checks_left {
            write!(formatter, " {white}+{black}")?;
        }
        write!(formatter, " {} {}", self.clock, self.move_number)
    }
}
