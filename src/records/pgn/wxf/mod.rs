//! Xiangqi's own notation, as the World Xiangqi Federation spells it in ASCII.
//!
//! A move has four signs. Two say which piece moves, usually by its letter and its file. The third is
//! `+`, `-` or `=`, for forward, back or sideways. The last is the file where the piece ends, or how far
//! it goes if it stays on its own. Each side counts the files from its right.

mod chinese;
mod read;

use crate::board::{Colour, Naming, Square};
use crate::engine::{MoveDetails, MoveError, Piece, Position};
use crate::game::Move;
use crate::rules::{Definition, PieceKey};

impl Position {
    /// A legal move of Xiangqi or its kin in WXF notation. Other games get [SAN](Self::san), and so
    /// does a move that WXF cannot tell from another. [`parse_san`](Self::parse_san) reads both.
    ///
    /// ```
    /// let start = circlet::Variant::built_in("xiangqi")?.start();
    /// assert_eq!(start.wxf(start.parse_move("h3e3")?)?, "C2=5");
    /// assert_eq!(start.parse_san("H8+7"), start.parse_move("b1c3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn wxf(&self, played: Move) -> Result<String, MoveError> {
        self.legal(played).map(|played| self.wxf_text(played, &Naming::USUAL))
    }

    /// Like `wxf`, for a move that is known to be legal.
    pub(super) fn wxf_text(&self, played: Move, naming: &Naming) -> String {
        let text = self.wxf_rules().map(|rules| self.four_signs(rules, &self.details(played)));
        text.filter(|text| self.parse_san(text) == Ok(played))
            .unwrap_or_else(|| self.algebraic(played, naming))
    }

    /// The rules, if they are of a game that WXF suits.
    pub(super) fn wxf_rules(&self) -> Option<&Definition> {
        self.variant().definition().filter(|rules| {
            let board = &rules.geometry;
            rules.has(PieceKey::HORSE) && !board.is_hexagonal() && board.size.files <= 9
        })
    }

    /// As in Fairy-Stockfish, `+` and `-` stand for the front and the rear piece of two only if the
    /// other has room for the same move. Of more, or of several pairs, a number from the front
    /// stands for the letter.
    pub(crate) fn four_signs(&self, rules: &Definition, details: &MoveDetails) -> String {
        let (tandems, from) = (self.tandems(details.piece()), details.from);
        let (letter, file) = (self.synonym(details.piece), self.wxf_file(from));
        let own: Vec<Square> = tandems.iter().copied().filter(|at| at.file == from.file).collect();
        let piece = match own.iter().position(|&at| at == from) {
            Some(place) if tandems.len() > 2 => format!("{}{file}", place + 1),
            Some(place) if self.has_room(rules, details, own[1 - place]) => {
                format!("{letter}{}", ['+', '-'][place])
            }
            _ => format!("{letter}{file}"),
        };
        let (sign, number) = self.course(details);
        format!("{piece}{sign}{number}")
    }

    /// Whether the same step from another square of the file would end where the piece may stand.
    fn has_room(&self, rules: &Definition, details: &MoveDetails, other: Square) -> bool {
        let rank = (other.rank + details.to.rank).checked_sub(details.from.rank);
        let regions = &rules.sides[self.side_to_move()].fairy.mobility;
        let is_its = |key| rules.pieces.get(key).is_some_and(|it| it.letter == details.piece);
        rank.map(|rank| Square { rank, ..details.to }).is_some_and(|end| {
            rules.geometry.contains(end)
                && regions.iter().all(|(key, region)| !is_its(key) || region.contains(end))
        })
    }

    /// The last two signs of a move.
    fn course(&self, details: &MoveDetails) -> (char, u8) {
        let (from, to) = (details.from, details.to);
        let sign = match (to.rank > from.rank) == (self.side_to_move() == Colour::White) {
            _ if to.rank == from.rank => '=',
            true => '+',
            false => '-',
        };
        (sign, if to.file == from.file { to.rank.abs_diff(from.rank) } else { self.wxf_file(to) })
    }

    fn wxf_file(&self, at: Square) -> u8 {
        match self.side_to_move() {
            Colour::White => self.variant().files() - at.file,
            Colour::Black => at.file + 1,
        }
    }

    /// The pieces of one kind that share a file with another: from the right, and from the front.
    fn tandems(&self, piece: Piece) -> Vec<Square> {
        let all: Vec<Square> = self.pieces().filter(|it| it.1 == piece).map(|it| it.0).collect();
        let has_company = |at: &Square| all.iter().any(|it| it.file == at.file && it != at);
        let mut tandems: Vec<Square> = all.iter().copied().filter(has_company).collect();
        tandems.sort();
        if piece.colour() == Colour::White {
            tandems.reverse();
        }
        tandems
    }
}
