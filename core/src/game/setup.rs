//! A position as its FEN states it, before any rules have judged it.

use std::fmt::{self, Write};

use crate::board::{Colour, PerColour, Size, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    /// A wall, or a place outside the hexagon.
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
    pub size: Size,
    /// Rank by rank from a1.
    pub(super) cells: Vec<(Cell, Mark)>,
    /// A letter for each piece, in a game that has hands.
    pub hands: Option<String>,
    pub side: Colour,
    pub castling: String,
    /// Trust only the files: GUIs disagree about the rank on ten-rank boards.
    pub en_passant: Vec<Square>,
    /// The checks that each side must still give, in a game that counts them.
    pub checks_left: Option<PerColour<u8>>,
    pub clock: u16,
    pub move_number: u32,
}

impl Setup {
    pub fn new(size: Size, side: Colour, clock: u16, cell: impl Fn(Square) -> Cell) -> Self {
        Self {
            size,
            cells: size.coordinates().map(|at| (cell(at), Mark::None)).collect(),
            hands: None,
            side,
            castling: String::new(),
            en_passant: Vec::new(),
            checks_left: None,
            clock,
            move_number: 1,
        }
    }

    fn index(&self, at: Square) -> usize {
        usize::from(at.rank) * usize::from(self.size.files) + usize::from(at.file)
    }

    pub fn cell(&self, at: Square) -> Cell {
        self.cells[self.index(at)].0
    }

    pub fn mark(&self, at: Square) -> Mark {
        self.cells[self.index(at)].1
    }

    pub fn cells(&self) -> impl Iterator<Item = (Square, Cell)> {
        self.size.coordinates().zip(self.cells.iter().map(|&(cell, _)| cell))
    }

    pub fn place(&mut self, at: Square, letter: char, mark: Mark) {
        let index = self.index(at);
        self.cells[index] = (Cell::Piece(letter), mark);
    }

    pub fn clear(&mut self, at: Square) {
        let index = self.index(at);
        self.cells[index] = (Cell::Empty, Mark::None);
    }

    /// The letter of each piece in the hands.
    pub fn held(&self) -> impl Iterator<Item = char> {
        self.hands.iter().flat_map(|letters| letters.chars())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.cells.chunks(self.size.files.into()).rev().enumerate() {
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
        let en_passant: String = self.en_passant.iter().map(Square::to_string).collect();
        let [castling, en_passant] =
            [&self.castling, &en_passant].map(|field| if field.is_empty() { "-" } else { field });
        write!(formatter, " {side} {castling} {en_passant}")?;
        if let Some(PerColour([white, black])) = self.checks_left {
            write!(formatter, " {white}+{black}")?;
        }
        write!(formatter, " {} {}", self.clock, self.move_number)
    }
}
