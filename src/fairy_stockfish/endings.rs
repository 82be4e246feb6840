//! The ends of a game, of which Fairy-Stockfish leaves some to a player's claim.

use super::{Board, checks_king};
use crate::board::Colour;
use crate::engine::{Ending, Outcome};
use crate::game::{Count, Ply};
use crate::rules::PieceKey;
use crate::rules::regional::Counting;

/// The plies of the board's honour in Cambodian chess.
const CAMBODIAN_BOARD_HONOUR: u16 = 126;

impl Board {
    /// The result, supposing that the side to move has no legal move.
    pub fn final_outcome(&self) -> Outcome {
        self.position().inner().outcome_without_moves()
    }

    /// The result, if a goal has ended the game. Mate and stalemate do not count as such.
    pub fn immediate_end(&self) -> Option<Outcome> {
        use Ending::{Checkmate, KnightMate, Mated, Niol, PawnDropMate, Stalemate};
        Some(self.final_outcome()).filter(|outcome| {
            !matches!(
                outcome.ending,
                Checkmate | Mated | Stalemate | PawnDropMate | Niol | KnightMate
            )
        })
    }

    /// The result that a player could claim, such as by repetition. `count_started` is as in a
    /// [`FenStyle`](super::FenStyle).
    pub fn optional_end(&self, count_started: i32) -> Option<Outcome> {
        let (game, position) = (self.game(), self.position());
        let (inner, clock) = (position.inner(), position.halfmove_clock());
        let is_mate = || checks_king(position) && position.perft(1) == 0;
        if clock >= position.variant().game().endings().clock_limit
            && !is_mate()
            && !inner.defers_move_rule(&game.last_plies(clock as usize))
        {
            return Some(Outcome { winner: inner.tiebreak(), ending: Ending::MoveRule });
        }
        let is_counted_out =
            self.count(count_started).is_some_and(|it| it.plies > it.limit) && !is_mate();
        let claim =
            inner.claim(&game.last_plies(Ply::RECENT)).filter(|it| it.ending != Ending::Counting);
        claim
            .or_else(|| self.repetition())
            .or(is_counted_out.then_some(Outcome { winner: None, ending: Ending::Counting }))
    }

    /// The result as ffish.js gives it: by a goal, by too little material, for lack of a move, or
    /// else by a claim if one `is_claimed`.
    pub fn outcome(&self, is_claimed: bool) -> Option<Outcome> {
        let is_dead = || Colour::BOTH.into_iter().all(|side| self.has_insufficient_material(side));
        self.immediate_end()
            .or_else(|| {
                is_dead().then_some(Outcome { winner: None, ending: Ending::InsufficientMaterial })
            })
            .or_else(|| (self.position().perft(1) == 0).then(|| self.final_outcome()))
            .or_else(|| self.optional_end(0).filter(|_| is_claimed))
    }

    /// A position does not repeat one that had another en passant field.
    fn repetition(&self) -> Option<Outcome> {
        let (positions, now) = (self.game().positions(), self.position());
        let (endings, ply) = (now.variant().game().endings(), positions.len() - 1);
        let is_same = |&ago: &usize| {
            positions[ply - ago].key() == now.key()
                && self.memories[ply - ago].en_passant == self.memory().en_passant
        };
        let mut earlier =
            (4..=endings.reach(now.inner().state()).min(ply)).step_by(2).filter(is_same);
        let ago = earlier.nth(endings.repetitions.saturating_sub(2) as usize)?;
        Some(now.inner().outcome_of_repetition(&self.game().last_plies(ago + 1), ago))
    }

    /// The count that is running. A player may have begun the board's honour later than it could be,
    /// and in Cambodian chess that goes on if it ends sooner than the pieces' honour.
    pub(super) fn count(&self, count_started: i32) -> Option<Count> {
        let position = self.position();
        let rules = position.variant().definition().filter(|it| it.regional.counting.is_some())?;
        let count = position.count()?;
        let board_plies = match u64::try_from(count_started) {
            Ok(0) => count.plies,
            Ok(started) => (self.ply() + 1).saturating_sub(started).try_into().unwrap_or(u16::MAX),
            Err(_) => 0,
        };
        let left = |limit: u16, plies: u16| i32::from(limit) - i32::from(plies);
        if rules.regional.counting == Some(Counting::Cambodian)
            && left(CAMBODIAN_BOARD_HONOUR, board_plies) < left(count.limit, count.plies)
        {
            return Some(Count { plies: board_plies, limit: CAMBODIAN_BOARD_HONOUR });
        }
        let pieces = Vec::from_iter(position.pieces().map(|(_, piece)| piece));
        let has_pawns = pieces.iter().any(|it| rules.slot_of(it.letter()) == Some(PieceKey::PAWN));
        let is_bare = |side: Colour| pieces.iter().filter(|it| it.colour() == side).count() <= 1;
        let is_pieces_honour = !has_pawns && Colour::BOTH.into_iter().any(is_bare);
        Some(if is_pieces_honour { count } else { Count { plies: board_plies, ..count } })
    }
}
