//! A game in progress.

use super::memory::Memory;
use super::{familiar_rules, fen_reading, start_fen};
use crate::board::{Colour, Square};
use crate::engine::{Game, MoveError, Piece, Position, Variant};
use crate::game::{FenError, Move};
use crate::rules::{Definition, Kind};

/// A [`Game`], with what Fairy-Stockfish remembers of each position besides.
#[derive(Clone, Debug)]
pub struct Board {
    game: Game,
    /// One for each position.
    pub(super) memories: Vec<Memory>,
    /// Whether Fairy-Stockfish could play the game.
    is_familiar: bool,
}

impl Board {
    /// Starts from a FEN, or from `startpos`. For Chess960's castling, pass a variant
    /// [with that](Variant::with_chess960).
    pub fn new(variant: &Variant, fen: &str) -> Result<Self, FenError> {
        let (start, memory) = match fen {
            "startpos" => fen_reading::read(variant, &start_fen(variant))?,
            _ => fen_reading::read(variant, fen)?,
        };
        let is_familiar = familiar_rules(variant).is_some();
        Ok(Self { game: Game::new(start), memories: vec![memory], is_familiar })
    }

    /// The moves and positions so far. As in Fairy-Stockfish, the first position may have the side that
    /// is not to move in check. Such a position must be neither searched nor counted.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The present position of that [game](Self::game).
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The plies since the start of the game, to judge by the move number.
    pub fn ply(&self) -> u64 {
        let position = self.position();
        2 * u64::from(position.move_number() - 1)
            + u64::from(position.side_to_move() == Colour::Black)
    }

    /// Every legal move. Their order is not Fairy-Stockfish's.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.position().legal_moves();
        moves.retain(|&candidate| !self.takes_king(candidate));
        moves
    }

    /// The legal move that `text` names in coordinates.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let parsed = self.position().parse_move(text)?;
        if self.takes_king(parsed) { Err(MoveError::Illegal(text.into())) } else { Ok(parsed) }
    }

    /// Plays a move, or changes nothing if it is not legal.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        let before = self.position().clone();
        self.game.push(self.legal(played)?);
        self.memories.push(self.memory().after(
            self.familiar_rules(),
            &before,
            played,
            self.position(),
        ));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.game.undo().inspect(|_| drop(self.memories.pop()))
    }

    /// What the last move has captured, as it was before any promotion.
    pub fn piece_to_partner(&self) -> Option<Piece> {
        self.memory().captive
    }

    /// Whether the kings face each other on an open line, in a game where that matters as in Janggi.
    pub fn is_bikjang(&self) -> bool {
        let position = self.position();
        if !position.variant().definition().is_some_and(|rules| rules.regional.has_bikjang) {
            return false;
        }
        let king = |side: Colour| position.variant().game().coordinate(position.inner().king(side));
        let (white, black) = (king(Colour::White), king(Colour::Black));
        let lane = super::memory::between(white, black);
        let is_open = |at: &Square| position.piece_on(*at).is_none();
        (white.file == black.file || white.rank == black.rank) && lane.iter().all(is_open)
    }

    pub(super) fn familiar_rules(&self) -> Option<&Definition> {
        self.position().variant().definition().filter(|_| self.is_familiar)
    }

    pub(super) fn memory(&self) -> &Memory {
        &self.memories[self.memories.len() - 1]
    }

    pub(super) fn legal(&self, candidate: Move) -> Result<Move, MoveError> {
        if self.takes_king(candidate) {
            Err(MoveError::Foreign)
        } else {
            self.position().legal(candidate)
        }
    }

    /// Only a first position can offer that.
    fn takes_king(&self, candidate: Move) -> bool {
        candidate.victim() == Kind::KING
            && self.game.moves().is_empty()
            && !self.position().variant().is_stations()
    }
}
