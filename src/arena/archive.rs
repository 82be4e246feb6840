//! The tournament's PGN file, which is also its only saved state.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use circlet_core::io::files::WriteError;
use circlet_core::io::text::ReadError;
use circlet_core::records::pgn::{self, RawGame};
use circlet_core::standings::{Label, Run, Version};

use super::outputs::Journal;
use super::settings::Settings;

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// A pipe or a terminal holds none.
fn games(
    path: &Path,
) -> Result<impl Iterator<Item = Result<RawGame, ReadError>> + use<>, ReadError> {
    Ok(path.is_file().then(|| pgn::Splitter::open(path)).transpose()?.into_iter().flatten())
}

/// On `--resume` the file's last run with these settings, and otherwise a new one.
pub fn run_for(settings: &Settings) -> Result<Run, ArchiveError> {
    let seed = settings.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let signature = settings.signature;
    let mut run = Run { format: Version::Second, signature, seed, nonce: rand::random() };
    if let Some(path) = settings.pgn.as_ref().filter(|_| settings.resumes) {
        for raw in games(path)? {
            let earlier = Label::of(&raw?).map(|label| label.run);
            run = earlier.filter(|earlier| earlier.signature == signature).unwrap_or(run);
        }
    }
    Ok(run)
}

/// Shows `visit` each game of the run, with its number. A last game that a crash cut short is
/// played again, so its remains go.
pub fn recover(
    journal: &mut Journal,
    run: Run,
    mut visit: impl FnMut(u64, &RawGame),
) -> Result<(), ArchiveError> {
    let (mut torn_line, mut follows_ours) = (None, false);
    for raw in games(journal.path())? {
        let raw = raw?;
        let label = Label::of(&raw).filter(|label| label.run == run && label.number > 0);
        let is_ours = label.is_some() || follows_ours && raw.moves.is_empty();
        torn_line = (is_ours && raw.terminator.is_none()).then_some(raw.line);
        follows_ours = label.inspect(|label| visit(label.number, &raw)).is_some();
    }
    if let Some(line) = torn_line {
        let start = offset_of(journal.path(), line).map_err(WriteError::at(journal.path()))?;
        journal.truncate(start)?;
    }
    Ok(())
}

fn offset_of(path: &Path, line: usize) -> io::Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    for _ in 1..line {
        file.skip_until(b'\n')?;
    }
    file.stream_position()
}
