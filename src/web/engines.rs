//! The engines that search for pages. One that a page asks for by name is kept between searches,
//! with its hash table.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use circlet_core::engine::{Endgames, Engine};
use circlet_core::search::Skill;

use super::answers::Refusal;

const MOST_SEARCHES: usize = 8;
const MOST_IDLE: usize = 8;
/// How long a search waits for the one that its page has just abandoned to give up the engine.
const HANDOVER: Duration = Duration::from_millis(500);

struct Seat {
    name: Option<String>,
    skill: usize,
    engine: Engine,
}

#[derive(Default)]
struct Seats {
    /// The names of those that are searching.
    busy: Vec<Option<String>>,
    /// The last used first.
    idle: VecDeque<Seat>,
}

pub struct Engines {
    pub endgames: Option<Endgames>,
    seats: Mutex<Seats>,
    returned: Condvar,
}

impl Engines {
    pub fn new(endgames: Option<Endgames>) -> Self {
        Self { endgames, seats: Mutex::default(), returned: Condvar::new() }
    }

    fn seats(&self) -> MutexGuard<'_, Seats> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An engine of this skill, or of full strength, if few enough are searching.
    pub fn borrow(&self, name: Option<String>, skill: Option<usize>) -> Result<Loan<'_>, Refusal> {
        let is_taken = |seats: &mut Seats| name.is_some() && seats.busy.contains(&name);
        let waited = self.returned.wait_timeout_while(self.seats(), HANDOVER, is_taken);
        let (mut seats, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if seats.busy.len() == MOST_SEARCHES {
            return Err(Refusal::Busy { most: MOST_SEARCHES });
        }
        let skill = skill.unwrap_or(Skill::STRONGEST.into());
        let kept = seats.idle.iter().position(|seat| seat.name == name && seat.skill == skill);
        let seat = match kept.and_then(|index| seats.idle.remove(index)) {
            Some(seat) => seat,
            None => {
                let mut engine = Engine::new();
                engine.find_learnt_networks(|notice| _ = writeln!(io::stderr(), "{notice}"));
                engine.set_skill_level(skill)?;
                engine.set_endgames(self.endgames.clone());
                Seat { name, skill, engine }
            }
        };
        seats.busy.push(seat.name.clone());
        Ok(Loan { lender: self, seat: Some(seat) })
    }
}

/// Dropping it stops the search and returns the engine.
pub struct Loan<'a> {
    lender: &'a Engines,
    seat: Option<Seat>,
}

impl Deref for Loan<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.seat.as_ref().expect("it is returned only on drop").engine
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Engine {
        &mut self.seat.as_mut().expect("it is returned only on drop").engine
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Some(mut seat) = self.seat.take() else { return };
        seat.engine.halt();
        let mut seats = self.lender.seats();
        if let Some(index) = seats.busy.iter().position(|name| *name == seat.name) {
            seats.busy.swap_remove(index);
        }
        if seat.name.is_some() && !std::thread::panicking() {
            seats.idle.push_front(seat);
            seats.idle.truncate(MOST_IDLE);
        }
        self.lender.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Limits, Variant};

    #[test]
    fn only_a_named_engine_remembers_its_last_search() {
        let (engines, game) =
            (Engines::new(None), Game::new(Variant::built_in("chess").unwrap().start()));
        let nodes = |name: Option<&str>| {
            let mut engine = engines.borrow(name.map(Into::into), None).unwrap();
            engine.search(&game, Limits::depth(8)).nodes
        };
        let fresh = nodes(None);
        assert_eq!([nodes(None), nodes(Some("one")), nodes(Some("other"))], [fresh; 3]);
        assert!(nodes(Some("one")) < fresh);
    }
}
