//! Counting the leaves of the move tree, to validate move generators.

mod cache;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::{Game, Move, Stage};
pub use cache::Cache;

/// Deeper counts than this could not finish, and would exhaust the stack first.
pub const MOST_DEPTH: u32 = 64;

/// How to count.
#[derive(Clone, Copy, Default)]
pub struct Counting<'a> {
    pub cache: Option<&'a Cache>,
    /// Once this is set, counting ends quickly and its result means nothing.
    pub cancelled: Option<&'a AtomicBool>,
}

impl Counting<'_> {
    /// Counts on the calling thread.
    pub fn count<G: Game>(self, game: &G, position: &G::Position, depth: u32) -> u64 {
        self.descend(game, position, depth, &mut Vec::new())
    }

    /// `stack` holds the move lists of all the plies above.
    fn descend<G: Game>(
        self,
        game: &G,
        position: &G::Position,
        depth: u32,
        stack: &mut Vec<Move>,
    ) -> u64 {
        if depth <= 1 {
            return if depth == 0 { 1 } else { game.count_moves(position) };
        }
        if self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return 0;
        }
        let slot = self
            .cache
            .map(|cache| cache.slot(position.as_ref().key, game.second_key(position), depth));
        if let Some(count) = slot.as_ref().and_then(cache::Slot::get) {
            return count;
        }
        let start = stack.len();
        game.generate(position, Stage::All, |found| stack.push(found));
        let mut count = 0;
        if depth == 2 {
            count = game.count_replies(position, &stack[start..]);
        } else {
            for index in start..stack.len() {
                count += self.descend(game, &game.play(position, stack[index]), depth - 1, stack);
            }
        }
        stack.truncate(start);
        if let Some(slot) = slot {
            slot.set(count);
        }
        count
    }
}
