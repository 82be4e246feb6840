//! Moves as coordinates: from-square, to-square and an optional sign, or a piece and where it drops.

#![warn(missing_docs)]

use super::xboard::notation::PASS;
use super::{MoveDetails, Position};
use crate::board::Square;
use crate::game::{Move, MoveType};
use crate::io::text::quoted;

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("{} is not a move", quoted(.0))]
    Unreadable(String),
    /// The text names no legal move.
    #[error("illegal move {}", quoted(.0))]
    Illegal(String),
    /// The text fits several legal moves.
    #[error("{} is ambiguous: it could be {}", quoted(.0), .1.join(" or "))]
    Ambiguous(String, Vec<String>),
    /// The move came from another position and is not legal in this one.
    #[error("the move is not legal in this position")]
    Foreign,
}

impl Position {
    /// A legal move in coordinates, such as `e2e4`, `b9b10m`, `e3e5c`, `P@e4` or `e7e8+`.
    pub fn move_text(&self, played: Move) -> String {
        self.coordinates(played, 1)
    }

    /// The legal move that `text` names in coordinates.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_coordinates(text, 1)
    }

    pub(crate) fn coordinates(&self, played: Move, first_rank: u8) -> String {
        let details = self.details(played);
        let (from, to) = (details.from.name(first_rank), details.to.name(first_rank));
        if played.is_drop() {
            return format!("{}@{to}", details.becomes().to_string().to_ascii_uppercase());
        }
        let mut text = from + &to;
        text.extend(suffix(played, &details).map(|sign| sign.to_ascii_lowercase()));
        text
    }

    /// Also reads `O-O` and `O-O-O`, with letters of either case or zeros, and XBoard's pass and its
    /// `=` for a promotion declined.
    #[doc(hidden)]
    pub fn parse_coordinates(&self, text: &str, first_rank: u8) -> Result<Move, MoveError> {
        let lower = text.to_ascii_lowercase();
        let mut moves = self.legal_moves();
        if let symbol @ ("O-O" | "O-O-O") = lower.replace(['o', '0'], "O").as_str() {
            moves.retain(|&it| self.details(it).castling.is_some_and(|it| it.symbol() == symbol));
            return self.only(text, &moves, first_rank);
        }
        if text == PASS {
            moves.retain(|candidate| candidate.is_pass());
            return self.only(text, &moves, first_rank);
        }
        let unreadable = || MoveError::Unreadable(text.into());
        if let Some((piece, to)) = lower.split_once('@') {
            let to = Square::parse(to, first_rank).ok_or_else(unreadable)?;
            moves.retain(|&candidate| {
                let details = self.details(candidate);
                candidate.is_drop()
                    && details.to == to
                    && details.becomes().to_string().eq_ignore_ascii_case(piece)
            });
            return self.only(text, &moves, first_rank);
        }
        let (from, to, sign) =
            split(lower.strip_suffix('=').unwrap_or(&lower), first_rank).ok_or_else(unreadable)?;
        moves.retain(|&candidate| {
            let details = self.details(candidate);
            let written = suffix(candidate, &details);
            let written = written.or(self.variant().is_stations().then_some(details.becomes));
            (details.from, details.to) == (from, to)
                && !candidate.is_drop()
                && (sign.is_none() || sign == written)
        });
        let is_bare = |&candidate: &Move| suffix(candidate, &self.details(candidate)).is_none();
        if sign.is_none() {
            if moves.iter().any(is_bare) {
                moves.retain(is_bare);
            } else if moves.len() == 1 && !self.variant().is_stations() {
                moves.clear();
            }
        }
        self.only(text, &moves, first_rank)
    }

    /// The one move that `text` was found to fit.
    #[doc(hidden)]
    pub fn only(&self, text: &str, fitting: &[Move], first_rank: u8) -> Result<Move, MoveError> {
        match fitting {
            [] => Err(MoveError::Illegal(text.into())),
            [only] => Ok(*only),
            several => {
                let names = several.iter().map(|&it| self.coordinates(it, first_rank));
                Err(MoveError::Ambiguous(text.into(), names.collect()))
            }
        }
    }

    /// Writes each move of a line with `write`, in the position where it is played.
    #[doc(hidden)]
    pub fn line<T>(&self, moves: &[Move], write: impl Fn(&Self, Move) -> T) -> Vec<T> {
        let texts = moves.iter().scan(self.clone(), |position, &played| {
            let text = write(position, played);
            *position = position.after(played);
            Some(text)
        });
        texts.collect()
    }
}

/// What follows the squares, in upper case.
fn suffix(played: Move, details: &MoveDetails) -> Option<char> {
    match played.move_type() {
        MoveType::PiecePromotion => Some('+'),
        MoveType::Demotion => Some('-'),
        MoveType::Promotion => Some(details.becomes),
        _ => Some(details.becomes).filter(|&letter| letter != details.piece),
    }
}

fn split(text: &str, first_rank: u8) -> Option<(Square, Square, Option<char>)> {
    let (from, rest) = Square::split_from(text, first_rank)?;
    let (to, rest) = Square::split_from(rest, first_rank)?;
    let letter = match rest {
        "" => None,
        _ => Some(rest.parse().ok().filter(|sign| matches!(sign, 'a'..='z' | '+' | '-'))?),
    };
    Some((from, to, letter.map(|letter: char| letter.to_ascii_uppercase())))
}
