//! When a search should end.

use std::time::Duration;

use crate::game::Move;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first limit that it reaches, but not before it has looked at every move
/// once. The default has no limit. On `wasm32-unknown-unknown`, which has no clock, a million nodes
/// count as a second unless the engine has a [`Host`](crate::Host).
///
/// Each limit has a constructor. To combine them, set the fields:
///
/// ```
/// let mut limits = circlet::Limits::depth(20);
/// limits.nodes = Some(100_000);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration.
    pub depth: Option<u32>,
    /// The most nodes.
    pub nodes: Option<u64>,
    /// Start no new iteration after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Think for this long.
    pub move_time: Option<Duration>,
    /// Take a share of the time on this clock.
    pub clock: Option<Clock>,
    /// End on finding a mate in at most so many moves.
    pub mate: Option<u32>,
    /// Consider only these moves, unless there are none.
    pub moves: Vec<Move>,
    /// Give no conclusion until stopped.
    pub infinite: bool,
    /// Think on the opponent's time: the limits wait for a ponder hit.
    pub ponder: bool,
    /// Measure time in nodes, at this many to the second.
    pub nodes_per_second: Option<u64>,
}

impl Limits {
    /// Search to a fixed depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Search for a fixed time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Search so many nodes at most.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Search until an iteration ends after so many nodes.
    pub fn soft_nodes(nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..Self::default() }
    }

    /// Search for as long as suits this clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// Search until a mate in at most so many moves is found, which may be never.
    pub fn mate(moves: u32) -> Self {
        Self { mate: Some(moves), ..Self::default() }
    }

    /// Search until [`Engine::stop`](crate::Engine::stop).
    pub fn infinite() -> Self {
        Self { infinite: true, ..Self::default() }
    }

    /// Whether the search would end by itself.
    pub(crate) fn are_finite(&self) -> bool {
        let is_bounded = self.depth.is_some()
            || self.nodes.or(self.soft_nodes).is_some()
            || self.move_time.is_some()
            || self.clock.is_some();
        is_bounded && !self.infinite && !self.ponder
    }
}
