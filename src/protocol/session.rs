//! What both protocols keep: the engine, the variants and the game.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

#[cfg(feature = "cli")]
use super::piece_images::PieceImages;
use crate::engine::{Catalog, Engine, Game, Variant, VariantError};
use crate::io::text::ReadError;

type OpenFile = Box<dyn Fn(&Path) -> io::Result<Box<dyn Read>>>;

pub struct Session {
    pub engine: Engine,
    pub catalog: Catalog,
    /// The catalog before `VariantPath` added to it.
    pub base_catalog: Catalog,
    /// The variant named on the command line, by `--variant`.
    pub preferred: Option<Variant>,
    /// The pictures that XBoard has, if `circlet xboard` started it.
    #[cfg(feature = "cli")]
    pub images: Option<PieceImages>,
    pub variant: Variant,
    pub chess960: bool,
    /// Whether scores come with the chances of winning, drawing and losing.
    pub shows_wdl: bool,
    /// `None` after a refused position, so that no move is ever made in some other one.
    pub game: Option<Game>,
    /// How often the game has gone back to the start, which an option can make it do.
    pub restarts: u64,
    /// Opens a file that an option names.
    pub open: OpenFile,
}

impl Session {
    pub fn new(engine: Engine, catalog: Catalog, preferred: Option<Variant>) -> Self {
        let chess = || Variant::built_in("chess").expect("chess is built in");
        let variant = preferred.clone().unwrap_or_else(chess);
        Self {
            engine,
            base_catalog: catalog.clone(),
            catalog,
            preferred,
            #[cfg(feature = "cli")]
            images: None,
            game: Some(Game::new(variant.start())),
            variant,
            chess960: false,
            shows_wdl: false,
            restarts: 0,
            open: Box::new(|path| Ok(Box::new(File::open(path)?))),
        }
    }

    /// Goes to a variant's start position. Returns what the user should know about it.
    pub fn choose(&mut self, name: &str) -> Result<Vec<String>, VariantError> {
        self.variant = self.catalog.variant(name)?.with_chess960(self.chess960);
        self.restart();
        Ok(self.catalog.warnings(&self.variant).into_iter().chain(self.network_warning()).collect())
    }

    pub fn open(&self, path: &Path) -> Result<Box<dyn Read>, ReadError> {
        (self.open)(path).map_err(|cause| ReadError::Io { path: path.into(), cause })
    }

    pub fn restart(&mut self) {
        self.game = Some(Game::new(self.variant.start()));
        self.restarts += 1;
    }

    pub fn network_warning(&self) -> Option<String> {
        let error = self.engine.check_network(&self.variant).err()?;
        Some(format!("EvalFile is not used for {}: {error}", self.variant.name()))
    }
}
