//! What `circlet.Board` is made of. As in python-chess, White is true.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use circlet::{Colour, Position, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::moves::Move;
use crate::variants::Variant;
use crate::waiting::receive;

/// The library counts no deeper.
const MAX_PERFT_DEPTH: u32 = 64;

fn colour(is_white: bool) -> Colour {
    if is_white { Colour::White } else { Colour::Black }
}

fn square(name: &str) -> PyResult<Square> {
    name.parse().map_err(|error: circlet::SquareError| PyValueError::new_err(error.to_string()))
}

fn names(squares: Vec<Square>) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

#[pyclass(module = "circlet._circlet")]
pub struct Game(pub circlet::Game);

impl Game {
    fn position(&self) -> &Position {
        self.0.position()
    }

    fn find(&self, wanted: &Move) -> PyResult<circlet::Move> {
        wanted.find_in(self.position()).or_raise()
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(variant: &Variant, fen: Option<&str>, chess960: bool) -> PyResult<Self> {
        let variant = variant.0.with_chess960(chess960);
        let start = fen.map_or_else(|| Ok(variant.start()), |fen| variant.position(fen));
        Ok(Self(circlet::Game::new(start.or_raise()?)))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// A game without moves, from the first position or from the present one.
    fn restarted(&self, at_root: bool) -> Self {
        Self(circlet::Game::new(
            if at_root { &self.0.positions()[0] } else { self.position() }.clone(),
        ))
    }

    fn has_position_of(&self, other: &Self) -> bool {
        self.position() == other.position()
    }

    fn variant(&self) -> Variant {
        Variant(self.position().variant().clone())
    }

    fn is_chess960(&self) -> bool {
        self.position().variant().is_chess960()
    }

    fn fen(&self) -> String {
        self.position().fen()
    }

    fn diagram(&self) -> String {
        self.position().to_string()
    }

    fn svg(&self, bottom: bool, marked: Vec<String>) -> PyResult<String> {
        let marked: PyResult<Vec<Square>> = marked.iter().map(|name| square(name)).collect();
        Ok(self.position().to_svg(colour(bottom), &marked?))
    }

    fn turn(&self) -> bool {
        self.position().side_to_move() == Colour::White
    }

    fn move_number(&self) -> u32 {
        self.position().move_number()
    }

    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    fn key(&self) -> u64 {
        self.position().key()
    }

    /// How often the present position has occurred.
    fn occurrences(&self) -> usize {
        self.0.positions().iter().filter(|it| it.key() == self.key()).count()
    }

    /// Each square that has a piece, with its symbol.
    fn pieces(&self) -> Vec<(String, String)> {
        self.position().pieces().map(|(at, piece)| (at.to_string(), piece.to_string())).collect()
    }

    fn piece_on(&self, name: &str) -> PyResult<Option<String>> {
        let (at, variant) = (square(name)?, self.position().variant());
        if !variant.squares().any(|known| known == at) {
            return Err(PyValueError::new_err(format!(
                "the board of {} has no square {at}",
                variant.name()
            )));
        }
        Ok(self.position().piece_on(at).map(|piece| piece.to_string()))
    }

    fn hand(&self, side: bool) -> Vec<String> {
        self.position().hand(colour(side)).iter().map(ToString::to_string).collect()
    }

    fn walls(&self) -> Vec<String> {
        names(self.position().walls())
    }

    fn checked_pieces(&self) -> Vec<String> {
        names(self.position().checked_pieces())
    }

    fn has_insufficient_material(&self, side: bool) -> bool {
        self.position().has_insufficient_material(colour(side))
    }

    /// The ending's name, the winner, the reason in words, and whether moves remain.
    fn outcome(&self) -> Option<(String, Option<bool>, String, bool)> {
        self.0.outcome().map(|outcome| {
            let winner = outcome.winner.map(|side| side == Colour::White);
            let reason = self.position().variant().reason(outcome);
            (format!("{:?}", outcome.ending), winner, reason, outcome.ending.leaves_moves())
        })
    }

    fn legal_moves(&self) -> Vec<Move> {
        let position = self.position();
        position.legal_moves().into_iter().map(|it| Move::of(position, it)).collect()
    }

    fn count_moves(&self) -> u64 {
        self.position().perft(1)
    }

    fn is_legal(&self, candidate: &Move) -> bool {
        candidate.find_in(self.position()).is_ok()
    }

    fn parse_uci(&self, text: &str) -> PyResult<Move> {
        Ok(Move::of(self.position(), self.position().parse_move(text).or_raise()?))
    }

    fn parse_san(&self, text: &str) -> PyResult<Move> {
        Ok(Move::of(self.position(), self.position().parse_san(text).or_raise()?))
    }

    fn san(&self, played: &Move) -> PyResult<String> {
        self.position().san(self.find(played)?).or_raise()
    }

    /// Whether a move captures, captures en passant, castles and checks.
    fn traits(&self, played: &Move) -> PyResult<(bool, bool, bool, bool)> {
        let played = self.find(played)?;
        let checks = self.position().play(played).or_raise()?.is_check();
        Ok((played.is_capture(), played.is_en_passant(), played.is_castling(), checks))
    }

    fn push(&mut self, played: &Move) -> PyResult<()> {
        self.0.play(self.find(played)?).or_raise()
    }

    fn pop(&mut self) -> Option<Move> {
        self.0.undo().map(|last| Move::of(self.position(), last))
    }

    fn peek(&self) -> Option<Move> {
        let moves = self.0.moves();
        moves.last().map(|&last| Move::of(&self.0.positions()[moves.len() - 1], last))
    }

    fn moves(&self) -> Vec<Move> {
        self.0
            .positions()
            .iter()
            .zip(self.0.moves())
            .map(|(before, &it)| Move::of(before, it))
            .collect()
    }

    /// Another thread counts, so that this one can hear Ctrl-C. The board is free meanwhile.
    fn perft(slf: &Bound<'_, Self>, depth: i64) -> PyResult<u64> {
        let refusal = || {
            PyValueError::new_err(format!("the depth {depth} is not from 0 to {MAX_PERFT_DEPTH}"))
        };
        let depth =
            u32::try_from(depth).ok().filter(|&it| it <= MAX_PERFT_DEPTH).ok_or_else(refusal)?;
        let (position, cancelled) = (slf.try_borrow()?.position().clone(), AtomicBool::new(false));
        if depth <= 2 {
            return Ok(position.perft(depth));
        }
        let (sender, counts) = mpsc::channel();
        thread::scope(|scope| {
            let (position, cancelled) = (&position, &cancelled);
            thread::Builder::new().spawn_scoped(scope, move || {
                sender.send(position.perft_unless(depth, cancelled))
            })?;
            let count = receive(slf.py(), &Mutex::new(counts));
            cancelled.store(true, Ordering::Relaxed);
            Ok(count?.flatten().expect("only an exception cancels the count"))
        })
    }
}
