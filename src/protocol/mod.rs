//! UCI and XBoard: two thin translators over one engine.
//!
//! Input lines and the search's events arrive on one channel, so each protocol is a plain state
//! machine on one thread.

mod options;
mod session;
mod uci;
pub mod xboard;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use circlet_core::engine::{Catalog, Variant};
use circlet_core::io::lines::{self, Line};
use circlet_core::io::text::{quoted, single_line};
use circlet_core::search::Event;

use session::Session;
use xboard::Gallery;

/// How long work that would end by itself may go on once input has ended. It lets commands be
/// piped in, without leaving a process behind when a GUI dies.
const GRACE: Duration = Duration::from_secs(4);

enum Message {
    Input(Line),
    EndOfInput,
    /// With the number of the search, so that one that was abandoned can be ignored.
    Search(u64, Event),
    PerftFinished,
}

/// Writes one line. Whatever `text` holds, it cannot become a second one.
fn say(text: &str) {
    log::debug!("> {text}");
    // If the GUI has gone, the end of input follows.
    let _ = writeln!(io::stdout().lock(), "{}", single_line(text));
}

fn too_long() -> String {
    format!("a line of more than {} bytes is refused", lines::MOST_BYTES)
}

fn read_input(sender: &Sender<Message>) {
    let mut input = io::stdin().lock();
    while let Some(line) = lines::read(&mut input) {
        match &line {
            Line::Whole(text) if text.is_empty() => continue,
            Line::Whole(text) => log::debug!("< {text}"),
            Line::TooLong(_) => drop(input.skip_until(b'\n')),
        }
        let _ = sender.send(Message::Input(line));
    }
    let _ = sender.send(Message::EndOfInput);
}

/// Speaks whichever protocol the first command belongs to, until `quit` or the end of input.
pub fn serve(catalog: Catalog, variant: Option<Variant>, has_gallery: bool) {
    let (sender, inbox) = mpsc::channel();
    let mut session = Session::new(catalog, variant, sender.clone());
    session.gallery = has_gallery.then(|| Gallery::shared(&session.catalog, &session.variant));
    thread::spawn(move || read_input(&sender));
    while let Ok(Message::Input(line)) = inbox.recv() {
        let (Line::Whole(text) | Line::TooLong(text)) = &line;
        match lines::first_word(text).0 {
            "xboard" | "protover" => return xboard::run(session, line, &inbox),
            word if uci::COMMANDS.contains(&word) => return uci::run(session, line, &inbox),
            word => say(&format!("Unknown command {}: begin with uci or xboard", quoted(word))),
        }
    }
}
