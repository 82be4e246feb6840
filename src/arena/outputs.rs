//! The files that a tournament writes. None is one of its inputs, or is written by another run.

use std::fs::File;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use circlet_core::io::files::{self, Reservation, WriteError};

use super::settings::Settings;

/// A file that grows by whole entries.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// What every entry ends in.
    ending: &'static str,
    /// Until then, the file may end in anything.
    has_appended: bool,
}

impl Journal {
    pub fn open(path: &Path, ending: &'static str) -> Result<Self, WriteError> {
        // Windows cannot shorten a file that is opened for appending.
        let file =
            files::open_locked(path, File::options().create(true).truncate(false).write(true))?;
        let journal = Self { file, path: path.into(), ending, has_appended: false };
        let start = journal.bytes_at(0, 2).map_err(WriteError::at(path))?;
        if matches!(start[..], [0xFF, 0xFE] | [0xFE, 0xFF]) {
            return Err(WriteError::in_utf16(path));
        }
        Ok(journal)
    }

    /// Nothing is read from a pipe or a terminal.
    fn bytes_at(&self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.file.metadata()?.is_file() {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(offset))?;
            file.take(count).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn truncate(&mut self, length: u64) -> Result<(), WriteError> {
        self.file.set_len(length).map_err(WriteError::at(&self.path))
    }

    /// The entry is on disk when this returns, or else none of it is.
    pub fn append(&mut self, entry: &str) -> Result<(), WriteError> {
        // Windows lets no open file be removed, and its devices do not count as existing.
        if !cfg!(windows) && !self.path.exists() {
            log::warn!("{} has gone, and is begun anew", self.path.display());
            *self = Self::open(&self.path, self.ending)?;
        }
        self.try_append(entry).map_err(WriteError::at(&self.path))
    }

    fn try_append(&mut self, entry: &str) -> io::Result<()> {
        if !self.file.metadata().is_ok_and(|it| it.is_file()) {
            return self.file.write_all(entry.as_bytes());
        }
        let (length, wanted) = (self.file.seek(SeekFrom::End(0))?, self.ending.len() as u64);
        let mut separator = "";
        if !std::mem::replace(&mut self.has_appended, true) && length > 0 {
            let end = self.bytes_at(length.saturating_sub(wanted), wanted)?;
            separator = if end == self.ending.as_bytes() { "" } else { self.ending };
        }
        let written = self.file.write_all(format!("{separator}{entry}").as_bytes());
        // Some file systems report a full disk only now, and others cannot synchronise at all.
        let synchronised = written.and_then(|()| match self.file.sync_data() {
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => Err(error),
            _ => Ok(()),
        });
        synchronised.inspect_err(|_| _ = self.file.set_len(length))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{} is named for two kinds of output", .0.display())]
    Shared(PathBuf),
}

pub struct Outputs {
    pub pgn: Option<Journal>,
    pub epd: Option<Journal>,
    /// The engines write these files themselves, so a lock would shut them out.
    _logs: Vec<Reservation>,
}

fn is_among(path: &Path, others: &[&Path]) -> bool {
    files::check_not_input(path, others).is_err()
}

impl Outputs {
    pub fn open(settings: &Settings) -> Result<Self, OutputError> {
        check_inputs(settings)?;
        let (mut taken, mut logs) = (Vec::new(), Vec::new());
        for path in settings.engines.iter().filter_map(|engine| engine.stderr.as_deref()) {
            if !is_among(path, &taken) {
                logs.extend(reserve_log(path)?);
                taken.push(path);
            }
        }
        let [pgn, epd] = [(&settings.pgn, "\n\n"), (&settings.epd, "\n")].map(|(path, ending)| {
            let Some(path) = path else { return Ok(None) };
            if is_among(path, &taken) {
                return Err(OutputError::Shared(path.clone()));
            }
            taken.push(path);
            Ok(Some(Journal::open(path, ending)?))
        });
        Ok(Self { pgn: pgn?, epd: epd?, _logs: logs })
    }
}

/// `None` for a device, and in a folder where no reservation can be made.
fn reserve_log(path: &Path) -> Result<Option<Reservation>, WriteError> {
    if !path.exists() {
        File::create_new(path).map_err(WriteError::at(path))?;
    }
    let file = path.canonicalize().ok().filter(|file| file.is_file());
    match file.map(|file| Reservation::of(&file)) {
        Some(Err(error)) if error.is_taken() => Err(error),
        reservation => Ok(reservation.and_then(Result::ok)),
    }
}

fn check_inputs(settings: &Settings) -> Result<(), WriteError> {
    let own = [&settings.openings.file, &settings.configurations].into_iter().flatten();
    let mut inputs: Vec<PathBuf> = own.chain(&settings.variant_files).cloned().collect();
    inputs.extend(settings.engines.iter().map(|engine| engine.program().path.clone()));
    files::check_stdout_not_input(&inputs)?;
    for log in settings.engines.iter().flat_map(|engine| &engine.stderr) {
        files::check_not_input(log, &inputs)?;
    }
    // Whatever file an engine is told of, be it a script, a network or a log, is no place for games.
    for engine in &settings.engines {
        let words = engine.program().arguments.iter().chain(&engine.arguments);
        let words = words.chain(engine.options.iter().map(|option| &option.1));
        inputs.extend(words.map(|word| engine.directory.clone().unwrap_or_default().join(word)));
    }
    settings.pgn.iter().chain(&settings.epd).try_for_each(|it| files::check_not_input(it, &inputs))
}
