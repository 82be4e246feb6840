//! Standard algebraic notation: strict to write, forgiving to read.

mod read;
mod write;

use crate::board::Naming;
use crate::engine::{MoveError, Position};
use crate::game::{Move, MoveType};
use crate::rules::PieceKey;

/// The FEN of Xiangqi and Janggi keeps the letters of chess for two pieces, and their moves do not.
const SYNONYMS: [(PieceKey, char, char); 3] = [
    (PieceKey::HORSE, 'N', 'H'),
    (PieceKey::ELEPHANT, 'B', 'E'),
    (PieceKey::JANGGI_ELEPHANT, 'B', 'E'),
];

impl Position {
    /// A legal move in standard algebraic notation (SAN). Stations has none, and gets coordinates.
    ///
    /// ```
    /// let start = circlet::Variant::built_in("sloppyslippers")?.start();
    /// assert_eq!(start.san(start.parse_move("b1c3")?)?, "Lc3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, played: Move) -> Result<String, MoveError> {
        self.legal(played).map(|played| self.san_text(played))
    }

    /// The legal move that `text` names in algebraic notation, long or short, or in coordinates.
    /// In games like shogi it may also be in Western notation, such as `P-76` or `P-7f`, and in games
    /// like Xiangqi in [WXF](Self::wxf), in Chinese, or in ICCS with capitals, such as `H2-E2`.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_algebraic(text, &Naming::USUAL)
    }

    /// Like `san`, for a move that is known to be legal.
    pub(crate) fn san_text(&self, played: Move) -> String {
        self.algebraic(played, &Naming::USUAL)
    }

    /// The letter that a piece has in moves, given the one that it has in a FEN.
    pub(crate) fn synonym(&self, letter: char) -> char {
        let Some(rules) = self.variant().definition() else { return letter };
        let applies = |&(key, usual, synonym): &(PieceKey, char, char)| {
            usual == letter
                && matches!(rules.xboard_template.as_deref(), Some("xiangqi" | "janggi"))
                && rules.kind(key).is_some_and(|kind| self.variant().game().letter(kind) == letter)
                && rules.kinds().all(|(_, piece)| piece.letter != synonym)
        };
        SYNONYMS.into_iter().find(applies).map_or(letter, |(.., synonym)| synonym)
    }

    /// Whether a move's text may have that `letter` for a piece.
    pub(super) fn may_call(&self, piece: char, letter: char) -> bool {
        letter == piece || letter == self.synonym(piece)
    }

    /// Whether a move turns a piece over into one that it could also promote to as pawns do. SAN
    /// cannot tell the two apart, and means the latter.
    fn turns_like_a_promotion(&self, played: Move) -> bool {
        let ends = |it: Move| (it.from(), it.to(), it.becomes());
        turns_over(played)
            && self.legal_moves().into_iter().any(|it| !turns_over(it) && ends(it) == ends(played))
    }
}

fn turns_over(played: Move) -> bool {
    matches!(played.move_type(), MoveType::PiecePromotion | MoveType::Demotion)
}

fn changes_piece(played: Move) -> bool {
    !played.is_drop() && (played.becomes() != played.mover() || played.is_promotion())
}
