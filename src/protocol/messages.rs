//! The engine's standard input and output, and the messages that drive either protocol.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::engine::{Engine, Game};
use crate::io::lines::{self, Line};
use crate::io::text::single_line;
use crate::search::{Event, Limits};

/// How long work that would end by itself may go on once input has ended. It lets commands be
/// piped in, without leaving a process behind when a GUI dies.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(4);

pub enum Message {
    Input(Line),
    EndOfInput,
    /// With the number of the search, so that one that was abandoned can be ignored.
    Search(u64, Event),
    PerftFinished,
}

/// Starts searches in the background, whose events come back as messages.
pub struct Searches {
    pub sender: Sender<Message>,
    /// The number of the latest search.
    pub latest: u64,
}

impl Searches {
    pub fn start(&mut self, engine: &mut Engine, game: &Game, limits: Limits) {
        self.latest += 1;
        let (sender, search) = (self.sender.clone(), self.latest);
        engine.start(game, limits, move |event| drop(sender.send(Message::Search(search, event))));
    }
}

/// Writes one line. Whatever `text` holds, it cannot become a second one.
pub fn say(text: &str) {
    log::debug!("> {text}");
    // If the GUI has gone, the end of input follows.
    let _ = writeln!(io::stdout().lock(), "{}", single_line(text));
}

pub fn read_input(sender: &Sender<Message>) {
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
