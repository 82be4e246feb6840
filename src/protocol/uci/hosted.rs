//! UCI within another program, on that program's thread.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use super::command::Command;
use super::execute::{Job, Search, execute};
use super::output::Output;
use crate::engine::{Catalog, Engine, Position};
use crate::io::lines;
use crate::io::text::single_line;
use crate::perft::{self, Counting, Overflow};
use crate::protocol::session::Session;
use crate::search::{Conclusion, Event, Limits};
use crate::{Host, Interruption};

/// Perft asks the host whether to stop between counts of this depth.
const UNBROKEN_DEPTH: u32 = 3;

/// What an [`Interpreter`] tells its caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A line of output, without its end.
    Line(String),
    /// A `go` has been understood, and its work begins.
    Begins(Work),
}

/// What a `go` has asked for, which tells how it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A search that ends by itself.
    Finite,
    /// A search that ends by itself after `ponderhit`.
    Pondering,
    /// A search that ends only when it is stopped.
    Endless,
    /// A count, which gives no `bestmove`.
    Perft,
}

impl Work {
    fn of(limits: &Limits) -> Self {
        match (Limits { ponder: false, ..limits.clone() }.are_finite(), limits.ponder) {
            (true, false) => Self::Finite,
            (true, true) => Self::Pondering,
            (false, _) => Self::Endless,
        }
    }
}

/// The engine as a function from UCI's commands to its answers.
///
/// A `go` runs within [`execute`](Self::execute). If `stop` or `ponderhit` arrives meanwhile, the
/// [`Host`] gives notice of it as an [`Interruption`], and the line itself is executed in its turn.
pub struct Interpreter {
    session: Session,
    host: Arc<dyn Host>,
    /// A search that is over, and whose move the protocol forbids to give yet.
    held: Option<(Box<Search>, Conclusion)>,
}

impl Interpreter {
    /// An engine that knows the built-in games, and is set to chess. `read_file` gives the files
    /// that the options `VariantPath` and `EvalFile` name.
    pub fn new(
        host: Arc<dyn Host>,
        read_file: impl Fn(&Path) -> io::Result<Vec<u8>> + 'static,
    ) -> Self {
        let mut session = Session::new(Engine::hosted(host.clone()), Catalog::new(), None);
        session.open = Box::new(move |path| Ok(Box::new(Cursor::new(read_file(path)?))));
        Self { session, host, held: None }
    }

    /// Carries out each line of `text`. `listener` hears every reply as soon as it is made.
    pub fn execute(&mut self, text: &str, listener: impl FnMut(Reply)) {
        let listener = RefCell::new(listener);
        let reply = |reply| listener.borrow_mut()(reply);
        let output = Output(&|text| reply(Reply::Line(single_line(text))));
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        for line in lines.filter_map(|line| lines::read(&mut line.as_bytes())) {
            let Some(command) = Command::read(&line, output) else { continue };
            self.release_on(command.name, output);
            match execute(&mut self.session, &command, output) {
                Some(Job::Search(search)) => {
                    reply(Reply::Begins(Work::of(&search.limits)));
                    self.search(search, output);
                }
                Some(Job::Perft(position, depth)) => {
                    reply(Reply::Begins(Work::Perft));
                    let count = |after: &Position, depth| self.count(after, depth);
                    output.perft(&position, depth, count, || self.is_stopped());
                }
                None => {}
            }
        }
    }

    fn release_on(&mut self, command: &str, output: Output) {
        let is_released = |(search, _): &mut (Box<Search>, Conclusion)| match command {
            "ponderhit" => !search.limits.infinite,
            _ => ["stop", "quit", "go", "ucinewgame"].contains(&command),
        };
        if let Some((search, conclusion)) = self.held.take_if(is_released) {
            output.event(&search.commentary, &Event::Finished(conclusion));
        }
    }

    fn search(&mut self, search: Box<Search>, output: Output) {
        let Search { game, limits, commentary } = &*search;
        let is_held = limits.infinite || limits.ponder;
        let conclusion = self.session.engine.search_with(game, limits.clone(), |event| {
            if !(is_held && matches!(event, Event::Finished(_))) {
                output.event(commentary, &event);
            }
        });
        self.held = is_held.then_some((search, conclusion));
    }

    fn is_stopped(&self) -> bool {
        matches!(self.host.interruption(), Some(Interruption::Stop))
    }

    fn count(&self, position: &Position, depth: u32) -> Result<u128, Overflow> {
        if depth <= UNBROKEN_DEPTH {
            return position.inner().count(depth, Counting::default());
        }
        let mut moves = position.legal_moves().into_iter().take_while(|_| !self.is_stopped());
        moves.try_fold(0, |sum, next| {
            perft::sum([sum, self.count(&position.after(next), depth - 1)?])
        })
    }
}
