//! A game: a start position and the moves since, which is what draws by rule depend on.

#![warn(missing_docs)]

use super::{MoveError, Position};
use crate::game::{Ending, Move, Outcome, State};
use crate::rules::PieceKey;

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
}

impl Game {
    /// A game in which nothing has been played yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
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
        self.positions.push(self.position().play(played)?);
        self.moves.push(played);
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
    #[doc(hidden)]
    pub fn push(&mut self, played: Move) {
        self.positions.push(self.position().after(played));
        self.moves.push(played);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|_| self.positions.truncate(self.moves.len() + 1))
    }

    /// The result, if the rules end the game in the present position.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position().inner();
        let (state, endings) = (position.state(), self.position().variant().game().endings());
        if self.position().perft(1) == 0 {
            return Some(position.outcome_without_moves());
        }
        if position.is_dead() {
            return Some(Outcome { winner: None, ending: Ending::InsufficientMaterial });
        }
        if u32::from(state.clock) >= endings.clock_limit {
            return Some(Outcome { winner: position.tiebreak(), ending: Ending::MoveRule });
        }
        let earlier = self.earlier_states();
        let mut occurrences = (0..earlier.len()).rev().filter(|&it| earlier[it].key == state.key);
        let first = occurrences.nth(endings.repetitions as usize - 2)?;
        let checks: Vec<bool> = earlier[first..].iter().map(|state| state.in_check).collect();
        Some(position.outcome_of_repetition(&checks))
    }

    /// The legal moves that GUIs accept too, if they would refuse some.
    pub(crate) fn undisputed_moves(&self) -> Option<Vec<Move>> {
        let rules = self.position().variant().definition()?;
        let has_bans = rules.goals.bans_perpetual_check || rules.goals.bans_pawn_drop_mate;
        // Cute Chess refuses castling in giveaway and codrus, where it is of no use anyway.
        let shuns_castling = rules.moves.must_capture && !rules.has(PieceKey::KING);
        let mut trial = has_bans.then(|| self.clone());
        let mut moves = (has_bans || shuns_castling).then(|| self.position().legal_moves())?;
        moves.retain(|&candidate| {
            !(shuns_castling && candidate.is_castling()
                || trial.as_mut().is_some_and(|trial| trial.breaks_ban(candidate)))
        });
        Some(moves)
    }

    /// Whether a move is a perpetual check or a mate by a dropped pawn, which only loses here.
    fn breaks_ban(&mut self, candidate: Move) -> bool {
        let side = self.position().side_to_move();
        self.push(candidate);
        let outcome = self.position().is_check().then(|| self.outcome()).flatten();
        self.undo();
        outcome.is_some_and(|Outcome { winner, ending }| {
            winner != Some(side) && matches!(ending, Ending::PerpetualCheck | Ending::PawnDropMate)
        })
    }

    /// Those of the earlier positions that could still recur.
    pub(crate) fn earlier_states(&self) -> Vec<State> {
        let (played, now) = (self.moves.len(), self.position());
        let reach = now.variant().game().endings().reach(now.inner().state());
        let earlier = &self.positions[played.saturating_sub(reach)..played];
        earlier.iter().map(|position| *position.inner().state()).collect()
    }
}
