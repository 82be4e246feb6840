//! Being an engine on standard input and output.
//!
//! Input lines and the search's events arrive on one channel, so each protocol is a plain state
//! machine on one thread.

use std::sync::mpsc;
use std::thread;

use super::messages::{Message, Searches, read_input, say};
use super::session::Session;
use super::{PieceImages, uci, xboard};
use crate::engine::{Catalog, Engine, Variant};
use crate::io::lines::{self, Line};
use crate::io::text::quoted;

/// Speaks whichever protocol the first command belongs to, until `quit` or the end of input.
pub fn serve(catalog: Catalog, variant: Option<Variant>, has_piece_images: bool) {
    let (sender, inbox) = mpsc::channel();
    let mut session = Session::new(Engine::new(), catalog, variant);
    let searches = Searches { sender: sender.clone(), latest: 0 };
    session.images =
        has_piece_images.then(|| PieceImages::shared(&session.catalog, &session.variant));
    thread::spawn(move || read_input(&sender));
    while let Ok(Message::Input(line)) = inbox.recv() {
        let (Line::Whole(text) | Line::TooLong(text)) = &line;
        match lines::first_word(text).0 {
            "xboard" | "protover" => return xboard::run(session, searches, line, &inbox),
            word if uci::COMMANDS.contains(&word) => {
                return uci::run(session, searches, line, &inbox);
            }
            word => say(&format!("Unknown command {}: begin with uci or xboard", quoted(word))),
        }
    }
}
