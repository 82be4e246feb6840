//! Moves as values that outlive their positions.

use std::hash::{DefaultHasher, Hash, Hasher};

use circlet::{MoveDetails, MoveError, Position, Square};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::OrRaise;

/// The null move, as python-chess writes it.
const NULL: &str = "0000";

/// A move in coordinates, such as `e2e4`, `b9b10m` or `P@e4`. Moves are equal if their texts are.
#[pyclass(frozen, module = "circlet")]
pub struct Move {
    text: String,
    /// Where a board has found it.
    source: Option<(Position, circlet::Move)>,
}

impl Move {
    pub fn of(position: &Position, played: circlet::Move) -> Self {
        Self { text: position.move_text(played), source: Some((position.clone(), played)) }
    }

    /// The legal move that has this text in a position.
    pub fn find_in(&self, position: &Position) -> Result<circlet::Move, MoveError> {
        match &self.source {
            Some((_, played))
                if position.describe(*played).is_ok()
                    && position.move_text(*played) == self.text =>
            {
                Ok(*played)
            }
            None if !self.__bool__() => Err(MoveError::Illegal(NULL.into())),
            _ => position.parse_move(&self.text),
        }
    }

    fn details(&self) -> Option<MoveDetails> {
        self.source.as_ref().and_then(|(position, played)| position.describe(*played).ok())
    }

    /// The first two squares of the text, and what follows them. A drop starts where it ends.
    fn spelling(&self) -> Option<(Square, Square, &str)> {
        if let Some((_, rest)) = self.text.split_once('@') {
            return split_square(rest).map(|(to, rest)| (to, to, rest));
        }
        let (from, rest) = split_square(&self.text)?;
        split_square(rest).map(|(to, rest)| (from, to, rest))
    }
}

fn split_square(text: &str) -> Option<(Square, &str)> {
    let rest = text.get(1..)?.trim_start_matches(|it: char| it.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

#[pymethods]
impl Move {
    #[new]
    fn new(uci: &str) -> PyResult<Self> {
        let read = Self { text: uci.into(), source: None };
        let is_sign = |it: char| it.is_ascii_alphanumeric() || "+-=@,/".contains(it);
        let is_move = uci == NULL || read.spelling().is_some() && uci.chars().all(is_sign);
        is_move.then_some(read).ok_or_else(|| MoveError::Unreadable(uci.into())).or_raise()
    }

    /// Reads coordinates. Only a board can tell whether they are legal.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        Self::new(uci)
    }

    /// The null move of a record, which no board plays. It is false.
    #[staticmethod]
    pub fn null() -> Self {
        Self { text: NULL.into(), source: None }
    }

    fn uci(&self) -> &str {
        &self.text
    }

    /// Where the piece starts. A drop starts where it ends.
    #[getter(from_square)]
    fn origin(&self) -> Option<String> {
        let origin = self.details().map(|it| it.origin());
        origin.or_else(|| Some(self.spelling()?.0)).map(|at| at.to_string())
    }

    /// Where the piece ends.
    #[getter(to_square)]
    fn destination(&self) -> Option<String> {
        let destination = self.details().map(|it| it.destination());
        destination.or_else(|| Some(self.spelling()?.1)).map(|at| at.to_string())
    }

    /// The lower-case letter of the piece that it promotes to, or `+` if it turns over as in shogi.
    #[getter]
    fn promotion(&self) -> Option<char> {
        match self.details() {
            Some(details) => details.promotion().map(|piece| match piece.is_promoted() {
                true => '+',
                false => piece.letter().to_ascii_lowercase(),
            }),
            None => self
                .spelling()?
                .2
                .chars()
                .next()
                .filter(|&sign| sign == '+' || sign.is_ascii_lowercase()),
        }
    }

    /// The lower-case symbol of the piece that it drops.
    #[getter(drop)]
    fn dropped(&self) -> Option<String> {
        self.text.split_once('@').map(|(piece, _)| piece.to_ascii_lowercase())
    }

    fn __bool__(&self) -> bool {
        self.text != NULL
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.text == other.text
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.text.hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.text.clone(),))
    }
}
