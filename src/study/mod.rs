//! What an inventor wants to know of a game, found by playing it.
//!
//! `run` plays the games and keeps them in a `journal`. `findings` sums them up, with the piece
//! values from a regression, and `report` tells that as text, JSON or a page.

mod findings;
mod handicap;
mod journal;
mod mates;
mod play;
pub mod report;
mod roster;
mod run;
mod survey;

use std::sync::Arc;
use std::time::Duration;

use circlet_core::board::{Colour, PerColour};
use circlet_core::engine::{Game, Solo, Variant};
use circlet_core::eval::network::Fitted;
use circlet_core::io::memory::AllocationError;
use circlet_core::search::Limits;

pub use journal::Journal;

/// The most games in one study, all of which it holds in memory.
pub const MOST_GAMES: u64 = 1_000_000;

/// A game, and how its positions are judged.
pub struct Subject {
    pub variant: Variant,
    pub network: Option<Arc<Fitted>>,
    /// For people.
    pub evaluation: &'static str,
}

/// An army that the studied one plays against.
pub struct Rival {
    pub name: String,
    /// By the colour of the studied army.
    pub pairings: PerColour<Subject>,
}

#[derive(Clone, Copy)]
pub enum Budget {
    /// Of all the runs that share a journal.
    Time(Duration),
    Games(u64),
}

pub struct Study {
    pub subject: Subject,
    pub army: Option<String>,
    pub rivals: Vec<Rival>,
    pub seed: u64,
    /// No search of a game starts an iteration after so many.
    pub nodes: u64,
    pub budget: Budget,
}

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Purpose {
    /// From the start position to the very end.
    Balance,
    /// With unequal material.
    Values,
    /// The studied army has this colour.
    Army { rival: usize, colour: Colour },
}

impl Study {
    /// It depends on the number alone, so that a longer study only adds games.
    fn purpose(&self, mut number: u64) -> Purpose {
        if !self.rivals.is_empty() {
            let is_army = number % 2 == 1;
            number /= 2;
            if is_army {
                let rival = (number / 2) as usize % self.rivals.len();
                return Purpose::Army { rival, colour: Colour::BOTH[number as usize % 2] };
            }
        }
        if number.is_multiple_of(3) { Purpose::Balance } else { Purpose::Values }
    }

    fn subject_for(&self, purpose: Purpose) -> &Subject {
        match purpose {
            Purpose::Army { rival, colour } => &self.rivals[rival].pairings[colour],
            Purpose::Balance | Purpose::Values => &self.subject,
        }
    }

    /// What two runs must share for their games to be pooled. A trial search stands for the
    /// engine and its network, which can change under one name.
    pub fn identity(&self) -> Result<String, AllocationError> {
        let (mut solo, mut hasher) = (Solo::new(1)?, crc32fast::Hasher::new());
        let pairings = self.rivals.iter().flat_map(|rival| &rival.pairings.0);
        for Subject { variant, network, .. } in [&self.subject].into_iter().chain(pairings) {
            solo.clear();
            let trial =
                solo.search(&Game::new(variant.start()), Limits::nodes(3000), network.clone());
            let lines = trial.lines.iter().map(|line| (line.score, line.depth, &line.moves));
            let lines = Vec::from_iter(lines);
            hasher.update(format!("{:?} {lines:?}", variant.definition()).as_bytes());
        }
        let (name, seed, nodes) = (self.subject.variant.name(), self.seed, self.nodes);
        Ok(format!(
            "{name}, seed {seed}, {nodes} nodes, rules and engine {:08x}",
            hasher.finalize()
        ))
    }
}
