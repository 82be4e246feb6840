//! Moves as coordinates: from-square, to-square and an optional sign, or a piece and where it drops.

use super::legs::Legs;
use super::xboard::notation::PASS;
use super::{MoveDetails, MoveError, Piece, Position, placements};
use crate::board::{Naming, Square};
use crate::game::{Move, MoveType};
use crate::rules::Wing;

impl Position {
    /// A legal move in coordinates, such as `e2e4`, `b9b10m`, `e3e5c`, `P@e4` or `e7e8+`. A move
    /// that captures on its way is written leg by leg, as in `d4d5,d5e6`. A wall is one more leg, as
    /// in `e2e4,e4e6`, and a gated piece is a last letter, as in `b1c3h`.
    pub fn move_text(&self, played: Move) -> String {
        self.coordinates(played, &Naming::USUAL)
    }

    /// The legal move that `text` names in coordinates.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.spelt_exactly(text).map_or_else(|| self.parse_coordinates(text, &Naming::USUAL), Ok)
    }

    /// Finds most moves quickly, if the text is just as `move_text` writes it.
    fn spelt_exactly(&self, text: &str) -> Option<Move> {
        let square = |text| Square::split_from(text, 1);
        let (from, rest) = match text.split_once('@') {
            Some((_, rest)) => (square(rest)?.0, rest),
            None => square(text)?,
        };
        let (to, rest) = square(rest)?;
        let wall = rest.split_once(',').and_then(|(_, leg)| Some(square(square(leg)?.1)?.0));
        let game = self.variant().game();
        let mut has_ends =
            |it: Move| game.coordinate(it.to()) == to && game.coordinate(it.from()) == from;
        let has_wall = |it: &Move| {
            it.placement()
                .zip(wall)
                .is_none_or(|(placed, wall)| game.coordinate(placed.square) == wall)
        };
        let candidates = self.inner().select_moves(&mut has_ends).into_iter();
        candidates.filter(has_wall).find(|&candidate| self.move_text(candidate) == text)
    }

    pub(crate) fn coordinates(&self, played: Move, naming: &Naming) -> String {
        let details = self.details(played);
        let (from, to) = placements::written_ends(&details);
        let (from, to) = (naming.name(from), naming.name(to));
        if played.is_drop() {
            let piece = details.becomes().to_string().to_ascii_uppercase();
            return self.with_placement(format!("{piece}@{to}"), played, naming);
        }
        let stopovers = details.written_stopovers().map(|at| format!("{0},{0}", naming.name(at)));
        let mut text = from + &stopovers.collect::<String>() + &to;
        text += &self.unload_mark(played, &details, naming);
        text.extend(suffix(played, &details).map(|sign| sign.to_ascii_lowercase()));
        self.with_placement(text, played, naming)
    }

    /// Also reads `O-O` and `O-O-O`, with letters of either case or zeros, and XBoard's pass and its
    /// `=` for a promotion declined.
    pub(crate) fn parse_coordinates(&self, text: &str, naming: &Naming) -> Result<Move, MoveError> {
        let find = |text: &str, moves| self.coordinates_among(moves, text, naming);
        let read = self.read_turn(&text.to_ascii_lowercase(), naming, &find);
        read.map_err(|error| error.about(text))
    }

    /// The one of the `moves` that a text without a placement names in coordinates.
    pub(crate) fn coordinates_among(
        &self,
        mut moves: Vec<Move>,
        text: &str,
        naming: &Naming,
    ) -> Result<Move, MoveError> {
        let lower = text.to_ascii_lowercase();
        match lower.replace('0', "o").as_str() {
            "o-o" => return self.castling_among(moves, Wing::King, text, naming),
            "o-o-o" => return self.castling_among(moves, Wing::Queen, text, naming),
            _ => {}
        }
        if lower == PASS {
            moves.retain(|candidate| candidate.bare().is_pass());
            return self.only(text, &moves, naming);
        }
        let unreadable = || MoveError::Unreadable(text.into());
        if let Some((piece, to)) = lower.split_once('@') {
            let to = naming.parse(to).ok_or_else(unreadable)?;
            moves.retain(|&candidate| {
                let details = self.details(candidate);
                candidate.is_drop()
                    && naming.place(details.to) == to
                    && details.becomes().to_string().eq_ignore_ascii_case(piece)
            });
            return self.only(text, &moves, naming);
        }
        let legs = Legs::read(lower.strip_suffix('=').unwrap_or(&lower), naming);
        let (from, to, sign) = split(&legs.direct, naming).ok_or_else(unreadable)?;
        moves.retain(|&candidate| {
            let details = self.details(candidate);
            let written = suffix(candidate, &details);
            let is_implied = self.variant().is_stations() || details.is_promotion_unwritten;
            let written = written.or(is_implied.then_some(details.becomes));
            let (is_at, ends) =
                (|at: Square| naming.place(at) == to, placements::written_ends(&details));
            (naming.place(ends.0) == from
                && (is_at(ends.1)
                    || candidate.side_effects() != 0
                        && is_at(details.destination())
                        && legs.has_stops())
                || from == to && self.passes_from(candidate, from, naming))
                && !candidate.is_drop()
                && (sign.is_none() || sign == written)
        });
        // A lion's pass and the one for a wall are two moves, and each has its own piece.
        let starts_there = |&it: &Move| naming.place(self.details(it).from) == from;
        if from == to && moves.iter().any(starts_there) {
            moves.retain(starts_there);
        }
        legs.select(self, &mut moves, naming);
        let is_bare = |&candidate: &Move| suffix(candidate, &self.details(candidate)).is_none();
        if sign.is_none() {
            if moves.iter().any(is_bare) {
                moves.retain(is_bare);
            } else if moves.len() == 1 && !self.variant().is_stations() {
                moves.clear();
            }
        }
        self.only(text, &moves, naming)
    }

    /// All passes are one move, so it may be written with any piece of the kind that makes it. One for
    /// a wall may be written with any piece at all.
    fn passes_from(&self, candidate: Move, place: Square, naming: &Naming) -> bool {
        candidate.bare().is_pass() && {
            let (piece, builds) = (self.details(candidate).piece(), !candidate.is_pass());
            let may_pass =
                |other: Piece| other == piece || builds && other.colour() == piece.colour();
            self.pieces().any(|(at, other)| naming.place(at) == place && may_pass(other))
        }
    }

    /// The one of the `moves` that `O-O` or `O-O-O` means. Of several distances it is, as in XBoard, the
    /// one to the last file but one or to the c-file.
    pub(crate) fn castling_among(
        &self,
        mut moves: Vec<Move>,
        wing: Wing,
        text: &str,
        naming: &Naming,
    ) -> Result<Move, MoveError> {
        let castling = |candidate: Move| self.details(candidate).castling;
        moves.retain(|&it| castling(it).is_some_and(|it| it.wing == wing));
        let file = if wing == Wing::King { self.variant().files().saturating_sub(2) } else { 2 };
        let is_usual = |it: &Move| castling(*it).is_some_and(|it| it.king_to.file == file);
        if moves.iter().any(is_usual) {
            moves.retain(is_usual);
        }
        self.only(text, &moves, naming)
    }

    /// The one move that `text` was found to fit.
    pub(crate) fn only(
        &self,
        text: &str,
        fitting: &[Move],
        naming: &Naming,
    ) -> Result<Move, MoveError> {
        match fitting {
            [] => Err(MoveError::Illegal(text.into())),
            [only] => Ok(*only),
            several => {
                let names = several.iter().map(|&it| self.coordinates(it, naming));
                Err(MoveError::Ambiguous(text.into(), names.collect()))
            }
        }
    }

    /// Writes each move of a line with `write`, in the position where it is played.
    pub(crate) fn line<T>(&self, moves: &[Move], write: impl Fn(&Self, Move) -> T) -> Vec<T> {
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
        _ if details.is_promotion_unwritten => None,
        MoveType::PiecePromotion => Some('+'),
        MoveType::Demotion => Some('-'),
        MoveType::Promotion => Some(details.becomes),
        MoveType::Castling => details.castling?.suffix,
        _ => Some(details.becomes).filter(|&letter| letter != details.piece),
    }
}

fn split(text: &str, naming: &Naming) -> Option<(Square, Square, Option<char>)> {
    let (from, rest) = Square::split_from(text, naming.first_rank)?;
    let (to, rest) = Square::split_from(rest, naming.first_rank)?;
    let letter = match rest {
        "" => None,
        _ => Some(rest.parse().ok().filter(|sign| matches!(sign, 'a'..='z' | '+' | '-'))?),
    };
    Some((from, to, letter.map(|letter: char| letter.to_ascii_uppercase())))
}
