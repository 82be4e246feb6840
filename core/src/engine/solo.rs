//! Searching on the caller's own thread, for tools that run one small search on each core.

use std::sync::Arc;
use std::time::Duration;

use super::Game;
use crate::eval::network::Fitted;
use crate::io::memory::AllocationError;
use crate::search::{Conclusion, Histories, Limits, Role, Signals, Skill, Table, Task};

pub struct Solo {
    table: Arc<Table>,
    histories: Histories,
}

impl Solo {
    pub fn new(megabytes: usize) -> Result<Self, AllocationError> {
        Ok(Self { table: Arc::new(Table::new(megabytes)?), histories: Histories::default() })
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.histories.clear();
    }

    pub fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        network: Option<Arc<Fitted>>,
    ) -> Conclusion {
        self.search_lines(game, limits, network, 1)
    }

    pub fn search_lines(
        &mut self,
        game: &Game,
        limits: Limits,
        network: Option<Arc<Fitted>>,
        lines: usize,
    ) -> Conclusion {
        self.table.begin_search();
        let task = Task {
            limits,
            earlier: game.earlier_states(),
            lines,
            move_overhead: Duration::ZERO,
            skill: Skill::FULL,
            network,
            table: self.table.clone(),
            tables: None,
            signals: Arc::new(Signals::new(false)),
        };
        game.position().inner().search(&task, &mut self.histories, Role::Main(&mut |_| {}))
    }
}
