//! The functions of `circlet.pyffish`. Each sets up a board, plays the moves, and asks one question.

use std::path::PathBuf;

use circlet::fairy_stockfish::{self, Board, FenStyle, Notation, NotationError};
use circlet::{Colour, Move, Outcome, Variant};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::referee::{raise, referee};

const VALUE_MATE: i32 = 32_000;
const FEN_OK: i32 = 1;

type Moves = Vec<PyBackedStr>;

/// pyffish takes any object for a boolean.
pub struct Flag(bool);

impl FromPyObject<'_, '_> for Flag {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.is_truthy().map(Self)
    }
}

const NO: Flag = Flag(false);

fn ask<T>(
    variant: &str,
    fen: &str,
    moves: &[PyBackedStr],
    Flag(chess960): Flag,
    question: impl FnOnce(&Board) -> T,
) -> PyResult<T> {
    Ok(question(referee().replay(variant, chess960, fen, moves)?))
}

fn rules(name: &str) -> PyResult<Variant> {
    referee().variant(name)
}

/// Whether there is an outcome, and its value for the side to move.
fn verdict(board: &Board, outcome: Option<Outcome>) -> (bool, i32) {
    let value = |winner: Colour| {
        if winner == board.position().side_to_move() { VALUE_MATE } else { -VALUE_MATE }
    };
    (outcome.is_some(), outcome.and_then(|it| it.winner).map_or(0, value))
}

/// The names of the games, in alphabetical order.
#[pyfunction]
pub fn variants() -> Vec<String> {
    referee().names()
}

/// Adds the games in the text of a variant file. A name that is taken keeps its meaning.
#[pyfunction]
pub fn load_variant_config(py: Python<'_>, config: &str) -> PyResult<()> {
    py.detach(|| referee().load(|variants| variants.load(config)))
}

#[pyfunction]
pub fn load_variant_path(py: Python<'_>, path: PathBuf) -> PyResult<()> {
    py.detach(|| referee().load(|variants| variants.load_file(&path)))
}

/// The start position, as the game's definition spells it.
#[pyfunction]
pub fn start_fen(variant: &str) -> PyResult<String> {
    Ok(fairy_stockfish::start_fen(&rules(variant)?))
}

/// Whether a captured piece goes to its captor's hand.
#[pyfunction]
pub fn captures_to_hand(variant: &str) -> PyResult<bool> {
    Ok(fairy_stockfish::captures_to_hand(&rules(variant)?))
}

/// A move in one of the notations.
#[pyfunction]
#[pyo3(signature = (variant, fen, r#move, chess960 = NO, notation = 0))]
pub fn get_san(
    variant: &str,
    fen: &str,
    r#move: &str,
    chess960: Flag,
    notation: i64,
) -> PyResult<String> {
    let notation = Notation::try_from(notation).map_err(raise)?;
    ask(variant, fen, &[], chess960, |board| board.notate(board.parse_move(r#move)?, notation))?
        .map_err(raise)
}

/// A line of moves in one of the notations.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO, notation = 0))]
pub fn get_san_moves(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
    notation: i64,
) -> PyResult<Vec<String>> {
    let notation = Notation::try_from(notation).map_err(raise)?;
    let mut board = ask(variant, fen, &[], chess960, Board::clone)?;
    let texts = movelist.iter().map(|text| {
        let played = board.parse_move(text)?;
        let text = board.notate(played, notation)?;
        board.play(played)?;
        Ok(text)
    });
    texts.collect::<Result<_, NotationError>>().map_err(raise)
}

/// The legal moves after those of the list, in coordinates.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn legal_moves(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
) -> PyResult<Vec<String>> {
    ask(variant, fen, &movelist, chess960, |board| {
        board.legal_moves().into_iter().map(|it| board.position().move_text(it)).collect()
    })
}

/// The FEN or SFEN after the moves.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO, sfen = NO, show_promoted = NO, count_started = 0))]
pub fn get_fen(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
    sfen: Flag,
    show_promoted: Flag,
    count_started: i32,
) -> PyResult<String> {
    let style = FenStyle { shows_promoted: show_promoted.0, count_started };
    ask(variant, fen, &movelist, chess960, |board| {
        if sfen.0 { board.sfen(style) } else { board.fen(style) }
    })
}

/// Whether the side to move is in check after the moves.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn gives_check(variant: &str, fen: &str, movelist: Moves, chess960: Flag) -> PyResult<bool> {
    ask(variant, fen, &movelist, chess960, |board| board.position().is_check())
}

/// Whether a move captures, when it follows those of the list.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, r#move, chess960 = NO))]
pub fn is_capture(
    variant: &str,
    fen: &str,
    movelist: Moves,
    r#move: &str,
    chess960: Flag,
) -> PyResult<bool> {
    ask(variant, fen, &movelist, chess960, |board| board.parse_move(r#move))?
        .map(Move::is_capture)
        .map_err(raise)
}

/// The letter of what the last move has captured, as it was before any promotion, or else no text.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn piece_to_partner(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
) -> PyResult<String> {
    let piece = ask(variant, fen, &movelist, chess960, Board::piece_to_partner)?;
    Ok(piece.map(|piece| piece.to_string()).unwrap_or_default())
}

/// The result for the side to move, supposing that it has no legal move.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn game_result(variant: &str, fen: &str, movelist: Moves, chess960: Flag) -> PyResult<i32> {
    ask(variant, fen, &movelist, chess960, |board| verdict(board, Some(board.final_outcome())).1)
}

/// Whether a goal other than mate has ended the game, and the result for the side to move.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn is_immediate_game_end(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
) -> PyResult<(bool, i32)> {
    ask(variant, fen, &movelist, chess960, |board| verdict(board, board.immediate_end()))
}

/// Whether a player could claim the end of the game, and the result for the side to move.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO, count_started = 0))]
pub fn is_optional_game_end(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
    count_started: i32,
) -> PyResult<(bool, i32)> {
    ask(variant, fen, &movelist, chess960, |board| {
        verdict(board, board.optional_end(count_started))
    })
}

/// Whether White, and whether Black, has too little material to win.
#[pyfunction]
#[pyo3(signature = (variant, fen, movelist, chess960 = NO))]
pub fn has_insufficient_material(
    variant: &str,
    fen: &str,
    movelist: Moves,
    chess960: Flag,
) -> PyResult<(bool, bool)> {
    ask(variant, fen, &movelist, chess960, |board| {
        [Colour::White, Colour::Black].map(|side| board.has_insufficient_material(side)).into()
    })
}

/// `FEN_OK`, or the code of the first fault.
#[pyfunction]
#[pyo3(signature = (fen, variant, chess960 = NO))]
pub fn validate_fen(fen: &str, variant: &str, chess960: Flag) -> PyResult<i32> {
    let fault =
        fairy_stockfish::validate_fen(&rules(variant)?.with_chess960(chess960.0), fen).err();
    Ok(fault.map_or(FEN_OK, |fault| fault as i32))
}

/// The FEN with a `*` on each square that the side to move neither holds nor can move to.
#[pyfunction]
#[pyo3(signature = (fen, variant, chess960 = NO))]
pub fn get_fog_fen(fen: &str, variant: &str, chess960: Flag) -> PyResult<String> {
    ask(variant, fen, &[], chess960, Board::fog_fen)
}
