//! The trait that the search and perft are written against, with one implementation to a generator.

use std::fmt::Debug;

use arrayvec::ArrayVec;

use super::fairy::SideEffects;
use super::{
    Castling, Changes, Count, Ending, Endings, FenError, Move, MoveList, Outcome, Placed, Ply,
    Setup, State, Threats,
};
use crate::board::{Bits, Colour, Geometry, Square, SquareIndex};
use crate::rules::Kind;

/// Which of the legal moves to list. One move always stands for all its placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures, and promotions to the best piece. One move stands for all its orientations.
    Noisy,
    /// The rest. One move stands for all its orientations.
    Quiet,
    /// Every move, each orientation apart.
    All,
}

/// Some of the moves that a listed one stands for, each with a guess at its merit. They are the
/// orientations of a slide, or the placements that may follow a move.
pub type Forms = ArrayVec<(Move, i32), 6>;

/// A set of rules. Positions are plain values: a move makes a new one.
pub trait Ruleset: Send + Sync + 'static {
    type Position: Copy + Debug + PartialEq + Send + Sync + AsRef<State>;
    /// Its bitboards.
    type Set: Bits;

    /// Whether pieces turn as they move, so that one slide is several moves.
    const TURNS: bool;
    /// Whether a move may be followed by a [placement](super::Placement).
    const PLACES: bool = false;
    /// Whether a listed move stands for several, which the search makes only when it gets there.
    const EXPANDS: bool = Self::TURNS || Self::PLACES;
    /// Whether there may be other goals than mate, and moves that change more than four squares.
    const IS_FAIRY: bool = false;

    fn geometry(&self) -> Geometry;
    fn endings(&self) -> Endings;
    /// The upper-case letter of a kind that the game has.
    fn letter(&self, kind: Kind) -> char;
    fn coordinate(&self, square: SquareIndex) -> Square;

    fn read(&self, fen: &str) -> Result<Setup, FenError> {
        Setup::parse(fen, self.geometry())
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
    /// Of a side in check, the pieces that are under attack.
    fn checked_pieces(&self, position: &Self::Position, colour: Colour) -> Vec<SquareIndex> {
        vec![self.king(position, colour)]
    }

    /// Replaces what `moves` holds.
    fn generate(&self, position: &Self::Position, stage: Stage, moves: &mut MoveList);
    /// Adds the legal moves that some from `Stage::All` stand for.
    #[inline(always)]
    fn expand(&self, _position: &Self::Position, listed: &[Move], moves: &mut Vec<Move>) {
        moves.extend_from_slice(listed);
    }
    fn count_moves(&self, position: &Self::Position) -> u64;
    /// The number of replies to all of these listed moves: the inner loop of perft.
    fn count_replies(&self, position: &Self::Position, moves: &[Move]) -> u64;
    /// The number of replies to most moves, if the game has a shortcut in this position.
    /// The other moves then replace what `unforeseen` holds.
    fn forecast_replies(&self, _: &Self::Position, _unforeseen: &mut MoveList) -> Option<u64> {
        None
    }
    /// Accepts any bit pattern, since moves come back from hash tables.
    fn is_legal(&self, position: &Self::Position, candidate: Move) -> bool;
    fn play(&self, position: &Self::Position, played: Move) -> Self::Position;
    /// Like `play`, for a game whose positions are large enough to be worth copying only once.
    #[inline(always)]
    fn play_in_place(&self, position: &mut Self::Position, played: Move) {
        *position = self.play(position, played);
    }
    /// The key after a move, unless that changes rights or is special. Good enough for a prefetch.
    #[inline(always)]
    fn likely_key_after(&self, position: &Self::Position, played: Move) -> u64 {
        position.as_ref().key_after_plain(played)
    }
    /// The other side to move. The position must not be check.
    fn pass(&self, position: &Self::Position) -> Self::Position;
    fn changes(&self, position: &Self::Position, played: Move) -> Changes;
    /// Visits at least those pieces of a position that another lacks. Any others it visits in both.
    #[inline(always)]
    fn for_each_difference(
        &self,
        position: &Self::Position,
        _other: &Self::Position,
        visit: impl FnMut(Placed),
    ) {
        self.for_each_piece(position, visit);
    }

    /// A hash that shares nothing with the key, for when 64 bits are not enough.
    fn second_key(&self, position: &Self::Position) -> u64;

    /// Whether no sequence of moves wins for a side, to judge by the material alone.
    fn has_insufficient_material(&self, position: &Self::Position, colour: Colour) -> bool;
    /// Whether that holds for both sides. The search asks at every node.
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

    /// The result if the position is the same as `ago` plies before. `past` has those, and the one
    /// before them if that is known.
    #[inline(always)]
    fn outcome_of_repetition(&self, _: &Self::Position, _past: &[Ply], _ago: usize) -> Outcome {
        Outcome { winner: None, ending: Ending::Repetition }
    }

    /// Whether play goes on although the clock has reached its limit. `past` has the clock's plies,
    /// as far as they are known.
    #[inline(always)]
    fn defers_move_rule(&self, _position: &Self::Position, _past: &[Ply]) -> bool {
        false
    }

    /// Any other result that leaves moves, and so yields to mate. `past` has the [recent](Ply::RECENT)
    /// plies, as far as they are known.
    #[inline(always)]
    fn claim(&self, _position: &Self::Position, _past: &[Ply]) -> Option<Outcome> {
        None
    }

    #[inline(always)]
    fn running_count(&self, _position: &Self::Position) -> Option<Count> {
        None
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

    /// Whether a side that can capture must do so.
    #[inline(always)]
    fn compels_captures(&self) -> bool {
        false
    }

    /// Whether a promotion is no event, because the piece changes wherever it goes.
    #[inline(always)]
    fn is_routine(&self, _position: &Self::Position, _promotion: Move) -> bool {
        false
    }

    /// A move that reaches a goal other than mate, if one is quickly found.
    #[inline(always)]
    fn winning_move(&self, _position: &Self::Position) -> Option<Move> {
        None
    }

    /// The most that a capture wins at once, in centipawns.
    #[inline(always)]
    fn capture_gain(&self, _position: &Self::Position, capture: Move) -> i32 {
        self.value(capture.victim())
    }

    fn find_threats(&self, position: &Self::Position, threats: &mut Threats<Self::Set>);

    /// What a move's piece and its victim were before they were turned over as in shogi.
    fn bases(&self, _position: &Self::Position, _played: Move) -> [Option<Kind>; 2] {
        [None; 2]
    }

    /// What a move captures on its way, and where it unloads a victim.
    fn side_effects(&self, _position: &Self::Position, _played: Move) -> Option<SideEffects> {
        None
    }

    /// If the move is a castling, its squares, and whether a plain move could be mistaken for it.
    fn castling(&self, _position: &Self::Position, _played: Move) -> Option<(Castling, bool)> {
        None
    }

    /// The gates that are open.
    fn gates(&self, _position: &Self::Position) -> Vec<SquareIndex> {
        Vec::new()
    }

    /// For each castling that a side has the right to, kingside first: the partner, and where the
    /// king would end.
    fn castling_plans(
        &self,
        _position: &Self::Position,
        _colour: Colour,
    ) -> Vec<(SquareIndex, SquareIndex)> {
        Vec::new()
    }

    /// The moves that one from the `Noisy` or `Quiet` stage stands for. There may be more placements
    /// than fit, so the best come first, less as many as were `given` already.
    fn forms(&self, _position: &Self::Position, listed: Move, _given: usize) -> Forms {
        Forms::from_iter([(listed, 0)])
    }

    /// Out of line, so that the list takes no room in the frames of a recursive caller.
    #[inline(never)]
    fn legal_moves(&self, position: &Self::Position) -> Vec<Move> {
        let (mut listed, mut moves) = (MoveList::new(), Vec::new());
        self.generate(position, Stage::All, &mut listed);
        self.expand(position, &listed, &mut moves);
        moves
    }
}
