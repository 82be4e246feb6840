//! One alpha-beta search for every game.
//!
//! `deepening` drives it, `node` is one step of it, and `pruning`, `move_loop`, `extensions`,
//! `quiescence` and `mating` are that step's parts. Its numbers are in `parameters` and `tuning`.

mod correction;
mod deepening;
mod extensions;
mod history;
mod history_update;
mod host;
mod limits;
mod mating;
mod move_loop;
mod movepick;
mod node;
mod parameters;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod root;
pub mod score;
mod scored_moves;
mod searcher;
mod settings;
mod signals;
mod skill;
mod static_eval;
mod tablebase;
mod terminal;
mod time;
mod transposition;
mod tuning;
mod voting;

use std::sync::Arc;
use std::time::Duration;

use crate::eval::nnue::Nnue;
use crate::game::Ply;
use crate::tablebase::Tablebase;
pub use deepening::search;
pub use history::Histories;
pub use host::{Host, Interruption};
pub use limits::{Clock, Limits};
pub use report::{Bound, Conclusion, Event, Report};
pub use score::Score;
pub use settings::{Setting, TuningError};
pub use signals::Signals;
pub use skill::Skill;
pub use transposition::TranspositionTable;
pub use tuning::Tuning;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// The longest line, extensions and quiescence included.
const MAX_PLY: usize = 128;
/// For the threads that we start: ample for the longest line in an unoptimised build.
pub const STACK_BYTES: usize = 16 << 20;

/// Everything that the threads of one search share.
pub struct Task {
    pub limits: Limits,
    /// The keys of the game's earlier positions, oldest first, each with the move from it.
    pub earlier: Vec<(u64, Ply)>,
    pub lines: usize,
    pub move_overhead: Duration,
    pub skill: Skill,
    pub settings: Vec<Setting>,
    pub network: Option<Arc<Nnue>>,
    pub table: Arc<TranspositionTable>,
    pub tables: Option<Arc<Tablebase>>,
    pub signals: Arc<Signals>,
}

/// A thread's part in a search.
pub enum Role<'a> {
    /// Keeps the time and reports.
    Main(&'a mut dyn FnMut(Event)),
    /// Only fills the table, until it is stopped.
    Helper,
}
