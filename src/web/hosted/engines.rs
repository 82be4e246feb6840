//! The one engine of a program that has one thread. It keeps its hash table for as long as it is
//! asked for by the same name.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::{Engine, Game};
use crate::search::{Event, Host, Limits, Skill};
use crate::web::api::{ApiError, Cancellation, Engines, Searcher};

struct Kept {
    name: Option<String>,
    skill: usize,
    engine: Engine,
}

pub struct OneEngine(Mutex<Kept>);

impl OneEngine {
    pub fn new(host: Arc<dyn Host>) -> Self {
        let (skill, engine) = (Skill::STRONGEST.into(), Engine::hosted(host));
        Self(Mutex::new(Kept { name: None, skill, engine }))
    }
}

impl Engines for OneEngine {
    fn borrow(
        &self,
        name: Option<String>,
        skill: Option<usize>,
    ) -> Result<Box<dyn Searcher + '_>, ApiError> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let skill = skill.unwrap_or(Skill::STRONGEST.into());
        if name.is_none() || name != kept.name || skill != kept.skill {
            // This also makes it forget its searches.
            kept.engine.set_skill_level(skill)?;
            (kept.name, kept.skill) = (name, skill);
        }
        Ok(Box::new(kept))
    }
}

impl Searcher for MutexGuard<'_, Kept> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The engine asks the same host as `cancellation` does.
    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        cancellation: &Cancellation,
        listener: &mut dyn FnMut(Event),
    ) -> Result<(), ApiError> {
        self.engine.search_with(game, limits, listener);
        cancellation.check()
    }
}
