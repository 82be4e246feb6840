//! What an engine borrows from a program that has no clock, threads or files of its own.

use std::time::Duration;

/// What a [`Host`] may tell a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// Finish now.
    Stop,
    /// The expected move was played, which starts a pondering search's clock.
    PonderHit,
}

/// The surroundings of an [`Engine::hosted`](crate::Engine::hosted), such as the JavaScript around
/// a WebAssembly module.
pub trait Host: Send + Sync {
    /// The time since any fixed moment. It also seeds the errors of the lower skill levels.
    fn now(&self) -> Duration;

    /// A search asks this every few hundred nodes.
    fn interruption(&self) -> Option<Interruption>;

    /// A file of `src/eval/nnue/embedded`, such as `shogi.network`, when a game first needs it.
    /// Without it the game gets a weaker evaluation.
    fn file(&self, name: &str) -> Option<Vec<u8>>;
}
