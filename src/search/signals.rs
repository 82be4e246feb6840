//! What passes between a running search and whoever started it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::{Host, Interruption};

/// `wasm32-unknown-unknown` has no clock, and `Instant::now` panics there.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// When a search began, by the clock that times it.
enum Start {
    System(Instant),
    Hosted(Arc<dyn Host>, Duration),
    /// A node counts as a microsecond.
    Untimed,
}

pub struct Signals {
    start: Start,
    stopped: AtomicBool,
    /// How far into the search our own clock began to run. Unset while pondering.
    on_clock_since: OnceLock<Duration>,
    nodes: AtomicU64,
    table_hits: AtomicU64,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn new(ponder: bool) -> Self {
        Self::since(if HAS_CLOCK { Start::System(Instant::now()) } else { Start::Untimed }, ponder)
    }

    pub fn hosted(host: &Arc<dyn Host>, ponder: bool) -> Self {
        Self::since(Start::Hosted(host.clone(), host.now()), ponder)
    }

    fn since(start: Start, ponder: bool) -> Self {
        Self {
            start,
            stopped: AtomicBool::new(false),
            on_clock_since: if ponder { OnceLock::new() } else { Duration::ZERO.into() },
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            lock: Mutex::new(()),
            changed: Condvar::new(),
        }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.wake();
    }

    pub fn ponder_hit(&self) {
        self.on_clock_since.get_or_init(|| self.elapsed());
        self.wake();
    }

    /// Without threads nobody can signal a search, so it has to ask.
    pub fn listen_to_host(&self) {
        let Start::Hosted(host, _) = &self.start else { return };
        match host.interruption() {
            Some(Interruption::Stop) => self.stop(),
            Some(Interruption::PonderHit) => self.ponder_hit(),
            None => {}
        }
    }

    fn wake(&self) {
        // Taking the lock ensures that a waiter has either seen the change or is asleep.
        drop(self.lock.lock());
        self.changed.notify_all();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        match &self.start {
            Start::System(started) => started.elapsed(),
            Start::Hosted(host, started) => host.now().saturating_sub(*started),
            Start::Untimed => Duration::from_micros(self.nodes.load(Relaxed)),
        }
    }

    /// `None` while pondering.
    pub fn time_on_clock(&self) -> Option<Duration> {
        self.on_clock_since.get().map(|&since| self.elapsed().saturating_sub(since))
    }

    /// Adds to the count of all threads and returns it.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn count_tablebase_hit(&self) {
        self.table_hits.fetch_add(1, Relaxed);
    }

    pub fn table_hits(&self) -> u64 {
        self.table_hits.load(Relaxed)
    }

    /// Blocks until a conclusion may be given. A host, which could not end the wait, does that itself.
    pub fn wait_for_release(&self, infinite: bool) {
        if matches!(self.start, Start::Hosted(..)) {
            return;
        }
        let is_held =
            |(): &mut ()| !self.is_stopped() && (infinite || self.time_on_clock().is_none());
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, is_held));
    }
}
