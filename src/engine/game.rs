//! A game: a start position and the moves since, which is what draws by rule depend on.

use super::history::History;
use super::{MoveError, Position};
use crate::game::{Ending, Move, Outcome, Ply};
use crate::rules::Definition;

/// The search is told of so many earlier positions at most, so that it costs no more in a long game.
const MAX_SEARCHED_HISTORY: usize = 1000;

/// A game in progress. Moves may be played past a draw, as GUIs sometimes do.
///
/// ```
/// use circlet::{Colour, Game, Variant};
///
/// let mut game = Game::new(Variant::built_in("chess")?.start());
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play_san(text)?;
/// }
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Colour::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    history: History,
}

impl Game {
    /// A game in which nothing has been played yet.
    pub fn new(start: Position) -> Self {
        let mut history = History::default();
        history.push(start.inner().state());
        Self { positions: vec![start], moves: Vec::new(), history }
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start position, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, or changes nothing if it is not legal.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        self.push(self.position().legal(played)?);
        Ok(())
    }

    /// Plays a move that is given in coordinates.
    pub fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.play(self.position().parse_move(text)?)
    }

    /// Plays a move in any form that [`Position::parse_san`] reads.
    pub fn play_san(&mut self, text: &str) -> Result<(), MoveError> {
        self.play(self.position().parse_san(text)?)
    }

    /// Like `play`, for a move that is known to be legal.
    pub(crate) fn push(&mut self, played: Move) {
        let after = self.position().after(played);
        self.history.push(after.inner().state());
        self.positions.push(after);
        self.moves.push(played);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        self.history.pop();
        Some(last)
    }

    /// The result, if the rules end the game in the present position.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_at(self.position(), None)
    }

    /// The result after a legal move, without playing it.
    pub(crate) fn outcome_after(&self, played: Move) -> Option<Outcome> {
        self.outcome_at(&self.position().after(played), Some(played))
    }

    /// Whether the game is drawn, or will be after any move.
    pub(super) fn is_certain_draw(&self) -> bool {
        let is_draw = |outcome: Outcome| outcome.winner.is_none();
        let draws = |candidate: Move| self.outcome_after(candidate).is_some_and(is_draw);
        self.outcome().map_or_else(|| self.position().legal_moves().into_iter().all(draws), is_draw)
    }

    /// The result in the present position, or in the one after `next`.
    fn outcome_at(&self, position: &Position, next: Option<Move>) -> Option<Outcome> {
        let ply = self.moves.len() + usize::from(next.is_some());
        let last = |count: usize| self.plies(ply.saturating_sub(count), next).collect::<Vec<_>>();
        let (has_moves, endings) = (position.perft(1) > 0, position.variant().game().endings());
        let (position, state) = (position.inner(), position.inner().state());
        if !has_moves {
            return Some(position.outcome_without_moves());
        }
        if position.is_dead() {
            return Some(Outcome { winner: None, ending: Ending::InsufficientMaterial });
        }
        if u32::from(state.clock) >= endings.clock_limit
            && !position.defers_move_rule(&last(state.clock.into()))
        {
            return Some(Outcome { winner: position.tiebreak(), ending: Ending::MoveRule });
        }
        if let Some(outcome) = position.claim(&last(Ply::RECENT)) {
            return Some(outcome);
        }
        let within_reach = ply.saturating_sub(endings.reach(state))..ply;
        let earlier = self.history.occurrences(state.key).skip_while(|&earlier| earlier >= ply);
        let mut earlier = earlier.take_while(|earlier| within_reach.contains(earlier));
        // Without a repetition rule, a position may have occurred as often as the game is long.
        let needed = (endings.repetitions != u32::MAX).then(|| endings.repetitions as usize - 1)?;
        let ago = ply - earlier.nth(needed - 1)?;
        Some(position.outcome_of_repetition(&last(ago + 1), ago))
    }

    /// The last moves, so many at most.
    pub(crate) fn last_plies(&self, count: usize) -> Vec<Ply> {
        self.plies(self.moves.len().saturating_sub(count), None).collect()
    }

    /// The game's moves from the one with this index, and then `next`.
    fn plies(&self, first: usize, next: Option<Move>) -> impl Iterator<Item = Ply> {
        let moves = self.moves[first.min(self.moves.len())..].iter().copied().chain(next);
        let before = self.positions[first.min(self.moves.len())..].iter();
        moves.zip(before).map(|(played, before)| Ply { played, was_check: before.is_check() })
    }

    /// The legal moves that break no ban, in a game that has bans. GUIs refuse or punish the others.
    pub(crate) fn moves_without_bans(&self) -> Option<Vec<Move>> {
        let rules = self.position().variant().definition()?;
        let (goals, regional) = (&rules.goals, &rules.regional);
        let bans_checks =
            goals.bans_perpetual_check || goals.bans_pawn_drop_mate || regional.has_shatar_mate;
        let bans_others = regional.bans_chasing || regional.bans_move_repetition;
        (bans_checks || bans_others).then(|| {
            let mut moves = self.position().legal_moves();
            moves.retain(|&candidate| {
                let is_suspect = bans_others || self.position().after(candidate).is_check();
                !(is_suspect && self.breaks_ban(candidate, rules))
            });
            moves
        })
    }

    /// Whether a move is one that the rules forbid in words, and that only loses here. In Xiangqi two
    /// sides may offend together and draw, but in shogi the one that completes the repetition may not.
    fn breaks_ban(&self, candidate: Move, rules: &Definition) -> bool {
        use Ending::{KnightMate, MoveRepetition, PawnDropMate, PerpetualChase, PerpetualCheck};
        let side = self.position().side_to_move();
        self.outcome_after(candidate).is_some_and(|Outcome { winner, ending }| {
            matches!(
                ending,
                PerpetualCheck | PerpetualChase | MoveRepetition | PawnDropMate | KnightMate
            ) && winner.map_or(rules.is_like_shogi(), |winner| winner != side)
        })
    }

    /// Those of the earlier positions that could still recur and the one before them, each as its key
    /// and the move from it.
    pub(crate) fn earlier_states(&self) -> Vec<(u64, Ply)> {
        let (played, now) = (self.moves.len(), self.position());
        let reach = now.variant().game().endings().reach(now.inner().state());
        let first = played.saturating_sub(reach.min(MAX_SEARCHED_HISTORY) + 1);
        self.positions[first..].iter().map(Position::key).zip(self.plies(first, None)).collect()
    }
}
