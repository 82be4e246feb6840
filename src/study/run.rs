//! Spends a study's budget, on every core.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use circlet_core::engine::Solo;
use circlet_core::io::files::WriteError;
use circlet_core::io::memory::AllocationError;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::findings::Findings;
use super::journal::{Entry, Journal};
use super::roster::Roster;
use super::survey::Survey;
use super::{Budget, MOST_GAMES, Study, mates};

/// The survey takes about a tenth of one core's time.
const SURVEY_NODES_PER_SECOND: f64 = 100_000.0;
const SURVEY_SEARCHES_PER_GAME: u64 = 10;
const LEAST_SURVEY_NODES: u64 = 100_000;
const PROGRESS_STEPS: f64 = 1000.0;

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Memory(#[from] AllocationError),
}

struct Run<'a> {
    study: &'a Study,
    roster: &'a Roster,
    /// With the number of the next game.
    journal: Mutex<(Journal, u64)>,
    started: Instant,
    earlier_seconds: f64,
    progress: &'a ProgressBar,
}

impl Run<'_> {
    fn lock(&self) -> MutexGuard<'_, (Journal, u64)> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seconds(&self) -> f64 {
        self.earlier_seconds + self.started.elapsed().as_secs_f64()
    }

    /// A game that has begun is finished, or else the long ones would be missed.
    fn next_game(&self) -> Option<u64> {
        let (journal, next) = &mut *self.lock();
        let number = (*next..MOST_GAMES).find(|number| !journal.games.contains_key(number))?;
        let spent = match self.study.budget {
            Budget::Games(games) => number as f64 / games as f64,
            Budget::Time(time) => self.seconds() / time.as_secs_f64(),
        };
        self.progress.set_position((spent * PROGRESS_STEPS) as u64);
        self.progress.set_message(format!("{} games", journal.games.len()));
        // However short the time, there is a game for each purpose.
        let is_needed = matches!(self.study.budget, Budget::Time(_))
            && number < 4 * self.study.rivals.len() as u64 + 3;
        (spent < 1.0 || is_needed).then(|| {
            *next = number + 1;
            number
        })
    }

    fn work(&self, survey_nodes: Option<u64>) -> Result<(), StudyError> {
        let add = |game, survey| self.lock().0.add(Entry { seconds: self.seconds(), game, survey });
        if let Some(nodes) = survey_nodes {
            add(None, Some(Survey::new(&self.study.subject, nodes)?))?;
        }
        let mut solo = Solo::new((self.study.nodes / 10_000).clamp(1, 64) as usize)?;
        while let Some(number) = self.next_game() {
            add(Some(self.study.play(number, self.roster, &mut solo)), None)?;
        }
        Ok(())
    }
}

impl Study {
    fn survey_nodes(&self) -> u64 {
        let nodes = match self.budget {
            Budget::Time(time) => (time.as_secs_f64() * SURVEY_NODES_PER_SECOND) as u64,
            Budget::Games(games) => self.nodes.saturating_mul(games * SURVEY_SEARCHES_PER_GAME),
        };
        nodes.max(LEAST_SURVEY_NODES)
    }

    /// Plays what the journal lacks.
    pub fn run(
        &self,
        journal: Journal,
        progress: &ProgressBar,
    ) -> Result<Findings<'_>, StudyError> {
        let (started, earlier_seconds) = (Instant::now(), journal.seconds);
        progress.set_length(PROGRESS_STEPS as u64);
        let roster = Roster::new(&self.subject.variant);
        let mates = mates::find(&self.subject.variant, &roster);
        let nodes = self.survey_nodes();
        let missing = Some(nodes).filter(|nodes| !journal.surveys.contains_key(nodes));
        let journal = Mutex::new((journal, 0));
        let run = Run { study: self, roster: &roster, journal, started, earlier_seconds, progress };
        let workers = (0..rayon::current_num_threads()).into_par_iter();
        workers.try_for_each(|worker| run.work(missing.filter(|_| worker == 0)))?;
        let (mut journal, _) = run.journal.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Budget::Games(games) = self.budget {
            journal.games.split_off(&games);
        }
        let survey = journal.surveys.remove(&nodes).unwrap_or_default();
        Ok(Findings::new(self, roster, mates, survey, &journal))
    }
}
