//! How games end.

use std::fmt;

use super::State;
use crate::board::Colour;
use crate::rules::{Definition, Fate};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// The position has occurred three times, or as often as the variant says.
    Repetition,
    /// Fifty moves each, or as many as the variant says, without a capture or pawn move.
    MoveRule,
    /// Neither side can win with the pieces that are left.
    InsufficientMaterial,
    /// A side has reached its goal squares, or both have.
    Flag,
    /// A side has too few of some kind of piece, and has not won by that.
    Extinction,
    /// A side has won by losing its pieces.
    Giveaway,
    /// A side has nothing left but its king.
    BareKing,
    /// A piece that its side cannot do without has been blown up.
    Explosion,
    /// A side has given the last of its checks.
    Checks,
    /// A side has repeated the position with a check on every move, which loses.
    PerpetualCheck,
    /// A side has won by being mated.
    Mated,
    /// A side has mated by dropping a pawn, which loses.
    PawnDropMate,
    /// A side has won by castling.
    Castling,
    /// A side can no longer castle, in a game that is won by castling.
    CastlingLost,
    /// Both sides have passed.
    Passes,
    /// No square is empty.
    FullBoard,
    /// A side has repeated the position by chasing one piece with every move, which loses.
    PerpetualChase,
    /// A side has moved one piece there and back too often, which loses.
    MoveRepetition,
    /// A side has passed while the kings face each other.
    Bikjang,
    /// The [count](Count) of the moves that were left for a mate has run out.
    Counting,
    /// The side to move could only promote its last pawn, which it need not do in sittuyin.
    OnlyPromotions,
    /// A mate in shatar has come without a check by a knight, rook or bers, which draws.
    Niol,
    /// A side has mated with a knight in shatar, which loses.
    KnightMate,
}

/// A running count, under the rules of makruk and its kin. The game is drawn when it passes its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// How far it has come. Players count moves, which are two plies each.
    pub plies: u16,
    /// In plies, too.
    pub limit: u16,
}

impl Ending {
    /// Whether moves remain legal, so that some programs wait for a player's claim.
    pub const fn leaves_moves(self) -> bool {
        matches!(
            self,
            Self::Repetition
                | Self::PerpetualCheck
                | Self::PerpetualChase
                | Self::MoveRepetition
                | Self::MoveRule
                | Self::Counting
                | Self::OnlyPromotions
                | Self::InsufficientMaterial
        )
    }

    /// To follow "by".
    pub(crate) const fn phrase(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::MoveRule => "fifty moves rule",
            Self::InsufficientMaterial => "insufficient mating material",
            Self::Flag => "reaching the goal",
            Self::Extinction => "extinction",
            Self::Giveaway => "losing pieces",
            Self::BareKing => "baring the king",
            Self::Explosion => "explosion",
            Self::Checks => "giving the last check",
            Self::PerpetualCheck => "the ban on perpetual check",
            Self::Mated => "being mated",
            Self::PawnDropMate => "the ban on mate by a dropped pawn",
            Self::Castling => "castling",
            Self::CastlingLost => "keeping the right to castle",
            Self::Passes => "two passes",
            Self::FullBoard => "a full board",
            Self::PerpetualChase => "the ban on perpetual chasing",
            Self::MoveRepetition => "the ban on repeating moves",
            Self::Bikjang => "bikjang",
            Self::Counting => "the counting rule",
            Self::OnlyPromotions => "having no move but a promotion",
            Self::Niol => "a mate without shak",
            Self::KnightMate => "the ban on mate by a knight",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Colour>,
    /// The rule that applied.
    pub ending: Ending,
}

impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        Self::notation(self.winner)
    }

    pub(crate) const fn notation(winner: Option<Colour>) -> &'static str {
        match winner {
            Some(Colour::White) => "1-0",
            Some(Colour::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.ending) {
            (Some(winner), Ending::Checkmate) => write!(formatter, "{winner} mates"),
            (Some(winner), Ending::Bikjang) => {
                write!(formatter, "{winner} wins the tiebreak after bikjang")
            }
            (Some(winner), ending) => write!(formatter, "{winner} wins by {}", ending.phrase()),
            (None, Ending::PerpetualCheck) => formatter.write_str("Draw by mutual perpetual check"),
            (None, Ending::PerpetualChase) => {
                formatter.write_str("Draw by mutual perpetual chasing")
            }
            (None, ending) => write!(formatter, "Draw by {}", ending.phrase()),
        }
    }
}

/// The endings that depend on earlier positions, and stalemate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endings {
    /// The clock value that draws.
    pub clock_limit: u32,
    /// The number of occurrences that ends the game.
    pub repetitions: u32,
    /// Whether a position can recur after a capture or a pawn's move, as it can with drops.
    pub captures_return: bool,
    pub stalemate: Fate,
}

impl Endings {
    /// Zero switches a rule off.
    pub(super) fn new(move_rule: u16, repetition_rule: u16, stalemate: Fate) -> Self {
        let limit = |count: u32| if count == 0 { u32::MAX } else { count };
        Self {
            clock_limit: limit(2 * u32::from(move_rule)),
            repetitions: limit(repetition_rule.into()),
            captures_return: false,
            stalemate,
        }
    }

    pub(super) fn of(rules: &Definition) -> Self {
        Self::new(rules.move_rule, rules.repetition_rule, rules.stalemate)
    }

    /// How many plies ago the present position may have occurred.
    pub fn reach(&self, state: &State) -> usize {
        if self.captures_return { usize::MAX } else { state.clock.into() }
    }
}
