//! XBoard's protocol, version 2. Commands change the state; `resume` then starts whatever search
//! that state calls for.

mod claims;
mod clocks;
mod commands;
mod mouse;
mod notices;
mod output;
mod play;
mod state;

use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::messages::{Message, SHUTDOWN_GRACE, Searches, say};
use super::session::Session;
use crate::io::lines::{Line, first_word, too_long};
use crate::learn;
use state::Xboard;

/// Commands that do not wait for the engine to move, but call its move off.
const INTERRUPTING: [&str; 9] =
    ["force", "new", "result", "variant", "setboard", "undo", "remove", "analyze", "playother"];

pub(super) fn run(
    mut session: Session,
    searches: Searches,
    first: Line,
    inbox: &Receiver<Message>,
) {
    session.engine.set_learnt_networks(learn::finder(|notice| say(&format!("# {notice}"))));
    let mut xboard = Xboard::new(session, searches);
    let mut message = Some(Message::Input(first));
    let mut deadline = None;
    loop {
        match message {
            Some(Message::Input(Line::Whole(line))) if line == "quit" => return,
            Some(Message::Input(Line::Whole(line))) => xboard.receive(line),
            Some(Message::Input(Line::TooLong(start))) => xboard.refuse_long_line(&start),
            Some(Message::EndOfInput) => deadline = Some(Instant::now() + SHUTDOWN_GRACE),
            Some(Message::Search(search, event)) if search == xboard.searches.latest => {
                xboard.relay(event)
            }
            Some(_) => {}
            None => return,
        }
        xboard.run_queued_commands();
        message = match deadline {
            Some(_) if !xboard.is_thinking() => return,
            Some(deadline) => {
                inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => inbox.recv().ok(),
        };
    }
}

impl Xboard {
    fn receive(&mut self, line: String) {
        let command = first_word(&line).0;
        if self.is_thinking() && INTERRUPTING.contains(&command) {
            self.abandon_search();
            while let Some(waiting) = self.queue.pop_front() {
                self.execute(&waiting);
            }
            self.execute(&line);
        } else if self.is_thinking() && command == "?" {
            self.session.engine.stop();
        } else if command != "ping"
            && commands::KEEP_SEARCHING.contains(&command)
            && self.queue.is_empty()
        {
            self.execute(&line);
        } else {
            self.queue.push_back(line);
        }
    }

    fn refuse_long_line(&mut self, start: &str) {
        let command = first_word(start).0;
        output::error(&too_long(), command);
        if command == "setboard" {
            self.abandon_search();
            self.session.game = None;
        }
    }

    fn run_queued_commands(&mut self) {
        self.resume();
        while !self.is_thinking()
            && let Some(line) = self.queue.pop_front()
        {
            self.execute(&line);
            self.resume();
        }
    }
}
