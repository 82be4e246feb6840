//! The games so far, a line of JSON each, so that a study carries on after a kill.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use circlet_core::io::files::{self, WriteError};
use circlet_core::io::text::quoted;
use serde::{Deserialize, Serialize};

use super::play::Played;
use super::survey::Survey;

/// The first line starts so. The number is the format's version.
const SIGNATURE: &str = "# Circlet study 1: ";
/// How much of a file is read to see whether it is a journal.
const LONGEST_HEADER: u64 = 1 << 21;

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("{} is not the journal of a study", .0.display())]
    Foreign(PathBuf),
    #[error("{} is the journal of {}, and this study is {}", path.display(), quoted(found), quoted(wanted))]
    OtherStudy { path: PathBuf, found: String, wanted: String },
    #[error(transparent)]
    Write(#[from] WriteError),
}

#[derive(Deserialize, Serialize)]
pub(super) struct Entry {
    /// How long all the runs had taken by then.
    pub seconds: f64,
    pub game: Option<Played>,
    pub survey: Option<Survey>,
}

/// The default keeps nothing on disk.
#[derive(Default)]
pub struct Journal {
    file: Option<(File, PathBuf)>,
    pub(super) seconds: f64,
    pub(super) games: BTreeMap<u64, Played>,
    /// By their nodes.
    pub(super) surveys: BTreeMap<u64, Survey>,
}

impl Journal {
    /// Only ever appends. A line that cannot be read is passed over, and its game is played again.
    pub fn open(path: &Path, identity: &str) -> Result<Self, JournalError> {
        // A device, such as /dev/null, is only written to.
        let is_stored = path.is_file() || !path.exists();
        let options = File::options().create(true).read(is_stored).append(true).clone();
        let mut file = files::open_locked(path, &options)?;
        let (header, mut journal) = (format!("{SIGNATURE}{identity}\n"), Self::default());
        let (mut reader, mut first) = (BufReader::new(&file), Vec::new());
        if is_stored {
            let mut limited = (&mut reader).take(LONGEST_HEADER);
            limited.read_until(b'\n', &mut first).map_err(WriteError::at(path))?;
        }
        let text = String::from_utf8_lossy(&first);
        let missing = match text.trim_start_matches('\u{feff}').trim_end().strip_prefix(SIGNATURE) {
            _ if !text.ends_with('\n') && header.starts_with(&*text) => &header[first.len()..],
            Some(found) if found == identity => {
                let ends_line = journal.read(&mut reader).map_err(WriteError::at(path))?;
                if ends_line { "" } else { "\n" }
            }
            Some(found) => {
                let (found, wanted) = (found.into(), identity.into());
                return Err(JournalError::OtherStudy { path: path.into(), found, wanted });
            }
            None => return Err(JournalError::Foreign(path.into())),
        };
        file.write_all(missing.as_bytes()).map_err(WriteError::at(path))?;
        Ok(Self { file: Some((file, path.into())), ..journal })
    }

    /// Returns whether the last line is complete.
    fn read(&mut self, reader: &mut dyn BufRead) -> io::Result<bool> {
        let (mut line, mut ends_line) = (Vec::new(), true);
        while reader.read_until(b'\n', &mut line)? > 0 {
            ends_line = line.ends_with(b"\n");
            if let Ok(entry) = serde_json::from_slice(&line) {
                self.remember(entry);
            }
            line.clear();
        }
        Ok(ends_line)
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<(), WriteError> {
        if let Some((file, path)) = &mut self.file {
            let line = serde_json::to_string(&entry).expect("an entry has no maps") + "\n";
            file.write_all(line.as_bytes()).map_err(WriteError::at(path))?;
        }
        self.remember(entry);
        Ok(())
    }

    fn remember(&mut self, entry: Entry) {
        self.seconds = self.seconds.max(entry.seconds);
        self.games.extend(entry.game.map(|game| (game.number, game)));
        self.surveys.extend(entry.survey.map(|survey| (survey.nodes, survey)));
    }
}
