//! An opening file, checked and copied into the form that XBoard can read.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use circlet_core::engine::xboard::names;
use circlet_core::engine::xboard::notation::move_text;
use circlet_core::engine::{Catalog, Game, Variant};
use circlet_core::io::files;
use circlet_core::records::{epd, pgn};

use super::cache_folder;

pub enum Openings {
    Positions(PathBuf),
    Games(PathBuf),
}

impl Openings {
    pub fn copy(file: &Path, catalog: &Catalog, variant: &Variant) -> Result<Self> {
        let is_pgn = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
        let text = if is_pgn { games } else { positions }(file, catalog, variant)?;
        ensure!(!text.is_empty(), "{} holds no opening", file.display());
        Ok(if is_pgn {
            Self::Games(keep(&text, "pgn")?)
        } else {
            Self::Positions(keep(&text, "fen")?)
        })
    }
}

/// Named after its contents, so that runs do not disturb each other.
fn keep(text: &str, extension: &str) -> Result<PathBuf> {
    let name = format!("openings-{:08x}.{extension}", crc32fast::hash(text.as_bytes()));
    let path = cache_folder()?.join(name);
    files::replace(&path, text.as_bytes())?;
    Ok(path)
}

/// Without the comments and operations that XBoard trips on.
fn positions(file: &Path, catalog: &Catalog, variant: &Variant) -> Result<String> {
    let mut text = String::new();
    for record in epd::Reader::open(file, catalog, variant)? {
        match record {
            Ok(record) => text += &(record.position().fen() + "\n"),
            Err(error) if error.is_fatal() => return Err(error.into()),
            Err(error) => log::warn!("{error}"),
        }
    }
    Ok(text)
}

fn games(file: &Path, catalog: &Catalog, variant: &Variant) -> Result<String> {
    let mut replayer = pgn::Replayer::new(catalog, Some(variant.clone()));
    let mut text = String::new();
    for raw in pgn::Splitter::open(file)? {
        match replayer.opening(&raw?) {
            Ok(opening) => text += &game(&opening),
            Err(error) => log::warn!("{}: {error}", file.display()),
        }
    }
    Ok(text)
}

/// As PGN that XBoard can read before it knows how the pieces move.
fn game(game: &Game) -> String {
    let start = &game.positions()[0];
    let variant = start.variant();
    let name = if names::is_native(variant) { variant.name() } else { names::parent(variant) };
    let tag = if name == "chess" { String::new() } else { format!("[Variant \"{name}\"]\n") };
    let moves = start.line(game.moves(), move_text).join(" ");
    format!("[Event \"?\"]\n{tag}[FEN \"{}\"]\n[SetUp \"1\"]\n\n{moves} *\n\n", start.fen())
}
