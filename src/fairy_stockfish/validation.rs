//! Fairy-Stockfish's verdict on a FEN. It judges the text, and asks little about the position.

use super::familiar_rules;
use crate::board::{Colour, Square};
use crate::engine::Variant;
use crate::game::FenError;
use crate::rules::{Definition, PieceKey};

/// The first thing that is wrong with a FEN. Cast to an integer, it is Fairy-Stockfish's code, where a
/// sound FEN has 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FenFault {
    /// There is no text.
    Empty = 0,
    /// The move number is no number.
    MoveNumber = -1,
    /// The halfmove clock is no number.
    Clock = -2,
    /// A side has too few or too many kings. In a game that Fairy-Stockfish could not play, it stands
    /// for any impossible position.
    KingCount = -3,
    /// The en passant field is not one square.
    EnPassant = -4,
    /// A right to castle or a gate lacks its pieces.
    Castling = -5,
    /// The side to move is neither `w` nor `b`.
    Side = -6,
    /// The hands are not a list of pieces.
    Hands = -7,
    /// The ranks are too many or too few, or too long or too short.
    Geometry = -8,
    /// The kings stand side by side.
    TouchingKings = -9,
    /// A symbol on the board means nothing. In a game that Fairy-Stockfish could not play, it stands
    /// for any text that is no FEN.
    Symbol = -10,
    /// There are too many fields.
    FieldCount = -11,
    /// A `+` comes before a piece that has no promoted form.
    PromotedPiece = -12,
    /// The count of checks is unreadable.
    Checks = -13,
    /// The limit of a count is no number.
    CountingLimit = -14,
}

type Verdict = Result<(), FenFault>;
type Pieces = Vec<(Square, char)>;

fn require(holds: bool, fault: FenFault) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

/// Checks a FEN as Fairy-Stockfish does.
///
/// ```
/// use circlet::fairy_stockfish::{FenFault, validate_fen};
///
/// let chess = circlet::Variant::built_in("chess")?;
/// assert_eq!(validate_fen(&chess, "4k3/8/8/8/8/8/8/4K3 w K - 0 1"), Err(FenFault::Castling));
/// # Ok::<(), circlet::VariantError>(())
/// ```
pub fn validate_fen(variant: &Variant, fen: &str) -> Result<(), FenFault> {
    require(!fen.is_empty(), FenFault::Empty)?;
    let Some(rules) = familiar_rules(variant) else {
        return super::Board::new(variant, fen).map(drop).map_err(|error| match error {
            FenError::Syntax(_) => FenFault::Symbol,
            FenError::Impossible(_) => FenFault::KingCount,
        });
    };
    let (judge, fields) = (Judge { variant, rules }, Vec::from_iter(fen.split_terminator(' ')));
    require(fields.len() <= 6 + usize::from(rules.goals.counts_checks), FenFault::FieldCount)?;
    judge.symbols(fields[0])?;
    let pieces = judge.pieces(fields[0])?;
    judge.hands(fields[0])?;
    judge.kings(fields[0], &pieces)?;
    require(fields.get(1).is_none_or(|side| side.starts_with(['w', 'b'])), FenFault::Side)?;
    let is_short =
        matches!(fields.len(), 4 | 5) && fields[2].starts_with(|it: char| it.is_ascii_digit());
    if !is_short {
        fields
            .get(2)
            .filter(|_| rules.castling)
            .map_or(Ok(()), |field| judge.castling(field, &pieces))?;
        fields.get(3).map_or(Ok(()), |field| judge.en_passant(field))?;
    }
    judge.counters(&fields, if is_short { 2 } else { 4 })
}

fn is_number(field: &str) -> bool {
    field == "-" || field.bytes().all(|it| it.is_ascii_digit())
}

fn find(pieces: &Pieces, letter: Option<char>) -> Option<Square> {
    pieces.iter().find(|it| Some(it.1) == letter).map(|it| it.0)
}

struct Judge<'a> {
    variant: &'a Variant,
    rules: &'a Definition,
}

impl Judge<'_> {
    fn slot(&self, symbol: char) -> Option<PieceKey> {
        let is_synonym =
            |letter: char| self.variant.start().synonym(letter) == symbol.to_ascii_uppercase();
        let by_synonym =
            || self.rules.pieces.iter().find(|it| is_synonym(it.1.letter)).map(|it| *it.0);
        self.rules.slot_of(symbol).or_else(by_synonym)
    }

    fn letter(&self, slot: PieceKey, side: Colour) -> Option<char> {
        self.rules.pieces.get(&slot).map(|piece| side.letter(piece.letter))
    }

    fn symbols(&self, placement: &str) -> Verdict {
        let rules = self.rules;
        let is_known = |symbol: char| match symbol {
            '0'..='9' | '/' | '*' => true,
            '+' => rules.promoted_forms().next().is_some(),
            '~' => rules.sides.0.iter().any(|side| !side.promotions.is_empty()),
            '[' | '-' | ']' => rules.has_hands(),
            _ => self.slot(symbol).is_some(),
        };
        require(placement.chars().all(is_known), FenFault::Symbol)?;
        let mut turned =
            placement.split('+').skip(1).filter_map(|rest| self.slot(rest.chars().next()?));
        require(
            turned.all(|slot| rules.promoted_forms().any(|it| it.0 == slot)),
            FenFault::PromotedPiece,
        )
    }

    /// Rank by rank from a1. The last rank need not have the right length, if its pieces fit.
    fn pieces(&self, placement: &str) -> Result<Pieces, FenFault> {
        let size = self.rules.geometry.size;
        let rows =
            Vec::from_iter(placement.split([' ', '[']).next().unwrap_or_default().split('/'));
        let ranks = usize::from(size.ranks);
        require(
            rows.len() == ranks || rows.len() > ranks && self.rules.drops.allowed,
            FenFault::Geometry,
        )?;
        let mut pieces = Pieces::new();
        for (index, (row, rank)) in rows.iter().zip((0..size.ranks).rev()).enumerate() {
            let (mut file, mut run) = (0_u8, 0_u8);
            for symbol in row.chars() {
                if let Some(digit) = symbol.to_digit(10) {
                    run = run.saturating_mul(10).saturating_add(digit as u8);
                } else if symbol.is_ascii_alphabetic() || symbol == '*' {
                    file = file.saturating_add(std::mem::take(&mut run));
                    require(file < size.files, FenFault::Geometry)?;
                    pieces.extend((symbol != '*').then_some((Square::new(file, rank), symbol)));
                    file += 1;
                }
            }
            require(
                file.saturating_add(run) == size.files || index + 1 == rows.len(),
                FenFault::Geometry,
            )?;
        }
        pieces.sort_by_key(|(at, _)| at.rank);
        Ok(pieces)
    }

    fn hands(&self, placement: &str) -> Verdict {
        let has_extra_rank =
            placement.matches('/').count() == usize::from(self.rules.geometry.size.ranks);
        let letters = match placement.split_once('[') {
            _ if has_extra_rank => placement.rsplit('/').next(),
            Some((_, rest)) if !rest.contains('[') => rest.strip_suffix(']'),
            _ => return Ok(()),
        };
        let is_held = |symbol: char| symbol == '-' || self.slot(symbol).is_some();
        require(letters.is_some_and(|letters| letters.chars().all(is_held)), FenFault::Hands)
    }

    fn kings(&self, placement: &str, pieces: &Pieces) -> Verdict {
        let Some(king) = self.rules.pieces.get(&PieceKey::KING) else { return Ok(()) };
        let start = self.rules.start_fen.split(' ').next().unwrap_or_default();
        let letters = Colour::BOTH.map(|side| side.letter(king.letter));
        let is_right =
            |letter: char| placement.matches(letter).count() == start.matches(letter).count();
        require(letters.into_iter().all(is_right), FenFault::KingCount)?;
        let [Some(white), Some(black)] = letters.map(|it| find(pieces, Some(it))) else {
            return Ok(());
        };
        let are_apart = white.file.abs_diff(black.file) > 1 || white.rank.abs_diff(black.rank) > 1;
        require(are_apart || king.betza.text() != "K", FenFault::TouchingKings)
    }

    fn castling(&self, field: &str, pieces: &Pieces) -> Verdict {
        let mut rights = field.chars().filter(|&right| right != '-');
        require(
            rights.all(|right| right.is_ascii_alphabetic() && self.has_right(right, pieces)),
            FenFault::Castling,
        )
    }

    fn has_right(&self, right: char, pieces: &Pieces) -> bool {
        let (rules, colour) = (self.rules, Colour::of_letter(right));
        let (side, right) = (&rules.sides[colour], right.to_ascii_lowercase());
        let is_on_rank =
            |at: Square| rules.geometry.relative_rank(colour, at) == rules.castling_rank;
        let king = |pieces: &Pieces| find(pieces, self.letter(side.castling_king, colour));
        let partners = |pieces: &Pieces| -> Vec<Square> {
            let is_partner = |letter: char| {
                side.castling_partners.iter().any(|&it| self.letter(it, colour) == Some(letter))
            };
            pieces.iter().filter(|it| is_partner(it.1)).map(|it| it.0).collect()
        };
        let has_pieces = match right {
            'k' | 'q' => king(pieces).filter(|&at| is_on_rank(at)).is_some_and(|king| {
                partners(pieces)
                    .iter()
                    .any(|&at| is_on_rank(at) && (at.file > king.file) == (right == 'k'))
            }),
            file => pieces.iter().any(|&(at, _)| is_on_rank(at) && at.file_letter() == file),
        };
        if self.variant.is_chess960() || rules.drops.give_castling_rights {
            return has_pieces;
        }
        let start = self.pieces(&rules.start_fen).unwrap_or_default();
        let homes = partners(&start);
        let home = if right == 'k' { homes.get(1).or(homes.first()) } else { homes.first() };
        has_pieces
            && king(pieces) == king(&start)
            && (!"kq".contains(right) || home.is_some_and(|home| partners(pieces).contains(home)))
    }

    fn en_passant(&self, field: &str) -> Verdict {
        let rules = self.rules;
        if rules.double_step && rules.has(PieceKey::PAWN) {
            let is_square = matches!(field.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']);
            return require(field == "-" || is_square, FenFault::EnPassant);
        }
        require(rules.regional.counting.is_none() || is_number(field), FenFault::CountingLimit)
    }

    /// The fields from the `first` on may be the two counters, with a count of checks before them or
    /// lichess's after them. The counters are taken from the end.
    fn counters(&self, fields: &[&str], first: usize) -> Verdict {
        let is_usual = |field: &str| matches!(field.as_bytes(), [b'0'..=b'9', _, b'0'..=b'9']);
        let is_lichess = |field: &str| matches!(field.as_bytes(), [_, b'0'..=b'3', _, b'0'..=b'3']);
        let (counters, end) = match fields.get(first..).unwrap_or_default() {
            rest if !self.rules.goals.counts_checks || rest.len().is_multiple_of(2) => {
                (rest.len(), fields.len())
            }
            [checks, rest @ ..] if is_usual(checks) => (rest.len(), fields.len()),
            [_, _, checks] if is_lichess(checks) => (2, fields.len() - 1),
            _ => return Err(FenFault::Checks),
        };
        require(counters < 1 || is_number(fields[end - 2]), FenFault::Clock)?;
        require(counters < 2 || is_number(fields[end - 1]), FenFault::MoveNumber)
    }
}
