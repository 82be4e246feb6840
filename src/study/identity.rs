//! What two runs of a study must share for their games to be pooled.

use std::fmt;

use super::design::{Study, Subject};
use super::roster::Roster;
use crate::engine::{Game, Position, SyncSearch};
use crate::io::memory::AllocationError;
use crate::search::Limits;

pub struct Identity {
    /// The game's name, the seed and the nodes.
    settings: String,
    /// A checksum of the rules and of a trial search, which stands for the engine and its network.
    checksum: u32,
}

impl Identity {
    pub fn of(study: &Study) -> Result<Self, AllocationError> {
        let (mut searcher, mut hasher) = (SyncSearch::new(1)?, crc32fast::Hasher::new());
        for Subject { variant, network, .. } in study.subjects() {
            searcher.clear();
            let start = variant.start();
            let trial =
                searcher.search(&Game::new(start.clone()), Limits::nodes(3000), network.clone());
            hasher.update(variant.fingerprint().to_string().as_bytes());
            for line in trial.lines {
                let moves = start.line(&line.moves, Position::move_text).join(" ");
                hasher.update(format!("{} {} {moves}", line.score, line.depth).as_bytes());
            }
        }
        // These values choose the handicaps, and the order in which a journal lists the pieces.
        for member in Roster::new(&study.subject.variant).0 {
            hasher.update(format!("{} {}", member.letters, member.guess).as_bytes());
        }
        let (name, seed, nodes) = (study.subject.variant.name(), study.seed, study.nodes);
        let settings = format!("{name}, seed {seed}, {nodes} nodes");
        Ok(Self { settings, checksum: hasher.finalize() })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, fingerprint {:08x}", self.settings, self.checksum)
    }
}
