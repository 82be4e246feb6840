//! Reads whole games by their rules: the way in for the library's users.

use std::io::Read;
use std::path::Path;

use super::{Flaw, Record, ReplayError, Replayer, Splitter};
use crate::engine::{Catalog, Variant};
use crate::io::text::{ReadError, quoted};

/// Why a game, or the rest of a file, cannot be read, with its line. A [tree](super::Tree) also
/// refuses a tag in this way.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct PgnError(pub(super) Cause);

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    File(ReadError),
    #[error(transparent)]
    Game(ReplayError),
    #[error("with its variations, {0}")]
    Variations(Flaw),
    #[error("{} cannot name a tag", quoted(.0))]
    TagName(String),
    #[error("the result {} is not 1-0, 0-1, 1/2-1/2 or *", quoted(.0))]
    Result(String),
}

impl PgnError {
    /// Whether the fault is the whole file's, and not one game's.
    pub const fn is_fatal(&self) -> bool {
        matches!(self.0, Cause::File(_))
    }
}

/// The games of a PGN file in any usual encoding, one in memory at a time.
///
/// Each is played by the rules that its `Variant` tag names. A bad game is an error, and reading
/// goes on. Only an error that [is fatal](PgnError::is_fatal) ends it.
///
/// ```
/// use circlet::{Catalog, pgn};
///
/// let text = "[White \"Fool\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White \"Cheat\"]\n\n1. e5 *";
/// let catalog = Catalog::new();
/// let mut games = pgn::Reader::new(text.as_bytes(), &catalog);
///
/// let record = games.next().expect("there are two games")?;
/// assert_eq!((record.tag("White"), record.game().moves().len()), (Some("Fool"), 4));
/// assert!(games.next().is_some_and(|game| game.is_err()));
/// # Ok::<(), pgn::PgnError>(())
/// ```
pub struct Reader<'a> {
    splitter: Splitter<'a>,
    replayer: Replayer<'a>,
    catalog: &'a Catalog,
}

impl<'a> Reader<'a> {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>, catalog: &'a Catalog) -> Result<Self, PgnError> {
        let splitter = Splitter::open(path.as_ref());
        Ok(Self::of(splitter.map_err(|error| PgnError(Cause::File(error)))?, catalog))
    }

    /// Reads anything else, such as standard input or a string's bytes.
    pub fn new(input: impl Read + Send + 'a, catalog: &'a Catalog) -> Self {
        Self::of(Splitter::new(input, Path::new("PGN")), catalog)
    }

    /// Takes games that name no variant to be of this one. Otherwise their FEN decides, or they are
    /// chess.
    #[must_use]
    pub fn assuming(self, variant: &Variant) -> Self {
        Self { replayer: Replayer::new(self.catalog, Some(variant.clone())), ..self }
    }

    fn of(splitter: Splitter<'a>, catalog: &'a Catalog) -> Self {
        Self { splitter, replayer: Replayer::new(catalog, None), catalog }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let raw = self.splitter.next()?.map_err(Cause::File);
        Some(raw.and_then(|raw| self.replayer.replay(&raw).map_err(Cause::Game)).map_err(PgnError))
    }
}
