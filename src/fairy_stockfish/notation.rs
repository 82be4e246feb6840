//! Moves for people, in each of Fairy-Stockfish's notations.

use super::{Board, checks_king};
use crate::board::{Colour, Square};
use crate::engine::{MoveDetails, MoveError, Position};
use crate::game::{Move, MoveType};
use crate::rules::{Definition, Kind, PieceKey};

const THAI_FILES: [char; 12] = ['ก', 'ข', 'ค', 'ง', 'จ', 'ฉ', 'ช', 'ญ', 'ต', 'ถ', 'ธ', 'น'];
const THAI_DIGITS: [char; 10] = ['๐', '๑', '๒', '๓', '๔', '๕', '๖', '๗', '๘', '๙'];

/// A way to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// The game's usual one: `ShogiHodgesNumber` for shogi's kin, or else `San`.
    Usual,
    /// `Nf3`
    San,
    /// `Ng1-f3`
    Lan,
    /// `P76`
    ShogiHosking,
    /// `P-7f`
    ShogiHodges,
    /// `P-76`
    ShogiHodgesNumber,
    /// `H02-83`
    Janggi,
    /// `H2+3`
    XiangqiWxf,
    /// `ค-ฉ๗`
    ThaiSan,
    /// `ค ฉ๘-ฉ๗`
    ThaiLan,
}

/// Why a move cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The move is not legal.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// No notation has this number.
    #[error("there is no notation number {0}")]
    Unknown(i64),
    /// The game of this name has a board or moves that the notation cannot express.
    #[error("the moves of {0} can be written only in SAN")]
    Unsuited(String),
}

impl TryFrom<i64> for Notation {
    type Error = NotationError;

    /// By Fairy-Stockfish's numbers, which are in the order of the list above.
    fn try_from(number: i64) -> Result<Self, NotationError> {
        use Notation::*;
        let all = [
            Usual,
            San,
            Lan,
            ShogiHosking,
            ShogiHodges,
            ShogiHodgesNumber,
            Janggi,
            XiangqiWxf,
            ThaiSan,
            ThaiLan,
        ];
        let notation = usize::try_from(number).ok().and_then(|index| all.get(index).copied());
        notation.ok_or(NotationError::Unknown(number))
    }
}

impl Notation {
    fn on(self, board: &Board) -> Self {
        let template = board.familiar_rules().and_then(|rules| rules.xboard_template.as_deref());
        match self {
            Self::Usual if template == Some("shogi") => Self::ShogiHodgesNumber,
            Self::Usual => Self::San,
            other => other,
        }
    }

    const fn is_shogi(self) -> bool {
        matches!(self, Self::ShogiHosking | Self::ShogiHodges | Self::ShogiHodgesNumber)
    }

    const fn is_thai(self) -> bool {
        matches!(self, Self::ThaiSan | Self::ThaiLan)
    }

    const fn is_short_algebraic(self) -> bool {
        matches!(self, Self::San | Self::ThaiSan)
    }
}

impl Board {
    /// A legal move in a notation.
    pub fn notate(&self, played: Move, notation: Notation) -> Result<String, NotationError> {
        let (position, played) = (self.position(), self.legal(played)?);
        let (variant, details) = (position.variant(), position.details(played));
        let notation = notation.on(self);
        let is_former_pawn = self.memory().former_pawns.contains(&details.origin());
        match self.familiar_rules() {
            Some(rules) => {
                Ok(Writer { position, rules, notation, played, details, is_former_pawn }.text())
            }
            None if notation == Notation::San => Ok(position.san_text(played)),
            None => Err(NotationError::Unsuited(variant.name().into())),
        }
    }

    /// The legal move that is written so. SAN may also be in any form that [`Position::parse_san`] reads.
    pub fn parse_notated(&self, text: &str, notation: Notation) -> Result<Move, NotationError> {
        let is_san = notation.on(self) == Notation::San;
        let read = self.position().parse_san(text).and_then(|it| self.legal(it));
        // Writing every move takes long, so the likeliest comes first.
        for candidate in read.clone().into_iter().chain(self.legal_moves()) {
            if self.notate(candidate, notation)? == text {
                return Ok(candidate);
            }
        }
        Ok(if is_san { read? } else { Err(MoveError::Illegal(text.into()))? })
    }
}

struct Writer<'a> {
    position: &'a Position,
    rules: &'a Definition,
    notation: Notation,
    played: Move,
    details: MoveDetails,
    is_former_pawn: bool,
}

impl Writer<'_> {
    fn text(&self) -> String {
        let (details, notation) = (&self.details, self.notation);
        let mut text = match details.castling {
            Some(castling) if castling.has_alternatives => {
                return self.position.san_text(self.played);
            }
            Some(castling) => castling.symbol().into(),
            None if notation == Notation::XiangqiWxf && !self.played.is_drop() => {
                self.position.four_signs(self.rules, details) + &self.promotion()
            }
            None => {
                let origin = self.origin();
                let joint = self.joint(!origin.is_empty());
                [self.piece(), origin, joint.into(), self.square(details.to), self.promotion()]
                    .concat()
            }
        };
        if let Some((gate, piece)) = details.gated() {
            text.extend(['/', piece.letter()]);
            text.extend(details.castling.map(|_| self.square(gate)));
        }
        if self.rules.placing.walling.is_some() {
            text += &format!(",{}", self.square(details.wall().unwrap_or(Square::new(0, 0))));
        }
        let after = self.position.after(self.played);
        if !notation.is_shogi() && notation != Notation::XiangqiWxf && checks_king(&after) {
            text.push(if after.perft(1) == 0 { '#' } else { '+' });
        }
        text
    }

    fn is_by_pawn(&self) -> bool {
        self.played.mover() == Kind::PAWN && !self.played.is_drop()
    }

    fn piece(&self) -> String {
        let (details, notation) = (&self.details, self.notation);
        let (piece, letter) = match self.played.is_drop() {
            true => (details.becomes(), details.becomes),
            false => (details.piece(), details.piece),
        };
        match notation {
            Notation::San | Notation::Lan | Notation::ThaiSan if self.is_by_pawn() => String::new(),
            Notation::ThaiSan => self.thai_piece(letter).into(),
            Notation::ThaiLan => format!("{} ", self.thai_piece(letter)),
            _ if notation.is_shogi() && piece.is_promoted() => format!("+{}", piece.letter()),
            _ => self.position.synonym(letter).into(),
        }
    }

    fn thai_piece(&self, letter: char) -> &'static str {
        match self.rules.slot_of(letter).map(PieceKey::key).as_deref() {
            Some("king") => "ข",
            Some("silver") => "ค",
            Some("fers") if self.is_former_pawn || self.details.piece().is_promoted() => "ง",
            Some("fers") => "ม็",
            Some("knight") => "ม",
            Some("rook") => "ร",
            Some("pawn") => "บ",
            Some("aiwok") => "ว",
            _ => "X",
        }
    }

    /// As much of the first square as the notation wants.
    fn origin(&self) -> String {
        let (from, played, notation) = (self.details.origin(), self.played, self.notation);
        let is_pawn_step = self.is_by_pawn() && notation.is_short_algebraic();
        let promotes_by_step = self.rules.regional.has_sittuyin_promotion
            && played.is_promotion()
            && from != self.details.to;
        match notation {
            _ if played.is_drop() => String::new(),
            Notation::Lan | Notation::ThaiLan | Notation::Janggi => self.square(from),
            _ if is_pawn_step && played.is_capture() => self.file(from),
            _ if is_pawn_step && promotes_by_step => self.square(from),
            _ => match self.rivals() {
                rivals if rivals.is_empty() => String::new(),
                _ if notation.is_shogi() => self.square(from),
                rivals if rivals.iter().all(|other| other.file != from.file) => self.file(from),
                rivals if rivals.iter().all(|other| other.rank != from.rank) => self.rank(from),
                _ => self.square(from),
            },
        }
    }

    /// The squares of the other pieces of this kind that could make the very same sort of move.
    fn rivals(&self) -> Vec<Square> {
        let (position, played) = (self.position, self.played);
        let is_leap = |details: &MoveDetails| {
            self.rules.regional.has_cambodian_moves
                && self.rules.slot_of(details.piece) == Some(PieceKey::FERS)
                && details.from.file == details.to.file
        };
        if played.is_pass() || self.details.gated().is_some() || is_leap(&self.details) {
            return Vec::new();
        }
        let sort = |it: Move| (it.mover(), it.to(), it.move_type(), it.placement());
        let mut is_alike = |other: Move| {
            other.mover() == played.mover()
                && other.to() == played.to()
                && other.from() != played.from()
        };
        let others = position.inner().select_moves(&mut is_alike).into_iter().filter(|&other| {
            sort(other) == sort(played)
                && (other.becomes() == played.becomes() || played.move_type() == MoveType::Demotion)
        });
        let others = others.map(|other| position.details(other)).filter(|other| {
            !is_leap(other) && (!self.notation.is_shogi() || other.piece() == self.details.piece())
        });
        others.map(|other| other.origin()).collect()
    }

    /// What stands before the destination.
    fn joint(&self, has_origin: bool) -> &'static str {
        let notation = self.notation;
        match notation {
            Notation::ShogiHosking if self.played.is_drop() => "'",
            _ if self.played.is_drop() && notation.is_shogi() => "*",
            _ if self.played.is_drop() => "@",
            _ if self.played.is_capture() => "x",
            Notation::San => "",
            Notation::ShogiHosking if !has_origin => "",
            Notation::ThaiSan if self.is_by_pawn() => "",
            _ => "-",
        }
    }

    /// The sign of a change of piece. Shogi also has one for a promotion that is declined.
    fn promotion(&self) -> String {
        let (played, is_shogi) = (self.played, self.notation.is_shogi());
        let mut turns_over = |other: Move| {
            other.move_type() == MoveType::PiecePromotion
                && (other.from(), other.to()) == (played.from(), played.to())
        };
        match played.move_type() {
            MoveType::PiecePromotion if is_shogi => "+".into(),
            MoveType::Demotion if is_shogi => "-".into(),
            MoveType::Plain
                if is_shogi && !self.position.inner().select_moves(&mut turns_over).is_empty() =>
            {
                "=".into()
            }
            move_type if played.is_promotion() || move_type == MoveType::Demotion => {
                format!("={}", self.details.becomes)
            }
            _ => String::new(),
        }
    }

    fn square(&self, at: Square) -> String {
        match self.notation {
            Notation::Janggi => self.rank(at) + &self.file(at),
            _ => self.file(at) + &self.rank(at),
        }
    }

    fn file(&self, at: Square) -> String {
        let (from_left, from_right) = (at.file + 1, self.rules.geometry.size.files - at.file);
        match self.notation {
            Notation::XiangqiWxf if self.position.side_to_move() == Colour::White => {
                from_right.to_string()
            }
            Notation::XiangqiWxf | Notation::Janggi => from_left.to_string(),
            notation if notation.is_shogi() => from_right.to_string(),
            notation if notation.is_thai() => THAI_FILES[usize::from(at.file)].into(),
            _ => at.file_letter().into(),
        }
    }

    fn rank(&self, at: Square) -> String {
        let size = self.rules.geometry.size;
        let (from_bottom, from_top) = (at.rank + 1, size.ranks - at.rank);
        match self.notation {
            Notation::ShogiHosking | Notation::ShogiHodgesNumber => from_top.to_string(),
            Notation::ShogiHodges => char::from(b'a' + from_top - 1).into(),
            Notation::Janggi => (from_top % 10).to_string(),
            Notation::XiangqiWxf => {
                (size.relative_rank(self.position.side_to_move(), at.rank) + 1).to_string()
            }
            notation if notation.is_thai() => from_bottom
                .to_string()
                .bytes()
                .map(|digit| THAI_DIGITS[usize::from(digit - b'0')])
                .collect(),
            _ => from_bottom.to_string(),
        }
    }
}
