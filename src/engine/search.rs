//! The engine: settings, threads and hash table, and starting and stopping searches.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::nnue_choice::{Chosen, Networks};
use super::threads::{self, Helper, MainSearch};
use super::{Game, Position, TablebaseFolder, Variant};
use crate::eval::nnue::{self, Nnue};
use crate::io::memory;
use crate::search::{
    Conclusion, Event, Histories, Host, Limits, Report, Score, Setting, Signals, Skill, Task,
    TranspositionTable,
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

/// A search in the background.
struct Running {
    signals: Arc<Signals>,
    /// It hands back the histories that it has borrowed.
    thread: JoinHandle<Histories>,
}

/// Searches games of any variant, one search at a time.
///
/// [`search`](Self::search) runs on the calling thread. Only [`start`](Self::start) and
/// [`set_threads`](Self::set_threads) start others.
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
    table: Option<Arc<TranspositionTable>>,
    hash_megabytes: usize,
    /// Those of the main search. There are none before the first, or while `running` has them.
    histories: Option<Histories>,
    helpers: Vec<Helper>,
    lines: usize,
    move_overhead: Duration,
    skill: Skill,
    /// Takes the place of `skill` while the strength is limited.
    rated_skill: Skill,
    is_limited: bool,
    /// They take the place of the search's own parameters.
    pub(crate) settings: Vec<Setting>,
    pub(super) networks: Networks,
    pub(super) tablebases: Option<TablebaseFolder>,
    /// The variant that the table and histories are about, and its network.
    prepared: Option<(Variant, Option<Chosen>)>,
    running: Option<Running>,
    host: Option<Arc<dyn Host>>,
    /// Varies the errors of the lower skill levels.
    salt: u64,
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
    pub(crate) const DEFAULT_HASH: usize = 16;
    pub(crate) const MAX_HASH: usize = memory::MAX_MEGABYTES;
    pub(crate) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };
    pub(crate) const MAX_LINES: usize = 500;
    pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// One thread and 16 MB of hash.
    pub fn new() -> Self {
        Self::with_networks(Networks::new(Box::new(nnue::linked)))
    }

    /// An engine that asks `host` for the time, for interruptions and for its networks. A program
    /// that makes no other kind is linked without the embedded networks.
    ///
    /// An infinite or pondering search that runs out of depth returns at once, so the caller must
    /// hold its conclusion back.
    pub fn hosted(host: Arc<dyn Host>) -> Self {
        let files = host.clone();
        let source = move |name: &str| files.file(name).map(Into::into);
        let mut engine = Self::with_networks(Networks::new(Box::new(source)));
        (engine.salt, engine.host) = (host.now().as_micros() as u64, Some(host));
        engine
    }

    fn with_networks(networks: Networks) -> Self {
        Self {
            table: None,
            hash_megabytes: Self::DEFAULT_HASH,
            histories: None,
            helpers: Vec::new(),
            lines: 1,
            move_overhead: Self::DEFAULT_OVERHEAD,
            skill: Skill::FULL,
            rated_skill: Skill::of_elo(Skill::DEFAULT_ELO),
            is_limited: false,
            settings: Vec::new(),
            networks,
            tablebases: None,
            prepared: None,
            running: None,
            host: None,
            salt: 0,
        }
    }

    /// Replaces the hash table with an empty one of this many megabytes.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        within(megabytes, 1..=Self::MAX_HASH)?;
        self.halt();
        // There may not be room for the old table and the new together.
        self.table = None;
        let table = TranspositionTable::new(megabytes)
            .map_err(|error| SettingError::Resources(error.to_string()))?;
        (self.table, self.hash_megabytes) = (Some(Arc::new(table)), megabytes);
        Ok(())
    }

    /// Sets the number of search threads, from 1 to 256.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        let missing = self.helpers.len() + 1..within(threads, 1..=Self::MAX_THREADS)?;
        let added: io::Result<Vec<Helper>> = missing.map(|_| Helper::spawn()).collect();
        let added = added
            .map_err(|error| SettingError::Resources(format!("cannot start a thread: {error}")))?;
        self.halt();
        self.helpers.extend(added);
        self.helpers.truncate(threads - 1);
        Ok(())
    }

    /// Sets how many of the best moves get a line of their own, from 1 to 500.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), SettingError> {
        within(lines, 1..=Self::MAX_LINES).map(|lines| self.lines = lines)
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
    pub(crate) fn set_elo(&mut self, elo: usize) -> Result<(), SettingError> {
        self.rated_skill = Skill::of_elo(within(elo, Skill::ELO_RANGE[0]..=Skill::ELO_RANGE[1])?);
        self.prepared = None;
        Ok(())
    }

    pub(crate) fn limit_strength(&mut self, is_limited: bool) {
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
        self.histories.iter_mut().for_each(Histories::clear);
        self.helpers.iter().for_each(|helper| helper.run(Histories::clear));
    }

    /// Does ahead of time what the first search in a variant would otherwise spend time on.
    /// Returns the variant's network.
    pub(crate) fn prepare(&mut self, variant: &Variant) -> Option<Arc<Nnue>> {
        if !self.prepared.as_ref().is_some_and(|(prepared, _)| prepared.plays_like(variant)) {
            self.clear();
            self.prepared = Some((variant.clone(), self.networks.choose(variant)));
        }
        self.table();
        self.tablebase_for(variant);
        Some(self.prepared.as_ref()?.1.as_ref()?.0.clone())
    }

    /// The network that a variant gets with the present settings, and where that comes from.
    pub(super) fn chosen_for(&self, variant: &Variant) -> Option<Chosen> {
        match &self.prepared {
            Some((prepared, chosen)) if prepared.plays_like(variant) => chosen.clone(),
            _ => self.networks.choose(variant),
        }
    }

    fn table(&mut self) -> Arc<TranspositionTable> {
        // After a refused size, others may have taken the memory that the old table had.
        let mut sizes = [self.hash_megabytes, 1].into_iter();
        let allocate = || {
            let table = sizes.find_map(|megabytes| TranspositionTable::new(megabytes).ok());
            Arc::new(table.expect("1 MB of memory is free"))
        };
        self.table.get_or_insert_with(allocate).clone()
    }

    fn skill_in(&self, position: &Position) -> Skill {
        let skill = if self.is_limited { self.rated_skill } else { self.skill }.salted(self.salt);
        let opponent = !position.side_to_move();
        let is_bare = position.inner().has_bare_king()
            && position.pieces().filter(|(_, piece)| piece.colour() == opponent).count() == 1;
        if is_bare { skill.against_bare_king() } else { skill }
    }

    /// Ends any running search, and sets the helpers to work on a new one.
    fn begin(&mut self, game: &Game, mut limits: Limits) -> (MainSearch, Arc<Signals>) {
        self.halt();
        if limits.moves.is_empty() {
            limits.moves = game.moves_without_bans().unwrap_or_default();
        }
        let signals = Arc::new(match &self.host {
            Some(host) => Signals::hosted(host, limits.ponder),
            None => Signals::new(limits.ponder),
        });
        let position = game.position();
        let network = self.prepare(position.variant());
        let table = self.table();
        table.begin_search();
        let skill = self.skill_in(position);
        let task = Task {
            limits,
            earlier: game.earlier_states(),
            lines: self.lines,
            move_overhead: self.move_overhead,
            skill,
            settings: self.settings.clone(),
            network,
            table,
            tables: self.tablebase_for(position.variant()).filter(|_| skill.is_full()),
            signals: signals.clone(),
        };
        let helpers = if skill.is_full() { &self.helpers[..] } else { &[] };
        (MainSearch::new(position, task, helpers), signals)
    }

    /// Starts a search on another thread and returns at once.
    ///
    /// # Panics
    /// If the system cannot start a thread.
    pub fn start(
        &mut self,
        game: &Game,
        limits: Limits,
        mut listener: impl FnMut(Event) + Send + 'static,
    ) {
        let (search, signals) = self.begin(game, limits);
        let mut histories = self.histories.take().unwrap_or_else(Histories::new);
        let thread = threads::spawn(move || {
            let conclusion = search.run(&mut histories, &mut listener);
            listener(Event::Finished(conclusion));
            histories
        });
        self.running = Some(Running { signals, thread: thread.expect("a thread can be started") });
    }

    /// Searches on the calling thread until a limit is reached, which `limits` must therefore have.
    /// The usual 2 MB of stack are enough, even in a debug build.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Conclusion {
        let (search, _) = self.begin(game, limits);
        search.run(self.histories.get_or_insert_with(Histories::new), drop)
    }

    /// Like [`search`](Self::search), with the events that [`start`](Self::start) would give.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: Limits,
        mut listener: impl FnMut(Event),
    ) -> Conclusion {
        let (search, _) = self.begin(game, limits);
        let conclusion =
            search.run(self.histories.get_or_insert_with(Histories::new), &mut listener);
        listener(Event::Finished(conclusion.clone()));
        conclusion
    }

    /// The best line, scored by the result if the rules have ended the game already.
    pub(crate) fn assess(&mut self, game: &Game, limits: Limits) -> Option<Report> {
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
    pub(crate) fn halt(&mut self) {
        self.stop();
        if let Some(running) = self.running.take() {
            self.histories = running.thread.join().ok();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}
