//! Adding a variant file to a catalog, and telling its author what became of it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Catalog, VariantError, normalised};
use crate::board::cpu::Cpu;
use crate::engine::Variant;
use crate::engine::variant::Family;
use crate::game::stations;
use crate::io::text;
use crate::rules::{self, Army, BUILT_IN_ARMIES, Cause, Content, Problem, Section};

/// The largest variant file, in bytes.
const MOST_BYTES: u64 = 1 << 20;
/// The most sections in one file.
const MOST_SECTIONS: usize = 1000;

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
    #[doc(hidden)]
    pub differences: Vec<String>,
}

impl Loaded {
    /// Whether the game of this name is this section, or a pairing with this army.
    pub(super) fn is_behind(&self, game: &str) -> bool {
        if self.is_army {
            rules::armies_of(game).is_some_and(|armies| armies.contains(&self.name.as_str()))
        } else {
            self.name == game
        }
    }

    /// What to tell someone who has loaded these: about each section if few have anything to say,
    /// and otherwise about the `wanted` one and how many others there are.
    #[doc(hidden)]
    pub fn digest(sections: &[Self], wanted: Option<&str>) -> Vec<String> {
        const FEW: usize = 3;
        let noteworthy =
            sections.iter().filter(|it| !it.problems.is_empty() || !it.warnings.is_empty());
        if noteworthy.clone().count() <= FEW {
            return noteworthy.map(Self::to_string).collect();
        }
        let is_wanted =
            |section: &&Self| wanted.is_some_and(|name| section.is_behind(&normalised(name)));
        let (told, others): (Vec<_>, Vec<_>) = noteworthy.partition(is_wanted);
        let rest = format!(
            "{} of {} sections are refused or have warnings; `circlet check` lists them",
            others.len(),
            sections.len()
        );
        told.into_iter().map(Self::to_string).chain([rest]).collect()
    }
}

impl fmt::Display for Loaded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.problems.is_empty() { "loads" } else { "is refused" };
        write!(formatter, "[{}] {verdict}", text::single_line(&self.name))?;
        let mut remarks = self.problems.iter().chain(&self.warnings);
        remarks.try_for_each(|remark| write!(formatter, "\n  {remark}"))
    }
}

impl Catalog {
    /// Adds the sections of a file in the format of Fairy-Stockfish's variants.ini.
    pub fn load_file(&mut self, path: &Path) -> Result<Vec<Loaded>, VariantError> {
        let text =
            text::read(path, MOST_BYTES).map_err(|error| VariantError::File(error.to_string()))?;
        self.load(&text).map_err(|error| VariantError::File(format!("{}: {error}", path.display())))
    }

    /// Like `load_file`, for text. A section replaces any game of the same name, or any army if it
    /// is one.
    pub fn load(&mut self, text: &str) -> Result<Vec<Loaded>, VariantError> {
        let text = text::decode(text.as_bytes(), Path::new("text"))
            .map_err(|error| VariantError::File(error.to_string()))?;
        let headers = text.lines().filter(|line| line.trim_start().starts_with('[')).count();
        if !(1..=MOST_SECTIONS).contains(&headers) {
            let cause = format!("it has {headers} [sections], and must have 1 to {MOST_SECTIONS}");
            return Err(VariantError::File(cause));
        }
        self.listing = Arc::default();
        let mut report: Vec<Loaded> = Vec::new();
        for section in rules::load(&text, &self.games, &self.armies) {
            let is_repeat = report.iter().any(|earlier| earlier.name == section.name);
            report.push(self.admit(section, is_repeat));
        }
        Ok(report)
    }

    fn admit(&mut self, section: Section, is_repeat: bool) -> Loaded {
        let Section { name, start_line, is_army, content, warnings, differences } = section;
        let content = content.and_then(|content| {
            let (rules, key) = match &content {
                Content::Game(rules) => (rules.clone(), "startFen"),
                // Every opponent fills the same squares, so one pairing tests an army's start.
                Content::Army(army) => (rules::pairing(army, army).into(), ""),
            };
            let fault = match Variant::compile(Family::Grid(rules), Cpu::detect()) {
                _ if name == stations::NAME => Problem::new(start_line, "", Cause::ReservedName),
                Err(error) => Problem::new(start_line, key, Cause::Start(Arc::new(error))),
                Ok(_) => return Ok(content),
            };
            Err(vec![fault])
        });
        let texts = |problems: &[Problem]| problems.iter().map(Problem::to_string).collect();
        let problems = content.as_ref().err().map_or_else(Vec::new, |problems| texts(problems));
        let differences = differences.iter().filter(|_| problems.is_empty());
        let differences = differences.map(|it| it.problem.to_string()).collect();
        let mut loaded =
            Loaded { name, is_army, problems, warnings: texts(&warnings), differences };
        if is_repeat || loaded.name == stations::NAME {
            return loaded;
        }
        let name = &loaded.name;
        self.refused.retain(|section| section.name != *name || section.is_army != is_army);
        let (replaces, what) = match content {
            Ok(Content::Game(rules)) => {
                let is_pairing = self.armies_of(name).is_some();
                (put(&mut self.games, rules, |old| old.name == *name) || is_pairing, "game")
            }
            Ok(Content::Army(army)) => {
                (put(&mut self.armies, army, |old| old.name == *name), "army")
            }
            Err(_) => {
                self.refused.push(loaded.clone());
                return loaded;
            }
        };
        loaded
            .warnings
            .extend(replaces.then(|| format!("it replaces the {what} of the same name")));
        loaded
    }

    /// How an army's letters change against each built-in one, where they do.
    #[doc(hidden)]
    pub fn changed_letters(&self, name: &str) -> Vec<String> {
        let Some(army) = self.army(name) else { return Vec::new() };
        let against = |opponent: &Army| {
            let changes = army.changed_letters(opponent).into_iter();
            let changes: Vec<_> = changes.map(|(own, given)| format!("{own} is {given}")).collect();
            let changes = Some(changes.join(", ")).filter(|changes| !changes.is_empty())?;
            Some(format!("against {}, {changes}", opponent.name))
        };
        BUILT_IN_ARMIES.iter().filter_map(|opponent| against(self.army(opponent)?)).collect()
    }
}

/// Returns whether it has taken the place of another.
fn put<T>(list: &mut Vec<T>, new: T, is_replaced: impl Fn(&T) -> bool) -> bool {
    let place = list.iter().position(is_replaced);
    match place {
        Some(index) => list[index] = new,
        None => list.push(new),
    }
    place.is_some()
}
