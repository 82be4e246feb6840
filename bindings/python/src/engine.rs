//! What `circlet.engine` is made of. A search runs on a thread of its own.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use circlet::{
    Bound as ScoreBound, Clock, Colour, Event, Limits, Position, Report, Score, SettingError,
};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::errors::exceptions::EngineError;
use crate::game::Game;
use crate::moves::Move;
use crate::waiting::{lock, receive};

/// A `circlet.engine.Limit`. People write a million nodes as `1e6`.
#[derive(FromPyObject)]
struct Limit {
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<f64>,
    mate: Option<u32>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<u32>,
}

impl Limit {
    fn for_side(&self, side: Colour) -> PyResult<Limits> {
        let duration = |seconds: Option<f64>| {
            let read = seconds.map(Duration::try_from_secs_f64).transpose();
            read.map_err(|error| PyValueError::new_err(error.to_string()))
        };
        let (remaining, increment) = match side {
            Colour::White => (self.white_clock, self.white_inc),
            Colour::Black => (self.black_clock, self.black_inc),
        };
        let (increment, moves_to_go) =
            (duration(increment)?.unwrap_or_default(), self.remaining_moves);
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) =
            (self.depth, self.nodes.map(|it| it as u64), self.mate);
        limits.move_time = duration(self.time)?;
        limits.clock =
            duration(remaining)?.map(|remaining| Clock { remaining, increment, moves_to_go });
        Ok(limits)
    }
}

#[derive(Default)]
struct Shared {
    engine: Mutex<circlet::Engine>,
    /// The number of the last search to start. It changes only under the engine's lock.
    searches: AtomicU64,
}

#[pyclass(frozen, module = "circlet._circlet")]
pub struct Engine(Arc<Shared>);

impl Engine {
    /// Many settings wait for a search to stop, clear the hash, or read files.
    fn set(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut circlet::Engine) -> Result<(), SettingError> + Send,
    ) -> PyResult<()> {
        py.detach(|| change(&mut lock(&self.0.engine))).or_raise()
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self(Arc::default())
    }

    fn set_hash(&self, py: Python<'_>, megabytes: usize) -> PyResult<()> {
        self.set(py, |engine| engine.set_hash(megabytes))
    }

    fn set_threads(&self, py: Python<'_>, threads: usize) -> PyResult<()> {
        self.set(py, |engine| engine.set_threads(threads))
    }

    fn set_skill_level(&self, py: Python<'_>, level: usize) -> PyResult<()> {
        self.set(py, |engine| engine.set_skill_level(level))
    }

    fn set_network_file(&self, py: Python<'_>, path: Option<PathBuf>) -> PyResult<()> {
        self.set(py, |engine| engine.set_network_file(path.as_deref()))
    }

    fn set_table_path(&self, py: Python<'_>, path: Option<PathBuf>) -> PyResult<()> {
        self.set(py, |engine| engine.set_table_path(path.as_deref()))
    }

    fn clear(&self, py: Python<'_>) {
        py.detach(|| lock(&self.0.engine).clear());
    }

    fn stop(&self, py: Python<'_>) {
        py.detach(|| lock(&self.0.engine).stop());
    }

    fn evaluate(&self, game: &Bound<'_, Game>) -> PyResult<i32> {
        let position = game.try_borrow()?.0.position().clone();
        Ok(game.py().detach(|| lock(&self.0.engine).evaluate(&position)))
    }

    fn start(
        &self,
        game: &Bound<'_, Game>,
        limit: Limit,
        lines: usize,
        moves: Vec<PyRef<'_, Move>>,
    ) -> PyResult<Search> {
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        let position = game.position().clone();
        let mut limits = limit.for_side(position.side_to_move())?;
        limits.moves =
            moves.iter().map(|it| it.find_in(&position)).collect::<Result<_, _>>().or_raise()?;
        let (sender, events) = mpsc::channel();
        let number = py.detach(|| {
            let mut engine = lock(&self.0.engine);
            engine
                .set_multi_pv(lines)
                .map_err(|error| EngineError::new_err(format!("multipv: {error}")))?;
            // Nobody may be listening any more.
            engine.start(&game, limits, move |event| drop(sender.send(event)));
            PyResult::Ok(self.0.searches.fetch_add(1, Ordering::Relaxed) + 1)
        });
        Ok(Search { shared: self.0.clone(), number: number?, position, events: Mutex::new(events) })
    }
}

/// One line of play. It becomes a dictionary with python-chess's keys.
#[derive(IntoPyObject)]
struct Line {
    multipv: usize,
    depth: u32,
    seldepth: u32,
    /// Whether it is a mate, and the moves or centipawns.
    score: (bool, i32),
    lowerbound: bool,
    upperbound: bool,
    pv: Vec<Move>,
    nodes: u64,
    nps: u64,
    time: f64,
    hashfull: u32,
    tbhits: u64,
}

/// The lines of an event, and if it is the last one, the best move with the expected reply.
type News = (Vec<Line>, Option<Vec<Move>>);

#[pyclass(frozen, module = "circlet._circlet")]
pub struct Search {
    shared: Arc<Shared>,
    number: u64,
    position: Position,
    events: Mutex<Receiver<Event>>,
}

impl Search {
    fn moves(&self, line: impl IntoIterator<Item = circlet::Move>) -> Vec<Move> {
        let moves = line.into_iter().scan(self.position.clone(), |position, played| {
            let after = position.play(played).ok()?;
            Some(Move::of(&std::mem::replace(position, after), played))
        });
        moves.collect()
    }

    fn line(&self, report: &Report) -> Line {
        Line {
            multipv: report.rank,
            depth: report.depth,
            seldepth: report.selective_depth,
            score: match report.score {
                Score::Centipawns(centipawns) => (false, centipawns),
                Score::Mate(moves) => (true, moves),
            },
            lowerbound: report.bound == ScoreBound::Lower,
            upperbound: report.bound == ScoreBound::Upper,
            pv: self.moves(report.moves.iter().copied()),
            nodes: report.nodes,
            nps: report.nodes_per_second(),
            time: report.elapsed.as_secs_f64(),
            hashfull: report.hash_full,
            tbhits: report.table_hits,
        }
    }
}

#[pymethods]
impl Search {
    /// Waits for the next event. There is none after the last.
    fn next(&self, py: Python<'_>) -> PyResult<News> {
        Ok(match receive(py, &self.events)? {
            Some(Event::Line(report)) => (vec![self.line(&report)], None),
            Some(Event::Finished(conclusion)) => {
                let moves = self.moves(conclusion.best_move.into_iter().chain(conclusion.reply));
                (conclusion.lines.iter().map(|it| self.line(it)).collect(), Some(moves))
            }
            Some(_) => (Vec::new(), None),
            None => return Err(PyRuntimeError::new_err("the search has ended without a result")),
        })
    }

    /// It leaves a later search of the same engine alone.
    fn stop(&self, py: Python<'_>) {
        py.detach(|| {
            let engine = lock(&self.shared.engine);
            if self.shared.searches.load(Ordering::Relaxed) == self.number {
                engine.stop();
            }
        });
    }
}
