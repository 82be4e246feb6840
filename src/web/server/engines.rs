//! The pool of engines that search for pages. One that a page asks for by name is kept between
//! searches, with its hash table.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::engine::{Engine, Game, TablebaseFolder};
use crate::learn;
use crate::search::{Event, Limits, Skill};
use crate::web::api::{ApiError, Cancellation, Engines, Searcher};

pub const MAX_SEARCHES: usize = 8;
const MAX_IDLE: usize = 8;
/// How long a search waits for the one that its page has just abandoned to give up the engine.
const HANDOVER: Duration = Duration::from_millis(500);
/// How often a search with nothing to report checks whether it is cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

struct PooledEngine {
    name: Option<String>,
    skill: usize,
    engine: Engine,
}

#[derive(Default)]
struct Pool {
    /// The names of those that are searching.
    busy: Vec<Option<String>>,
    /// The last used first.
    idle: VecDeque<PooledEngine>,
}

pub struct EnginePool {
    tablebases: Option<TablebaseFolder>,
    pool: Mutex<Pool>,
    returned: Condvar,
}

impl EnginePool {
    pub fn new(tablebases: Option<TablebaseFolder>) -> Self {
        Self { tablebases, pool: Mutex::default(), returned: Condvar::new() }
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engines for EnginePool {
    fn borrow(
        &self,
        name: Option<String>,
        skill: Option<usize>,
    ) -> Result<Box<dyn Searcher + '_>, ApiError> {
        let is_taken = |pool: &mut Pool| name.is_some() && pool.busy.contains(&name);
        let waited = self.returned.wait_timeout_while(self.pool(), HANDOVER, is_taken);
        let (mut pool, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if pool.busy.len() == MAX_SEARCHES {
            return Err(ApiError::Busy { limit: MAX_SEARCHES });
        }
        let skill = skill.unwrap_or(Skill::STRONGEST.into());
        let kept = pool.idle.iter().position(|pooled| pooled.name == name && pooled.skill == skill);
        let pooled = match kept.and_then(|index| pool.idle.remove(index)) {
            Some(pooled) => pooled,
            None => {
                let mut engine = Engine::new();
                engine.set_learnt_networks(learn::finder(|notice| {
                    _ = writeln!(io::stderr(), "{notice}")
                }));
                engine.set_skill_level(skill)?;
                engine.set_tablebases(self.tablebases.clone());
                PooledEngine { name, skill, engine }
            }
        };
        pool.busy.push(pooled.name.clone());
        Ok(Box::new(Loan { lender: self, pooled: Some(pooled) }))
    }
}

/// Dropping it stops the search and returns the engine.
struct Loan<'a> {
    lender: &'a EnginePool,
    pooled: Option<PooledEngine>,
}

impl Searcher for Loan<'_> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.pooled.as_mut().expect("it is returned only on drop").engine
    }

    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        cancellation: &Cancellation,
        listener: &mut dyn FnMut(Event),
    ) -> Result<(), ApiError> {
        let (sender, events) = mpsc::channel();
        self.engine().start(game, limits, move |event| _ = sender.send(event));
        loop {
            cancellation.check()?;
            match events.recv_timeout(POLL_INTERVAL) {
                Ok(event) => listener(event),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Some(mut pooled) = self.pooled.take() else { return };
        pooled.engine.halt();
        let mut pool = self.lender.pool();
        if let Some(index) = pool.busy.iter().position(|name| *name == pooled.name) {
            pool.busy.swap_remove(index);
        }
        if pooled.name.is_some() && !std::thread::panicking() {
            pool.idle.push_front(pooled);
            pool.idle.truncate(MAX_IDLE);
        }
        self.lender.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn only_a_named_engine_remembers_its_last_search() {
        let (engines, game) =
            (EnginePool::new(None), Game::new(Variant::built_in("chess").unwrap().start()));
        let nodes = |name: Option<&str>, depth| {
            let mut loan = engines.borrow(name.map(Into::into), None).unwrap();
            loan.engine().search(&game, Limits::depth(depth)).nodes
        };
        let fresh = nodes(None, 7);
        // A deeper search leaves entries that settle most of a shallower one.
        nodes(None, 12);
        assert_eq!(nodes(None, 7), fresh);
        nodes(Some("one"), 12);
        assert_eq!(nodes(Some("other"), 7), fresh);
        assert!(nodes(Some("one"), 7) < fresh);
    }
}
