//! Turns the sections of a variant file into games and armies, each standing or falling alone.

use std::collections::HashMap;
use std::sync::Arc;

use super::army::{self, Army};
use super::dialect::Difference;
use super::ini::{self, RawSection};
use super::problem::{Cause, Problem};
use super::{Definition, section, unsupported};
use crate::io::text::suggestion;

/// The longest chain of parents within one file.
const MOST_ANCESTORS: usize = 64;

#[derive(Clone)]
pub enum Content {
    Game(Arc<Definition>),
    Army(Arc<Army>),
}

#[derive(Clone)]
pub struct Section {
    pub name: String,
    /// The line of `startFen`, or of the header if the position is inherited.
    pub start_line: usize,
    /// Whether it is meant as an army, refused or not.
    pub is_army: bool,
    pub content: Result<Content, Vec<Problem>>,
    /// What did not stop the section from loading, but should not pass in silence.
    pub warnings: Vec<Problem>,
    pub differences: Vec<Difference>,
}

/// Reads every section. A parent is looked for in the file first, then among the `games` and the
/// `armies` that are known, and last among the pairings of all those armies.
pub fn load(text: &str, games: &[Arc<Definition>], armies: &[Arc<Army>]) -> Vec<Section> {
    let raw = ini::sections(text);
    let mut first_named = HashMap::new();
    for (index, section) in raw.iter().enumerate() {
        first_named.entry(section.name.as_str()).or_insert(index);
    }
    let mut loader = Loader { raw: &raw, first_named, games, armies, done: vec![None; raw.len()] };
    (0..raw.len()).map(|index| loader.section(index, &[]).clone()).collect()
}

struct Loader<'a> {
    raw: &'a [RawSection<'a>],
    first_named: HashMap<&'a str, usize>,
    games: &'a [Arc<Definition>],
    armies: &'a [Arc<Army>],
    done: Vec<Option<Section>>,
}

impl<'a> Loader<'a> {
    /// `waiting` lists the sections whose loading led here.
    fn section(&mut self, index: usize, waiting: &[usize]) -> &Section {
        let raw = &self.raw[index];
        let section = self.done[index].take().unwrap_or_else(|| {
            let mut problems = raw.problems.clone();
            let first = self.first_named[raw.name.as_str()];
            if first != index {
                let cause = Cause::RepeatedName { line: self.raw[first].line };
                problems.push(Problem::new(raw.line, "", cause));
            }
            let waiting = [waiting, &[index]].concat();
            let Some(name) = &raw.parent else {
                return section::build(raw, Ok(Definition::default()), &[], problems);
            };
            if self.is_army(index) {
                let parent = self.army(name, &waiting).map(|army| army.unwrap_or_default());
                return army::build(raw, parent.map(Arc::unwrap_or_clone), problems);
            }
            let parent = self.game(name, &waiting);
            let in_file = self.first_named.get(name.as_str());
            let inherited = in_file.and_then(|&parent| self.done[parent].as_ref());
            section::build(raw, parent, inherited.map_or(&[], |it| &it.differences), problems)
        });
        self.done[index].insert(section)
    }

    fn known_game(&self, name: &str) -> Option<&'a Definition> {
        self.games.iter().find(|game| game.name == name).map(|game| &**game)
    }

    fn known_army(&self, name: &str) -> Option<&'a Arc<Army>> {
        self.armies.iter().find(|army| army.name == name)
    }

    /// Whether a section's line of parents ends in an army.
    fn is_army(&self, mut index: usize) -> bool {
        for _ in self.raw {
            let Some(name) = self.raw[index].parent.as_deref() else { break };
            let Some(&parent) = self.first_named.get(name).filter(|&&it| it != index) else {
                let is_army = name == army::ROOT || self.known_army(name).is_some();
                return is_army && self.known_game(name).is_none();
            };
            index = parent;
        }
        false
    }

    fn game(&mut self, name: &str, waiting: &[usize]) -> Result<Definition, Cause> {
        let in_file = self.first_named.get(name).copied();
        // A section may replace the game that it descends from.
        if let Some(parent) = in_file.filter(|parent| Some(parent) != waiting.last())
            && let Content::Game(game) = self.content(parent, waiting)?
        {
            return Ok(Arc::unwrap_or_clone(game));
        }
        if let Some(known) = self.known_game(name) {
            return Ok(known.clone());
        }
        if let Some([white, black]) = army::armies_of(name)
            && let (Some(white), Some(black)) =
                (self.army(white, waiting)?, self.army(black, waiting)?)
        {
            return Ok(army::pairing(&white, &black));
        }
        Err(match (in_file, unsupported::obstacle(name)) {
            (Some(_), _) => Cause::CyclicParent(name.into()),
            (None, Some(need)) => Cause::UnsupportedParent { name: name.into(), need },
            (None, None) => {
                let games = self.games.iter().map(|game| game.name.as_str());
                let armies = self.armies.iter().map(|army| army.name.as_str());
                let hint = suggestion(name, games.chain(armies).chain([army::ROOT]));
                Cause::UnknownParent { name: name.into(), hint }
            }
        })
    }

    fn army(&mut self, name: &str, waiting: &[usize]) -> Result<Option<Arc<Army>>, Cause> {
        let in_file = self.first_named.get(name).copied();
        if let Some(index) = in_file.filter(|it| Some(it) != waiting.last() && self.is_army(*it))
            && let Content::Army(army) = self.content(index, waiting)?
        {
            return Ok(Some(army));
        }
        Ok(self.known_army(name).cloned())
    }

    /// What a section that others are waiting for comes to.
    fn content(&mut self, index: usize, waiting: &[usize]) -> Result<Content, Cause> {
        let name = &self.raw[index].name;
        if waiting.contains(&index) {
            return Err(Cause::CyclicParent(name.clone()));
        }
        if waiting.len() > MOST_ANCESTORS {
            return Err(Cause::TooManyAncestors { most: MOST_ANCESTORS });
        }
        self.section(index, waiting).content.clone().map_err(|why| {
            let root = Box::new(why[0].cause.root().clone());
            Cause::RefusedParent { name: name.clone(), root }
        })
    }
}
