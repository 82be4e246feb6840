//! What requests have in common: the variants that they may name, and the game that they are about.

use std::sync::Arc;

use circlet_core::engine::{Catalog, Endgames, Game, Position};
use serde::{Deserialize, Serialize};
use ureq_proto::http::{Request, header};

use super::answers::Refusal;
use super::engines::Engines;
use super::shelves::{Shelf, Shelves};

const MOST_PLIES: usize = 12_000;
/// The header that names a definition from `/api/define`, whose variants the request may use.
const DEFINITION: &str = "circlet-definition";

/// All that outlasts a request.
pub struct Site {
    pub port: u16,
    pub shelves: Shelves,
    pub engines: Engines,
}

impl Site {
    pub fn new(catalog: Catalog, endgames: Option<Endgames>, port: u16) -> Self {
        Self { port, shelves: Shelves::new(catalog), engines: Engines::new(endgames) }
    }
}

/// A request that has passed the guard and the limits.
pub struct Call<'a> {
    pub site: &'a Site,
    pub shelf: Arc<Shelf>,
    pub body: &'a [u8],
    request: &'a Request<Option<Vec<u8>>>,
}

impl<'a> Call<'a> {
    pub fn new(site: &'a Site, request: &'a Request<Option<Vec<u8>>>) -> Result<Self, Refusal> {
        let body = request.body().as_deref().ok_or(Refusal::TooLarge)?;
        let key = request.headers().get(DEFINITION).and_then(|key| key.to_str().ok());
        Ok(Self { site, shelf: site.shelves.find(key).ok_or(Refusal::Forgotten)?, body, request })
    }

    pub fn path(&self) -> &str {
        self.request.uri().path()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.request.headers().get(name)?.to_str().ok()
    }

    pub fn json<T: Deserialize<'a>>(&self) -> Result<T, Refusal> {
        let media_type = self.header(header::CONTENT_TYPE.as_str()).unwrap_or_default();
        let essence = media_type.split(';').next().unwrap_or_default().trim().to_lowercase();
        if essence != "application/json" && !essence.ends_with("+json") {
            return Err(Refusal::NotJson);
        }
        Ok(serde_json::from_slice(self.body)?)
    }
}

/// One line of play, as the page sends it.
#[derive(Deserialize, Serialize)]
pub struct GameText {
    variant: String,
    /// `None` for the start position.
    fen: Option<String>,
    /// In coordinates.
    #[serde(default)]
    moves: Vec<String>,
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        let start = &game.positions()[0];
        let moves = start.line(game.moves(), Position::move_text);
        Self { variant: start.variant().name().into(), fen: Some(start.fen()), moves }
    }

    pub fn replay(&self, shelf: &Shelf) -> Result<Game, Refusal> {
        if self.moves.len() > MOST_PLIES {
            return Err(Refusal::TooLong { most: MOST_PLIES });
        }
        let variant = shelf.variant(&self.variant)?;
        let mut game =
            Game::new(self.fen.as_ref().map_or(Ok(variant.start()), |fen| variant.position(fen))?);
        self.moves.iter().try_for_each(|text| game.play_text(text))?;
        Ok(game)
    }
}
