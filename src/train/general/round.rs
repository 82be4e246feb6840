//! A round of self-play for the general model: a folder with a data file for each variant, and a
//! variant file of those that were invented for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::invention::invent;
use crate::board::cpu::Cpu;
use crate::engine::{Catalog, Variant, VariantError};
use crate::eval::general::{self, Description, Family, Model};
use crate::eval::nnue;
use crate::io::files::{self, WriteError};
use crate::io::shard::Shard;
use crate::records::openings::generator;
use crate::rules::Definition;
use crate::train::data::{self, Cause, DataError};
use crate::train::{Corpus, Generation, Hindsight, generate};

const INVENTIONS: &str = "variants.ini";
/// A game with a network of its own is played so much more, since it is played far better.
const TEACHER_FACTOR: usize = 4;
/// One invented variant in this many is held out, whole.
const HELD_OUT: u32 = 16;

#[derive(Debug, thiserror::Error)]
pub enum RoundError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Variant(#[from] VariantError),
}

pub struct Round {
    pub seed: u64,
    pub inventions: u64,
    /// Whether the built-in games are left out.
    pub is_only_invented: bool,
    /// If it is given, the games of other families are left out.
    pub family: Option<Family>,
    /// For each variant.
    pub plies: usize,
    pub soft_nodes: u64,
    /// What plays the games that have no network of their own, or else the handcrafted evaluation.
    pub model: Option<Model>,
}

/// The built-in games, and those of the folder's variant file if it has one.
fn catalog_of(folder: &Path) -> Result<Catalog, VariantError> {
    let (mut catalog, path) = (Catalog::new(), folder.join(INVENTIONS));
    if path.exists() {
        catalog.load_file(&path)?;
    }
    Ok(catalog)
}

impl Round {
    /// Plays whatever the folder lacks, and returns the plies that it then holds.
    pub fn play(&self, folder: &Path, progress: &ProgressBar) -> Result<usize, RoundError> {
        fs::create_dir_all(folder).map_err(WriteError::at(folder))?;
        if !folder.join(INVENTIONS).exists() {
            let sections = (0..self.inventions).map(|number| {
                let name = format!("invented-{}-{number}", self.seed);
                invent(&name, &mut generator(self.seed, number)) + "\n"
            });
            files::replace(&folder.join(INVENTIONS), String::from_iter(sections).as_bytes())?;
        }
        let (catalog, mut plies) = (catalog_of(folder)?, 0);
        let (mut names, built_in) = (catalog.names(), Catalog::new());
        names.retain(|name| !self.is_only_invented || !built_in.names().contains(name));
        progress.set_length(names.len() as u64);
        for name in progress.wrap_iter(names.into_iter()) {
            let variant = catalog.variant_on(name, Cpu::detect()).ok();
            let is_wanted = |it: &Variant| {
                it.canonical_name() == name && it.definition().is_some_and(|it| self.includes(it))
            };
            if let Some(variant) = variant.filter(is_wanted) {
                plies += self.play_variant(variant, &folder.join(format!("{name}.data")))?;
            }
        }
        Ok(plies)
    }

    fn includes(&self, rules: &Definition) -> bool {
        general::can_see(rules) && self.family.is_none_or(|family| family == Family::of(rules))
    }

    fn play_variant(&self, variant: Variant, path: &Path) -> Result<usize, DataError> {
        let own = variant.embedded_network(&nnue::linked);
        let wanted = self.plies * if own.is_some() { TEACHER_FACTOR } else { 1 };
        let stored =
            data::read(path).map_or(0, |it| it.games.iter().map(|it| it.moves.len()).sum());
        if stored >= wanted {
            return Ok(stored);
        }
        let general = || variant.fit(variant.network_from(self.model.as_ref()?)?).ok();
        let evaluation = own.or_else(general).map(Arc::new);
        let &Self { soft_nodes, seed, .. } = self;
        let variants = vec![(variant, evaluation)];
        let job =
            Generation { variants, games: wanted as u64, soft_nodes, seed, shard: Shard::WHOLE };
        Ok(generate(job, path, &ProgressBar::hidden(), &|plies| plies >= wanted)?.1)
    }
}

/// One variant's games, ready to learn from.
pub struct Lesson {
    /// Without the inputs that its games lack, which would only take time.
    pub(super) description: Description,
    pub corpus: Corpus,
    pub is_held_out: bool,
}

/// The lessons of a folder's data files, by their names.
pub fn read_round(folder: &Path, hindsight: Hindsight) -> Result<Vec<Lesson>, RoundError> {
    let entries = fs::read_dir(folder).map_err(|error| Cause::from(error).in_file(folder))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "data"));
    paths.sort();
    let (catalog, built_in) = (catalog_of(folder)?, Catalog::new());
    let lesson = |path: &PathBuf| -> Result<Lesson, Cause> {
        let contents = data::read(path)?;
        let [name] = Vec::from_iter(contents.domain.variants())[..] else {
            return Err(Cause::NoSingleVariant);
        };
        let variant = catalog.variant_on(name, Cpu::detect())?;
        let mut description = variant.game().description().ok_or(Cause::NoSingleVariant)?;
        let is_held_out = built_in.definition(name).is_none()
            && crc32fast::hash(name.as_bytes()).is_multiple_of(HELD_OUT);
        let mut corpus = Corpus::new(description.domain.clone(), hindsight);
        // A general model has no inputs for motifs.
        corpus.add_games(contents, &[variant])?;
        let occurring = corpus.training.occurring_inputs(description.domain.inputs());
        description.inputs.retain(|input| occurring[input.number]);
        Ok(Lesson { description, corpus, is_held_out })
    };
    paths.par_iter().map(|path| Ok(lesson(path).map_err(|cause| cause.in_file(path))?)).collect()
}
