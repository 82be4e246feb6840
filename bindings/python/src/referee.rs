//! What `circlet.pyffish` keeps between calls: its games, and the board that it last set up.
//!
//! A script mostly asks about one game again and again, each time with all its moves. Only those that
//! are new have to be played.

use std::error::Error;
use std::sync::{LazyLock, Mutex, MutexGuard};

use circlet::fairy_stockfish::{Board, Variants};
use circlet::{Variant, VariantError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::exceptions::PyffishError;
use crate::waiting::lock;

#[derive(Default)]
pub struct Referee {
    variants: Variants,
    last: Option<Replay>,
}

/// A board, with the arguments that have led to it.
struct Replay {
    variant: String,
    chess960: bool,
    fen: String,
    moves: Vec<String>,
    board: Board,
}

pub fn referee() -> MutexGuard<'static, Referee> {
    static REFEREE: LazyLock<Mutex<Referee>> = LazyLock::new(Mutex::default);
    lock(&REFEREE)
}

pub fn raise(error: impl Error) -> PyErr {
    PyffishError::new_err(error.to_string())
}

impl Referee {
    pub fn names(&self) -> Vec<String> {
        self.variants.names().into_iter().map(String::from).collect()
    }

    pub fn variant(&mut self, name: &str) -> PyResult<Variant> {
        self.variants.get(name).map_err(raise)
    }

    pub fn load(
        &mut self,
        add: impl FnOnce(&mut Variants) -> Result<(), VariantError>,
    ) -> PyResult<()> {
        self.last = None;
        add(&mut self.variants).map_err(raise)
    }

    pub fn replay(
        &mut self,
        variant: &str,
        chess960: bool,
        fen: &str,
        moves: &[PyBackedStr],
    ) -> PyResult<&Board> {
        let replay = match self.last.take() {
            Some(last)
                if last.variant == variant && last.chess960 == chess960 && last.fen == fen =>
            {
                last
            }
            _ => {
                let board = Board::new(&self.variant(variant)?.with_chess960(chess960), fen)
                    .map_err(raise)?;
                Replay {
                    variant: variant.into(),
                    chess960,
                    fen: fen.into(),
                    moves: Vec::new(),
                    board,
                }
            }
        };
        let Replay { board, moves: played, .. } = self.last.insert(replay);
        let shared = played.iter().zip(moves).take_while(|(old, new)| **old == new[..]).count();
        for _ in played.drain(shared..) {
            board.undo();
        }
        for text in &moves[shared..] {
            board.parse_move(text).and_then(|parsed| board.play(parsed)).map_err(raise)?;
            played.push(text.to_string());
        }
        Ok(board)
    }
}
