//! The games and the tables of pairs so far, a line of JSON each, so that a study carries on after a kill.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::pairs::Attempt;
use super::play::GameSummary;
use super::survey::Survey;
use crate::io::append::{AppendFile, Framing};
use crate::io::files::WriteError;
use crate::io::text::quoted;

/// The first line starts so. The number is the format's version.
const SIGNATURE: &str = "# Circlet study 1: ";
/// How much of a file is read to see whether it is a journal.
const MAX_HEADER_BYTES: u64 = 1 << 21;

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("{} is not the journal of a study", .0.display())]
    Foreign(PathBuf),
    #[error("{} is the journal of {}, and this study is {}", path.display(), quoted(found), quoted(wanted))]
    OtherStudy { path: PathBuf, found: String, wanted: String },
    #[error(transparent)]
    Write(#[from] WriteError),
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Entry {
    /// How long all the runs had taken by then.
    pub seconds: f64,
    pub game: Option<GameSummary>,
    /// How long the game kept its thread busy.
    pub game_seconds: Option<f64>,
    pub survey: Option<Survey>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pair: Option<Attempt>,
}

/// The time of all the runs that share a journal.
#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    earlier_seconds: f64,
}

impl Clock {
    pub(super) fn seconds(self) -> f64 {
        self.earlier_seconds + self.started.elapsed().as_secs_f64()
    }

    /// One that holds nothing but the time.
    pub(super) fn entry(self) -> Entry {
        Entry { seconds: self.seconds(), ..Entry::default() }
    }
}

/// The default keeps nothing on disk.
#[derive(Default)]
pub struct Journal {
    file: Option<AppendFile>,
    pub(super) seconds: f64,
    pub(super) games: BTreeMap<u64, GameSummary>,
    /// By their nodes.
    pub(super) surveys: BTreeMap<u64, Survey>,
    pub(super) attempts: Vec<Attempt>,
    /// Of the games that say how long they took.
    game_seconds: Vec<f64>,
}

impl Journal {
    /// Only ever appends. A line that cannot be read is passed over, and its game is played again.
    pub fn open(path: &Path, identity: &Identity) -> Result<Self, JournalError> {
        let header = format!("{SIGNATURE}{identity}\n").into_bytes();
        let file = AppendFile::open(path, Framing { header, ending: b"\n" })?;
        let (mut reader, mut first) = (file.reader()?, Vec::new());
        let mut limited = (&mut reader).take(MAX_HEADER_BYTES);
        limited.read_until(b'\n', &mut first).map_err(WriteError::at(path))?;
        let first = String::from_utf8_lossy(&first);
        let found = first.trim_start_matches('\u{feff}').trim_end().strip_prefix(SIGNATURE);
        let found = found.ok_or_else(|| JournalError::Foreign(path.into()))?;
        let wanted = identity.to_string();
        if found != wanted {
            return Err(JournalError::OtherStudy {
                path: path.into(),
                found: found.into(),
                wanted,
            });
        }
        let mut journal = Self::default();
        for line in reader.split(b'\n') {
            if let Ok(entry) = serde_json::from_slice(&line.map_err(WriteError::at(path))?) {
                journal.remember(entry);
            }
        }
        Ok(Self { file: Some(file), ..journal })
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub(super) fn start_clock(&self) -> Clock {
        Clock { started: Instant::now(), earlier_seconds: self.seconds }
    }

    /// How long a game takes when so many threads play. If none was timed, the games are taken to
    /// have had all the time.
    pub(super) fn seconds_per_game(&self, threads: usize) -> f64 {
        match self.game_seconds.len() {
            0 => self.seconds / self.games.len().max(1) as f64,
            timed => self.game_seconds.iter().sum::<f64>() / (timed * threads) as f64,
        }
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<(), WriteError> {
        if let Some(file) = &mut self.file {
            let line = serde_json::to_string(&entry).expect("an entry has no maps") + "\n";
            file.append(line.as_bytes())?;
        }
        self.remember(entry);
        Ok(())
    }

    fn remember(&mut self, entry: Entry) {
        self.seconds = self.seconds.max(entry.seconds);
        self.games.extend(entry.game.map(|game| (game.number, game)));
        self.surveys.extend(entry.survey.map(|survey| (survey.nodes, survey)));
        self.attempts.extend(entry.pair);
        self.game_seconds.extend(entry.game_seconds);
    }
}
