//! Adding a variant file to a catalog, and telling its author what became of it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Catalog, Status, VariantError};
use crate::io::text;
use crate::rules::{Army, BUILT_IN_ARMIES, RawSection, SectionId, diagram};

/// The largest variant file, in bytes.
const MAX_BYTES: u64 = 1 << 20;
/// The most sections in one file.
const MAX_SECTIONS: usize = 1000;
/// A file with more sections than this is a collection, of which few will be played.
const MAX_CHECKED_AT_ONCE: usize = 8;

/// What became of one section of a variant file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The section's name, in lower case.
    pub name: String,
    /// Whether it is an army, which is played in pairings such as `NAME-fide`, and not a game.
    pub is_army: bool,
    /// Why it was refused, each with its line and key. Empty if it loaded.
    pub problems: Vec<String>,
    /// What its author should know although it loaded.
    pub warnings: Vec<String>,
    /// Where Fairy-Stockfish would read it as another game.
    pub(crate) differences: Vec<String>,
}

impl fmt::Display for Loaded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.problems.is_empty() { "loads" } else { "is refused" };
        write!(formatter, "[{}] {verdict}", text::single_line(&self.name))?;
        let mut remarks = self.problems.iter().chain(&self.warnings);
        remarks.try_for_each(|remark| write!(formatter, "\n  {remark}"))
    }
}

fn open(path: &Path) -> Result<File, VariantError> {
    text::open(path).map_err(|error| VariantError::File(error.to_string()))
}

fn read(file: impl Read, path: &Path) -> Result<String, VariantError> {
    let text = text::take(file, path, MAX_BYTES);
    text.map_err(|error| VariantError::File(error.to_string()))
}

fn in_file(path: &Path, error: &VariantError) -> VariantError {
    VariantError::File(format!("{}: {error}", path.display()))
}

fn diagrams(text: &str, name: Option<&str>) -> Result<Vec<RawSection>, VariantError> {
    diagram::import(text, name).map_err(|error| VariantError::File(error.to_string()))
}

impl Catalog {
    /// Adds the sections of a file in the format of Fairy-Stockfish's variants.ini, and checks each.
    /// The file may hold Interactive Diagrams instead, whose games are named after it.
    pub fn load_file(&mut self, path: &Path) -> Result<Vec<Loaded>, VariantError> {
        Ok(self.read_file(open(path)?, path)?.into_iter().map(|id| self.report(id)).collect())
    }

    /// Like `load_file`, for text. A section replaces any game of the same name, or any army if it
    /// is one. A diagram's game is named after its `satellite`, or else `diagram`.
    pub fn load(&mut self, text: &str) -> Result<Vec<Loaded>, VariantError> {
        let text = text::decode(text.as_bytes(), Path::new("text"))
            .map_err(|error| VariantError::File(error.to_string()))?;
        Ok(self.add(&text, None)?.into_iter().map(|id| self.report(id)).collect())
    }

    /// The text of a variant file.
    pub(crate) fn text_of(path: &Path) -> Result<String, VariantError> {
        read(open(path)?, path)
    }

    /// Like `load`, but a section is checked only when it is used.
    pub(crate) fn open(&mut self, text: &str) -> Result<(), VariantError> {
        self.add(text, None).map(drop)
    }

    /// Like `load_file`, but the sections of a large file are checked only when they are used.
    /// Returns those that are known to be refused.
    pub(crate) fn open_file(&mut self, path: &Path) -> Result<Vec<Loaded>, VariantError> {
        self.open_from(open(path)?, path)
    }

    /// Like `open_file`, for a file that need not be on a disk.
    pub(crate) fn open_from(
        &mut self,
        file: impl Read,
        path: &Path,
    ) -> Result<Vec<Loaded>, VariantError> {
        let mut ids = self.read_file(file, path)?;
        if ids.len() > MAX_CHECKED_AT_ONCE {
            ids.clear();
        }
        Ok(ids.into_iter().map(|id| self.report(id)).filter(|it| !it.problems.is_empty()).collect())
    }

    /// What becomes of each diagram of a file, with the text of its section.
    #[cfg(feature = "cli")]
    pub(crate) fn import(
        path: &Path,
        name: Option<&str>,
    ) -> Result<Vec<(Loaded, String)>, VariantError> {
        let stem = path.file_stem().map(|stem| stem.to_string_lossy());
        let sections = diagrams(&Self::text_of(path)?, name.or(stem.as_deref()))
            .map_err(|it| in_file(path, &it))?;
        if sections.is_empty() {
            return Err(in_file(path, &VariantError::File("it has no Interactive Diagram".into())));
        }
        let (mut catalog, texts) =
            (Self::new(), Vec::from_iter(sections.iter().map(ToString::to_string)));
        let ids = catalog.sections.add_raw(sections);
        catalog.track(&ids, None);
        Ok(ids.into_iter().map(|id| catalog.report(id)).zip(texts).collect())
    }

    fn read_file(&mut self, file: impl Read, path: &Path) -> Result<Vec<SectionId>, VariantError> {
        self.add(&read(file, path)?, Some(path.into())).map_err(|error| in_file(path, &error))
    }

    fn add(&mut self, text: &str, path: Option<Arc<Path>>) -> Result<Vec<SectionId>, VariantError> {
        let stem = path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let diagrams = diagrams(text, stem.as_deref())?;
        let ids = if diagrams.is_empty() {
            let headers = text.lines().filter(|line| line.trim_start().starts_with('[')).count();
            if !(1..=MAX_SECTIONS).contains(&headers) {
                let cause = format!(
                    "it has {headers} [sections], and must have 1 to {MAX_SECTIONS} or be an Interactive Diagram"
                );
                return Err(VariantError::File(cause));
            }
            self.sections.add(text)
        } else {
            self.sections.add_raw(diagrams)
        };
        self.track(&ids, path.as_ref());
        Ok(ids)
    }

    fn track(&mut self, added: &[SectionId], path: Option<&Arc<Path>>) {
        self.statuses.extend(added.iter().map(|_| Arc::new(Status::unchecked(path.cloned()))));
        self.listing = Arc::default();
    }

    fn report(&self, id: SectionId) -> Loaded {
        let problems = self.check(id).err().unwrap_or_default();
        let differences =
            self.sections.review(id).differences.iter().filter(|_| problems.is_empty());
        Loaded {
            name: self.sections.name(id).into(),
            is_army: self.sections.is_army(id),
            warnings: self.section_warnings(id),
            differences: differences.map(ToString::to_string).collect(),
            problems,
        }
    }

    /// How an army's letters change against each built-in one, where they do.
    pub(crate) fn changed_letters(&self, name: &str) -> Vec<String> {
        let army = |name: &str| self.sections.pieces(self.sections.army(name)?);
        let Some(own) = army(name) else { return Vec::new() };
        let against = |opponent: &Army| {
            let changes = own.changed_letters(opponent).into_iter();
            let changes: Vec<_> = changes.map(|(own, given)| format!("{own} is {given}")).collect();
            let changes = Some(changes.join(", ")).filter(|changes| !changes.is_empty())?;
            Some(format!("against {}, {changes}", opponent.name))
        };
        BUILT_IN_ARMIES.iter().filter_map(|opponent| against(army(opponent)?)).collect()
    }
}
