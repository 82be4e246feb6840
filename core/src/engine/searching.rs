//! The engine: settings, threads and hash table, and starting and stopping searches.

#![warn(missing_docs)]

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::networks::Networks;
use super::pool::{Worker, lead};
use super::{Endgames, Game, Position, Variant};
use crate::eval::network::Fitted;
use crate::io::memory;
use crate::search::{
    Conclusion, Event, Histories, Limits, Report, Role, Score, Signals, Skill, Table, Task,
};

/// Why a setting was refused. The engine keeps the value that it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The number is outside what the setting allows.
    #[error("{} is not from {} to {}", .0, .1.start(), .1.end())]
    OutOfRange(usize, RangeInclusive<usize>),
    /// The system would not provide the memory or the threads.
    #[error("{0}")]
    Resources(String),
    /// A network file is unreadable, damaged, or for another game.
    #[error("{0}")]
    Network(String),
    /// A folder of endgame tables is unreadable, has a damaged one, or has none for a game.
    #[error("{0}")]
    Tables(String),
}

struct Running {
    signals: Arc<Signals>,
    /// Disconnects when the search is over.
    finished: Receiver<()>,
}

/// Searches games of any variant, one search at a time.
///
/// Changing the hash or the threads, clearing, or starting again first stops a running search.
///
/// ```
/// use circlet::{Engine, Game, Limits, Score, Variant};
///
/// let position = Variant::built_in("chess")?.position("k7/8/1K6/8/8/8/8/7R w - - 0 1")?;
/// let mut engine = Engine::new();
/// assert!(engine.evaluate(&position) > 300);
///
/// let conclusion = engine.search(&Game::new(position.clone()), Limits::depth(3));
/// assert_eq!(conclusion.best_move, Some(position.parse_san("Rh8#")?));
/// assert_eq!(conclusion.lines[0].score, Score::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    /// Until it is needed or sized, there is none, so that starting up is quick.
    table: Option<Arc<Table>>,
    workers: Vec<Worker>,
    lines: usize,
    move_overhead: Duration,
    skill: Skill,
    /// Takes the place of `skill` while the strength is limited.
    rated_skill: Skill,
    is_limited: bool,
    pub(super) networks: Networks,
    pub(super) endgames: Option<Endgames>,
    /// The variant that the table and histories are about, and its network.
    prepared: Option<(Variant, Option<Arc<Fitted>>)>,
    running: Option<Running>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

fn within(value: usize, range: RangeInclusive<usize>) -> Result<usize, SettingError> {
    if range.contains(&value) { Ok(value) } else { Err(SettingError::OutOfRange(value, range)) }
}

impl Engine {
    #[doc(hidden)]
    pub const DEFAULT_HASH: usize = 16;
    #[doc(hidden)]
    pub const MOST_HASH: usize = memory::MOST_MEGABYTES;
    #[doc(hidden)]
    pub const MOST_THREADS: usize = 256;
    #[doc(hidden)]
    pub const MOST_LINES: usize = 500;
    #[doc(hidden)]
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// One thread and 16 MB of hash.
    ///
    /// # Panics
    /// If the system cannot provide even that.
    pub fn new() -> Self {
        Self {
            table: None,
            workers: vec![Worker::spawn().expect("a thread can be started")],
            lines: 1,
            move_overhead: Self::DEFAULT_OVERHEAD,
            skill: Skill::FULL,
            rated_skill: Skill::of_elo(Skill::DEFAULT_ELO),
            is_limited: false,
            networks: Networks::default(),
            endgames: None,
            prepared: None,
            running: None,
        }
    }

    /// Replaces the hash table with an empty one of this many megabytes.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        let table = Table::new(within(megabytes, 1..=Self::MOST_HASH)?);
        let table = table.map_err(|error| SettingError::Resources(error.to_string()))?;
        self.halt();
        self.table = Some(Arc::new(table));
        Ok(())
    }

    /// Sets the number of search threads, from 1 to 256.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        let missing = self.workers.len()..within(threads, 1..=Self::MOST_THREADS)?;
        let added: io::Result<Vec<Worker>> = missing.map(|_| Worker::spawn()).collect();
        let added = added
            .map_err(|error| SettingError::Resources(format!("cannot start a thread: {error}")))?;
        self.halt();
        self.workers.extend(added);
        self.workers.truncate(threads);
        Ok(())
    }

    /// Sets how many of the best moves get a line of their own, from 1 to 500.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), SettingError> {
        within(lines, 1..=Self::MOST_LINES).map(|lines| self.lines = lines)
    }

    /// Sets the time that each move is expected to lose outside the engine.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.move_overhead = overhead.min(Duration::from_secs(3600));
    }

    /// Sets the strength, from 0 for a beginner to 20 for full strength.
    pub fn set_skill_level(&mut self, level: usize) -> Result<(), SettingError> {
        self.skill = Skill::new(within(level, 0..=Skill::STRONGEST.into())? as u8);
        self.prepared = None;
        Ok(())
    }

    /// Sets the rating to play at while the strength is limited.
    #[doc(hidden)]
    pub fn set_elo(&mut self, elo: usize) -> Result<(), SettingError> {
        self.rated_skill = Skill::of_elo(within(elo, Skill::ELO_RANGE[0]..=Skill::ELO_RANGE[1])?);
        self.prepared = None;
        Ok(())
    }

    #[doc(hidden)]
    pub fn limit_strength(&mut self, is_limited: bool) {
        (self.is_limited, self.prepared) = (is_limited, None);
    }

    /// For a change, after which the game in play may have another evaluation.
    pub(super) fn networks_mut(&mut self) -> &mut Networks {
        self.prepared = None;
        &mut self.networks
    }

    /// The static evaluation, in centipawns for the side to move. It searches nothing, and so sees
    /// neither a hanging piece nor the end of the game. Another variant than the last stops a
    /// running search.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let network = self.prepare(position.variant());
        position.inner().evaluate(network.as_deref())
    }

    /// Forgets all that earlier searches learnt, as before a new game.
    pub fn clear(&mut self) {
        self.halt();
        self.table.iter().for_each(|table| table.clear());
        self.workers.iter().for_each(|worker| worker.run(Histories::clear));
    }

    /// Does ahead of time what the first search in a variant would otherwise spend time on.
    /// Returns the variant's network.
    #[doc(hidden)]
    pub fn prepare(&mut self, variant: &Variant) -> Option<Arc<Fitted>> {
        if !self.prepared.as_ref().is_some_and(|(prepared, _)| prepared.plays_like(variant)) {
            self.clear();
            self.prepared = Some((variant.clone(), self.network_for(variant)));
        }
        self.table();
        self.tables_for(variant);
        self.prepared.as_ref()?.1.clone()
    }

    fn table(&mut self) -> Arc<Table> {
        let default = || Table::new(Self::DEFAULT_HASH).expect("16 MB of memory are free");
        self.table.get_or_insert_with(|| Arc::new(default())).clone()
    }

    /// Starts a search and returns at once.
    pub fn start(
        &mut self,
        game: &Game,
        mut limits: Limits,
        listener: impl FnMut(Event) + Send + 'static,
    ) {
        self.halt();
        if limits.moves.is_empty() {
            limits.moves = game.undisputed_moves().unwrap_or_default();
        }
        let signals = Arc::new(Signals::new(limits.ponder));
        let network = self.prepare(game.position().variant());
        let table = self.table();
        table.begin_search();
        let skill = if self.is_limited { self.rated_skill } else { self.skill };
        let task = Arc::new(Task {
            limits,
            earlier: game.earlier_states(),
            lines: self.lines,
            move_overhead: self.move_overhead,
            skill,
            network,
            table,
            tables: self.tables_for(game.position().variant()).filter(|_| skill.is_full()),
            signals: signals.clone(),
        });
        let (helper_done, helpers) = mpsc::channel();
        let (alive, finished) = mpsc::channel();
        let (position, main_task) = (game.position().clone(), task.clone());
        self.workers[0].run(move |histories| {
            lead(&position, &main_task, histories, &helpers, listener);
            drop((main_task, alive));
        });
        for worker in self.workers[1..].iter().filter(|_| task.skill.is_full()) {
            let (position, task, done) =
                (game.position().clone(), task.clone(), helper_done.clone());
            worker.run(move |histories| {
                let lines = position.inner().search(&task, histories, Role::Helper).lines;
                drop(task);
                lines.into_iter().take(1).for_each(|line| _ = done.send(line));
            });
        }
        self.running = Some(Running { signals, finished });
    }

    /// Searches until a limit is reached, which `limits` must therefore have.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Conclusion {
        let (sender, receiver) = mpsc::channel();
        self.start(game, limits, move |event| {
            if let Event::Finished(conclusion) = event {
                let _ = sender.send(conclusion);
            }
        });
        receiver.recv().expect("a search thread has panicked")
    }

    /// The best line, scored by the result if the rules have ended the game already.
    #[doc(hidden)]
    pub fn assess(&mut self, game: &Game, limits: Limits) -> Option<Report> {
        let mut best = self.search(game, limits).lines.into_iter().next()?;
        if let Some(outcome) = game.outcome() {
            // `Mate(0)` is a loss, so a side that has won on its own turn gets the nearest win.
            let mate = |winner| Score::Mate((winner == game.position().side_to_move()).into());
            best.score = outcome.winner.map_or(Score::Centipawns(0), mate);
        }
        Some(best)
    }

    /// Asks a running search to finish now.
    pub fn stop(&self) {
        if let Some(running) = &self.running {
            running.signals.stop();
        }
    }

    /// Tells a pondering search that the expected move was played, which starts its clock.
    pub fn ponder_hit(&self) {
        if let Some(running) = &self.running {
            running.signals.ponder_hit();
        }
    }

    /// Stops a running search and waits for its last event.
    #[doc(hidden)]
    pub fn halt(&mut self) {
        self.stop();
        if let Some(running) = self.running.take() {
            let _ = running.finished.recv();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}
