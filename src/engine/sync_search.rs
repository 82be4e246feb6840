//! Searching on the caller's own thread, for tools that run one small search on each core.

use std::sync::Arc;
use std::time::Duration;

use super::Game;
use crate::eval::nnue::Nnue;
use crate::io::memory::AllocationError;
use crate::search::{
    Conclusion, Histories, Limits, Role, Setting, Signals, Skill, Task, TranspositionTable,
};

pub struct SyncSearch {
    table: Arc<TranspositionTable>,
    histories: Histories,
    /// They take the place of the search's own parameters.
    pub settings: Vec<Setting>,
}

impl SyncSearch {
    pub fn new(megabytes: usize) -> Result<Self, AllocationError> {
        Ok(Self {
            table: Arc::new(TranspositionTable::new(megabytes)?),
            histories: Histories::new(),
            settings: Vec::new(),
        })
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.histories.clear();
    }

    pub fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        network: Option<Arc<Nnue>>,
    ) -> Conclusion {
        self.search_lines(game, limits, network, 1)
    }

    pub fn search_lines(
        &mut self,
        game: &Game,
        limits: Limits,
        network: Option<Arc<Nnue>>,
        lines: usize,
    ) -> Conclusion {
        self.table.begin_search();
        let task = Task {
            limits,
            earlier: game.earlier_states(),
            lines,
            move_overhead: Duration::ZERO,
            skill: Skill::FULL,
            settings: self.settings.clone(),
            network,
            table: self.table.clone(),
            tables: None,
            signals: Arc::new(Signals::new(false)),
        };
        game.position().inner().search(&task, &mut self.histories, Role::Main(&mut |_| {}))
    }
}
