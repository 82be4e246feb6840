//! The games and the boards, for js/rules.js.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;

use circlet::fairy_stockfish::{self as ffish, Board, Variants};
use circlet::{Variant, VariantError, pgn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::board::Method;
use crate::bridge;

pub type Answer<T = Value> = Result<T, Box<dyn Error>>;

/// JavaScript chooses the number by which it knows a board.
type Handle = u64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Info,
    Variants,
    LoadVariantConfig(String),
    CapturesToHand(String),
    StartingFen(String),
    ValidateFen(String, String, bool),
    ReadGame(String),
    NewBoard(Handle, String, String, bool),
    Board(Handle, Method),
    DeleteBoard(Handle),
}

#[derive(Default)]
struct Rules {
    variants: Variants,
    boards: HashMap<Handle, Board>,
}

thread_local! {
    static RULES: RefCell<Rules> = RefCell::default();
}

/// Takes a `Request` as JSON, and sends an object with a `value`, an `error` or a `typeError`.
#[unsafe(no_mangle)]
extern "C" fn rules() {
    // By way of a `Value`, so that an error cites no column of a text that the caller never saw.
    let request = serde_json::from_slice(&bridge::argument(0)).and_then(serde_json::from_value);
    let reply = match request.map(|request| RULES.with_borrow_mut(|rules| rules.answer(request))) {
        Ok(Ok(value)) => json!({ "value": value }),
        Ok(Err(error)) => json!({ "error": error.to_string() }),
        Err(error) => json!({ "typeError": error.to_string() }),
    };
    bridge::send(reply.to_string().as_bytes());
}

impl Rules {
    fn answer(&mut self, request: Request) -> Answer {
        Ok(match request {
            Request::Info => concat!("Circlet ", env!("CARGO_PKG_VERSION")).into(),
            Request::Variants => self.variants.names().join(" ").into(),
            Request::LoadVariantConfig(text) => self.load(&text)?.into(),
            Request::CapturesToHand(name) => ffish::captures_to_hand(&self.variant(&name)?).into(),
            Request::StartingFen(name) => ffish::start_fen(&self.variant(&name)?).into(),
            Request::ValidateFen(fen, name, is_960) => {
                let verdict =
                    ffish::validate_fen(&self.variant(&name)?.with_chess960(is_960), &fen);
                verdict.map_or_else(|fault| fault as i32, |()| 1).into()
            }
            Request::ReadGame(text) => self.read_game(&text)?,
            Request::NewBoard(handle, name, fen, is_960) => {
                let variant = self.variant(&name)?.with_chess960(is_960);
                let board = Board::new(&variant, if fen.is_empty() { "startpos" } else { &fen })?;
                self.boards.insert(handle, board);
                Value::Null
            }
            Request::Board(handle, method) => {
                method.call(self.boards.get_mut(&handle).ok_or("the board has been deleted")?)?
            }
            Request::DeleteBoard(handle) => self.boards.remove(&handle).is_some().into(),
        })
    }

    fn variant(&mut self, name: &str) -> Result<Variant, VariantError> {
        self.variants.get(if name.is_empty() { "chess" } else { name })
    }

    fn load(&mut self, text: &str) -> Answer<()> {
        if !text.lines().any(|line| line.trim_start_matches('\u{feff}').trim().starts_with('[')) {
            return Err("the text of a variant file is wanted, and this has no [section]".into());
        }
        Ok(self.variants.load(text)?)
    }

    fn read_game(&self, text: &str) -> Answer {
        let mut games = pgn::Reader::new(text.as_bytes(), self.variants.catalog());
        let record = games.next().ok_or("the text holds no game")??;
        let tags = Vec::from_iter(record.tags());
        Ok(json!({ "tags": tags, "moves": super::board::move_stack(record.game()) }))
    }
}
