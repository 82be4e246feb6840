//! Standard algebraic notation: strict to write, forgiving to read.

#![warn(missing_docs)]

use super::tokens::is_pass;
use crate::board::Square;
use crate::engine::xboard::notation::PASS;
use crate::engine::{MoveDetails, MoveError, Position};
use crate::game::{Cell, Move, MoveType};
use crate::rules::{Kind, PieceKey, Wing};

/// Signs of capture, dashes, and the selectors that choose how a figurine is drawn.
const IGNORED: &str = "x:×-–—‑−\u{fe0e}\u{fe0f}";

/// What the text of a move says.
#[derive(Default)]
struct Pattern {
    piece: Option<char>,
    /// Whether that is the letter of what the piece was, as in `+P`.
    is_promoted: bool,
    file: Option<u8>,
    rank: Option<u8>,
    becomes: Option<char>,
}

impl Position {
    /// A legal move in standard algebraic notation (SAN). Stations has none, and gets coordinates.
    ///
    /// ```
    /// let start = circlet::Variant::built_in("sloppyslippers")?.start();
    /// assert_eq!(start.san(start.parse_move("b1c3")?)?, "Lc3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, played: Move) -> Result<String, MoveError> {
        self.legal(played).map(|played| self.algebraic(played, 1))
    }

    /// The legal move that `text` names in algebraic notation, long or short, or in coordinates.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_algebraic(text, 1)
    }

    #[doc(hidden)]
    pub fn algebraic(&self, played: Move, first_rank: u8) -> String {
        if self.variant().is_stations() {
            return self.coordinates(played, first_rank);
        }
        let details = self.details(played);
        let mut text = match details.castling {
            None if played.is_drop() => self.coordinates(played, first_rank),
            // Ranks from 0 are for XBoard, which takes `O-O` to be on the first rank.
            Some(castling) if first_rank == 0 && details.to != castling.partner => {
                format!("{}{}", details.piece, details.to.name(first_rank))
            }
            Some(castling) => castling.symbol().to_owned(),
            None => {
                let capture = if played.is_capture() { "x" } else { "" };
                self.origin(played, details, first_rank) + capture + &details.to.name(first_rank)
            }
        };
        if changes_piece(played) {
            text.extend(['=', details.becomes]);
        }
        let after = self.after(played);
        text.extend(after.is_check().then(|| if after.perft(1) == 0 { '#' } else { '+' }));
        text
    }

    /// The piece's letter, and as much of its square as tells it from others.
    fn origin(&self, played: Move, details: MoveDetails, first_rank: u8) -> String {
        let from = details.from;
        if played.mover() == Kind::PAWN {
            return String::from_iter(played.is_capture().then(|| from.file_letter()));
        }
        let rivals = self.legal_moves().into_iter().filter(|other| {
            (other.mover(), other.to()) == (played.mover(), played.to())
                && other.from() != played.from()
                && !other.is_drop()
        });
        let rivals: Vec<Square> = rivals.map(|other| self.details(other).from).collect();
        let square = match () {
            () if rivals.is_empty() => String::new(),
            () if rivals.iter().all(|other| other.file != from.file) => from.file_letter().into(),
            () if rivals.iter().all(|other| other.rank != from.rank) => {
                (from.rank + first_rank).to_string()
            }
            () => from.name(first_rank),
        };
        format!("{}{square}", details.piece)
    }

    #[doc(hidden)]
    pub fn parse_algebraic(&self, text: &str, first_rank: u8) -> Result<Move, MoveError> {
        let mut moves = self.legal_moves();
        if is_pass(text) && moves.iter().any(|candidate| candidate.is_pass()) {
            return self.parse_coordinates(PASS, first_rank);
        }
        // In coordinates, `+` and `-` turn a piece over.
        if text.ends_with(['+', '-'])
            && let Ok(turning) = self.parse_coordinates(text, first_rank)
        {
            return Ok(turning);
        }
        let bare = text.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
        if bare.contains('@') {
            return self.parse_drop(text, bare, first_rank);
        }
        let bare = bare.strip_suffix("e.p.").unwrap_or(bare).chars();
        let bare: String = bare.filter(|&it| !IGNORED.contains(it)).map(without_figurine).collect();
        if let Some(wing) = self.named_wing(&bare) {
            moves.retain(|&it| self.details(it).castling.is_some_and(|it| it.wing == wing));
            return self.only(text, &moves, first_rank);
        }
        let (pattern, to) =
            pattern(&bare, first_rank).ok_or_else(|| MoveError::Unreadable(text.into()))?;
        let is_stations = self.variant().is_stations();
        let names_square = pattern.file.is_some() && pattern.rank.is_some();
        // `e4` is a push, even where some pawn could capture on e4.
        let is_push = pattern.file.is_none() && pattern.piece.is_none();
        // A piece with the pawn's letter may go without it.
        let has_pawns = self.variant().definition().is_some_and(|rules| rules.has(PieceKey::PAWN));
        moves.retain(|&candidate| {
            let details = self.details(candidate);
            let is_pawn = !is_stations
                && if has_pawns { candidate.mover() == Kind::PAWN } else { details.piece == 'P' };
            let is_named = |letter: char| match pattern.is_promoted {
                true => details.piece().is_promoted() && letter == details.piece().letter(),
                false => letter == details.piece,
            };
            (details.to == to || details.castling.is_some_and(|it| it.king_to == to))
                && pattern.piece.map_or(names_square || is_pawn, is_named)
                && pattern.file.is_none_or(|file| file == details.from.file)
                && pattern.rank.is_none_or(|rank| rank == details.from.rank)
                && !(is_pawn && is_push && candidate.is_capture() && has_pawns)
                && !candidate.is_drop()
        });
        let turning = moves.iter().filter(|it| it.move_type() == MoveType::PiecePromotion);
        let turning: Vec<Move> = turning.copied().filter(|_| pattern.becomes.is_none()).collect();
        moves.retain(|&candidate| match pattern.becomes {
            Some(letter) => {
                letter == self.details(candidate).becomes
                    && (is_stations || changes_piece(candidate))
            }
            None => !changes_piece(candidate) || candidate.move_type() == MoveType::Leap,
        });
        // In XBoard's shogi a `+` is no check but a promotion. Doubled, it is sure to be that.
        let is_check = |&candidate: &Move| self.after(candidate).is_check();
        if text.ends_with('+')
            && !turning.is_empty()
            && (text.ends_with("++") || !moves.iter().any(is_check))
        {
            moves = turning;
        }
        // XBoard writes castling as a king's move, which it is only if no plain one fits.
        if moves.iter().any(|it| it.move_type() != MoveType::Castling) {
            moves.retain(|it| it.move_type() != MoveType::Castling);
        }
        self.only(text, &moves, first_rank)
    }

    /// lichess leaves out a pawn's letter, and Fairy-Stockfish names a piece that is dropped
    /// promoted by its form.
    fn parse_drop(&self, text: &str, bare: &str, first_rank: u8) -> Result<Move, MoveError> {
        let pawn = if bare.starts_with('@') { "P" } else { "" };
        let whole: String = pawn.chars().chain(bare.chars().map(without_figurine)).collect();
        self.parse_coordinates(&whole, first_rank).or_else(|_| {
            let mut moves = self.legal_moves();
            moves.retain(|&candidate| {
                let details = self.details(candidate);
                candidate.is_drop()
                    && whole == format!("{}@{}", details.becomes, details.to.name(first_rank))
            });
            self.only(text, &moves, first_rank)
        })
    }

    /// The wing of `OO` or `OOO`, or of Modern chess's `OMO` and `OQO`, which name the piece that
    /// starts beside the king.
    fn named_wing(&self, bare: &str) -> Option<Wing> {
        match bare.replace(['o', '0'], "O").as_bytes() {
            b"OO" => Some(Wing::King),
            b"OOO" => Some(Wing::Queen),
            &[b'O', letter @ b'A'..=b'Z', b'O'] => {
                let (side, start) = (self.side_to_move(), self.variant().start());
                let king = self.variant().game().coordinate(start.inner().king(side));
                let setup = start.setup();
                let (at, _) = setup
                    .cells()
                    .find(|&(_, cell)| cell == Cell::Piece(side.letter(letter.into())))?;
                Some(if at.file > king.file { Wing::King } else { Wing::Queen })
            }
            _ => None,
        }
    }
}

fn changes_piece(played: Move) -> bool {
    !played.is_drop() && (played.becomes() != played.mover() || played.is_promotion())
}

fn without_figurine(symbol: char) -> char {
    let mut figurines = ('♔'..='♟').zip("KQRBNP".chars().cycle());
    figurines.find(|figurine| figurine.0 == symbol).map_or(symbol, |figurine| figurine.1)
}

/// Reads from the end, where the destination is.
fn pattern(bare: &str, first_rank: u8) -> Option<(Pattern, Square)> {
    let end = bare.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let start = bare[..end].rfind(|letter: char| letter.is_ascii_lowercase())?;
    let to = Square::parse(&bare[start..end], first_rank)?;
    let mut pattern = Pattern::default();
    let suffix = bare[end..].trim_matches(['=', '/', '(', ')']);
    if !suffix.is_empty() {
        pattern.becomes = Some(suffix.parse::<char>().ok()?.to_ascii_uppercase());
    }
    let mut origin = bare[..start].trim_start_matches('+');
    pattern.is_promoted = origin.len() < start;
    if let Some(rest) = origin.strip_prefix(|letter: char| letter.is_ascii_uppercase()) {
        (pattern.piece, origin) = (origin.chars().next(), rest);
    }
    if let Some(rest) = origin.strip_prefix(|letter: char| letter.is_ascii_lowercase()) {
        (pattern.file, origin) = (Some(origin.as_bytes()[0] - b'a'), rest);
    }
    if !origin.is_empty() {
        pattern.rank = Some(origin.parse::<u8>().ok()?.checked_sub(first_rank)?);
    }
    Some((pattern, to))
}
