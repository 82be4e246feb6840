//! The rules in motion: the trait that the search and perft are written against, and its games.

mod castling;
pub mod fairy;
mod fen;
mod fen_error;
#[cfg(test)]
pub mod fixtures;
pub mod grid;
mod material;
mod moves;
mod outcome;
mod setup;
pub mod stations;
#[cfg(test)]
mod tests;
mod threats;
pub mod zobrist;

use std::fmt::Debug;

use arrayvec::ArrayVec;

use crate::board::{Colour, Size, Square, SquareIndex};
use crate::rules::Kind;
pub use fen_error::FenError;
use fen_error::{Impossible, Malformed};
pub use moves::{MOST_MOVES, Move, MoveList, MoveType};
pub use outcome::{Ending, Endings, Outcome};
pub use setup::{Cell, Mark, Setup};
pub use threats::{SquareSet, Threats};

/// Which of the legal moves to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures, and promotions to the best piece. One move stands for all its orientations.
    Noisy,
    /// The rest. One move stands for all its orientations.
    Quiet,
    /// Every move, each orientation apart.
    All,
}

/// What every game's position knows about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub key: u64,
    /// Identifies the slowly changing part of the position: pawns, or the Stations.
    pub structure_key: u64,
    /// Plies since a capture or pawn move.
    pub clock: u16,
    pub side: Colour,
    pub in_check: bool,
}

impl State {
    /// Hands the turn over.
    #[inline(always)]
    fn advance(&mut self, resets_clock: bool) {
        self.side = !self.side;
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.clock = if resets_clock { 0 } else { self.clock.saturating_add(1) };
    }
}

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub colour: Colour,
    pub kind: Kind,
    pub square: SquareIndex,
}

impl Placed {
    pub const NOTHING: Self =
        Self { colour: Colour::White, kind: Kind::NONE, square: SquareIndex::new(0) };

    #[inline(always)]
    pub fn is_something(self) -> bool {
        self.kind != Kind::NONE
    }
}

/// What a move takes off the board and puts on it. The second of each may be nothing.
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    pub removed: [Placed; 2],
    pub added: [Placed; 2],
}

impl Changes {
    /// Stands for more changes than can be listed.
    pub const UNLISTED: Self = Self { removed: [Placed::NOTHING; 2], added: [Placed::NOTHING; 2] };

    /// The changes of a move that leaves one square, arrives on another and captures there.
    #[inline(always)]
    fn of_plain_move(side: Colour, played: Move) -> Self {
        let left = Placed { colour: side, kind: played.mover(), square: played.from() };
        let entered = Placed { colour: side, kind: played.becomes(), square: played.to() };
        let taken = Placed { colour: !side, kind: played.victim(), square: played.to() };
        Self { removed: [left, taken], added: [entered, Placed::NOTHING] }
    }

    #[inline(always)]
    pub fn are_listed(&self) -> bool {
        self.removed[0].is_something()
    }
}

/// The orientations of one slide, each with a guess at its merit.
pub type Orientations = ArrayVec<(Move, i32), 6>;

/// A set of rules. Positions are plain values: a move makes a new one.
pub trait Ruleset: Send + Sync + 'static {
    type Position: Copy + Debug + PartialEq + Send + Sync + AsRef<State>;

    /// Whether pieces turn as they move, so that one slide is several moves.
    const TURNS: bool;
    /// Whether there may be other goals than mate, and moves that change more than four squares.
    const IS_FAIRY: bool = false;

    fn size(&self) -> Size;
    fn endings(&self) -> Endings;
    /// The upper-case letter of a kind that the game has.
    fn letter(&self, kind: Kind) -> char;
    fn coordinate(&self, square: SquareIndex) -> Square;

    fn read(&self, fen: &str) -> Result<Setup, FenError> {
        Setup::parse(fen, self.size())
    }

    /// Validates a raw setup. Stale fields are dropped, each with a line added to `notes`.
    fn position(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self::Position, FenError>;
    fn setup(&self, position: &Self::Position) -> Setup;
    fn for_each_piece(&self, position: &Self::Position, visit: impl FnMut(Placed));
    fn king(&self, position: &Self::Position, colour: Colour) -> SquareIndex;
    /// Of a side in check, a piece that is under attack.
    fn checked_piece(&self, position: &Self::Position, colour: Colour) -> SquareIndex {
        self.king(position, colour)
    }

    /// Replaces what `moves` holds.
    fn generate(&self, position: &Self::Position, stage: Stage, moves: &mut MoveList);
    fn count_moves(&self, position: &Self::Position) -> u64;
    /// The number of replies to all of these moves: the inner loop of perft.
    fn count_replies(&self, position: &Self::Position, moves: &[Move]) -> u64;
    /// The number of replies to those legal moves for which the game has a shortcut.
    /// The other moves replace what `unforeseen` holds.
    fn forecast_replies(&self, position: &Self::Position, unforeseen: &mut MoveList) -> u64 {
        self.generate(position, Stage::All, unforeseen);
        0
    }
    /// Accepts any bit pattern, since moves come back from hash tables.
    fn is_legal(&self, position: &Self::Position, candidate: Move) -> bool;
    fn play(&self, position: &Self::Position, played: Move) -> Self::Position;
    /// Like `play`, for a game whose positions are large enough to be worth copying only once.
    #[inline(always)]
    fn play_in_place(&self, position: &mut Self::Position, played: Move) {
        *position = self.play(position, played);
    }
    /// The other side to move. The position must not be check.
    fn pass(&self, position: &Self::Position) -> Self::Position;
    fn changes(&self, position: &Self::Position, played: Move) -> Changes;

    /// A hash that shares nothing with the key, for when 64 bits are not enough.
    fn second_key(&self, position: &Self::Position) -> u64;

    /// Whether no sequence of moves can end in mate.
    fn is_dead(&self, position: &Self::Position) -> bool;
    /// Whether the side to move has so little that passing might be its best move.
    fn risks_zugzwang(&self, position: &Self::Position) -> bool;
    /// In centipawns; nothing for `Kind::NONE`.
    fn value(&self, kind: Kind) -> i32;
    /// Static exchange evaluation (SEE): whether the captures that a move starts win `threshold`.
    fn exchange_reaches(&self, position: &Self::Position, played: Move, threshold: i32) -> bool;
    /// Files a move by piece and destination, as a number below `history_slots`.
    fn history_slot(played: Move) -> usize;
    fn history_slots(&self) -> usize;

    /// The result, if a goal other than mate has been reached. No move is legal then.
    #[inline(always)]
    fn outcome(&self, _position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// The result, given that no move is legal.
    fn outcome_without_moves(&self, position: &Self::Position) -> Outcome {
        let State { side, in_check, .. } = *position.as_ref();
        if in_check {
            return Outcome { winner: Some(!side), ending: Ending::Checkmate };
        }
        Outcome { winner: self.endings().stalemate.winner(side), ending: Ending::Stalemate }
    }

    /// The result of a repetition. `checks` tells which positions were check, from its first
    /// occurrence up to but without the present one.
    #[inline(always)]
    fn outcome_of_repetition(&self, _position: &Self::Position, _checks: &[bool]) -> Outcome {
        Outcome { winner: None, ending: Ending::Repetition }
    }

    /// Who wins a game that would otherwise be drawn.
    #[inline(always)]
    fn tiebreak(&self, _position: &Self::Position) -> Option<Colour> {
        None
    }

    /// Whether the side to move has no quiet life, and so cannot stand pat: it is in check, or
    /// must capture, or must answer a goal that was reached or is about to be.
    #[inline(always)]
    fn is_forced(&self, position: &Self::Position) -> bool {
        position.as_ref().in_check
    }

    /// A move that reaches a goal other than mate, if one is quickly found.
    #[inline(always)]
    fn winning_move(&self, _position: &Self::Position) -> Option<Move> {
        None
    }

    /// The most that a capture wins at once, in centipawns.
    #[inline(always)]
    fn spoils(&self, _position: &Self::Position, capture: Move) -> i32 {
        self.value(capture.victim())
    }

    fn find_threats(&self, position: &Self::Position, threats: &mut Threats);

    /// What a move's piece and its victim were before they were turned over as in shogi.
    fn bases(&self, _position: &Self::Position, _played: Move) -> [Option<Kind>; 2] {
        [None; 2]
    }

    /// Where a castling king ends, and whether a plain move could be mistaken for that.
    fn castling_target(&self, _position: &Self::Position, castling: Move) -> (SquareIndex, bool) {
        (castling.to(), false)
    }

    /// For each right that a side has, kingside first: the partner, and where the king would end.
    fn castling_plans(
        &self,
        _position: &Self::Position,
        _colour: Colour,
    ) -> Vec<(SquareIndex, SquareIndex)> {
        Vec::new()
    }

    /// The moves that a slide from the `Noisy` or `Quiet` stage stands for.
    fn orientations(&self, _position: &Self::Position, slide: Move) -> Orientations {
        Orientations::from_iter([(slide, 0)])
    }

    fn legal_moves(&self, position: &Self::Position) -> Vec<Move> {
        let mut moves = MoveList::new();
        self.generate(position, Stage::All, &mut moves);
        moves.to_vec()
    }
}
