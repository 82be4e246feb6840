//! One alpha-beta search for every game.
//!
//! `deepening` drives it, `node` is one step of it, and `pruning`, `moves` and `quiescence` are
//! that step's parts. Every tuned number is in `parameters`.

mod budget;
mod deepening;
mod endgames;
mod endings;
mod history;
mod learning;
mod limits;
mod moves;
mod node;
mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod rated;
mod report;
mod root;
pub mod score;
mod searcher;
mod signals;
mod skill;
mod table;
mod voting;

use std::sync::Arc;
use std::time::Duration;

use crate::eval::network::Fitted;
use crate::game::State;
use crate::tables::Tables;
pub use deepening::search;
pub use history::Histories;
pub use limits::{Clock, Limits};
pub use report::{Bound, Conclusion, Event, Report};
pub use score::Score;
pub use signals::Signals;
pub use skill::Skill;
pub use table::Table;

/// The deepest iteration.
pub const MOST_DEPTH: u32 = 100;
/// The longest line, extensions and quiescence included.
const MOST_PLIES: usize = 128;
/// Enough stack for the longest line in an unoptimised build.
pub const STACK_BYTES: usize = 16 << 20;

/// Everything that the threads of one search share.
pub struct Task {
    pub limits: Limits,
    /// The game's earlier positions, oldest first.
    pub earlier: Vec<State>,
    pub lines: usize,
    pub move_overhead: Duration,
    pub skill: Skill,
    pub network: Option<Arc<Fitted>>,
    pub table: Arc<Table>,
    pub tables: Option<Arc<Tables>>,
    pub signals: Arc<Signals>,
}

/// A thread's part in a search.
pub enum Role<'a> {
    /// Keeps the time and reports.
    Main(&'a mut dyn FnMut(Event)),
    /// Only fills the table, until it is stopped.
    Helper,
}
