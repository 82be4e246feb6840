//! UCI on standard input and output. Long work has a thread of its own, so input is always heard.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use super::command::Command;
use super::execute::{Job, Search, execute};
use super::output::Output;
use crate::engine::Position;
use crate::io::lines::Line;
use crate::learn;
use crate::perft::Counting;
use crate::protocol::messages::{Message, SHUTDOWN_GRACE, Searches, say};
use crate::protocol::session::Session;
use crate::search::{Event, STACK_BYTES};

const OUTPUT: Output = Output(&say);

enum Activity {
    Idle,
    Searching(Box<Search>),
    Counting(Arc<AtomicBool>),
}

struct Uci {
    session: Session,
    searches: Searches,
    activity: Activity,
    /// Commands that wait for the present activity to end.
    queue: VecDeque<Command>,
    /// Once input has ended: when to give up on what is left.
    deadline: Option<Instant>,
}

pub fn run(mut session: Session, searches: Searches, first: Line, inbox: &Receiver<Message>) {
    session.engine.set_learnt_networks(learn::finder(|notice| OUTPUT.info_string(notice)));
    let mut uci =
        Uci { session, searches, activity: Activity::Idle, queue: VecDeque::new(), deadline: None };
    uci.receive(&first);
    loop {
        uci.run_queued_commands();
        let message = match uci.deadline.map(|it| it.saturating_duration_since(Instant::now())) {
            Some(_) if matches!(uci.activity, Activity::Idle) => return,
            Some(left) if !left.is_zero() => inbox.recv_timeout(left).ok(),
            _ => inbox.recv().ok(),
        };
        match message {
            Some(Message::Input(line)) if uci.deadline.is_none() => uci.receive(&line),
            Some(Message::EndOfInput) => uci.begin_shutdown(),
            Some(Message::Search(_, event)) => uci.relay(&event),
            Some(Message::PerftFinished) => uci.activity = Activity::Idle,
            Some(Message::Input(_)) | None => {}
        }
    }
}

impl Uci {
    fn receive(&mut self, line: &Line) {
        let Some(command) = Command::read(line, OUTPUT) else { return };
        let name = command.name;
        match name {
            "isready" if matches!(self.activity, Activity::Searching(..)) => say("readyok"),
            "ponderhit" if self.queue.is_empty() => self.ponder_hit(),
            _ => self.queue.push_back(command),
        }
        if name == "quit" {
            self.begin_shutdown();
        }
    }

    fn begin_shutdown(&mut self) {
        self.deadline.get_or_insert(Instant::now() + SHUTDOWN_GRACE);
    }

    fn ponder_hit(&mut self) {
        if let Activity::Searching(search) = &mut self.activity {
            search.limits.ponder = false;
            self.session.engine.ponder_hit();
        }
    }

    /// Carries out waiting commands, then ends the present activity if what follows calls for it.
    fn run_queued_commands(&mut self) {
        while matches!(self.activity, Activity::Idle)
            && let Some(command) = self.queue.pop_front()
        {
            match execute(&mut self.session, &command, OUTPUT) {
                Some(Job::Search(search)) => self.start_search(search),
                Some(Job::Perft(position, depth)) => self.start_perft(position, depth),
                None => {}
            }
        }
        if self.queue.pop_front_if(|command| command.name == "ponderhit").is_some() {
            self.ponder_hit();
        }
        let waits = |names: &[&str]| self.queue.iter().any(|command| names.contains(&command.name));
        let is_overdue = self.deadline.is_some_and(|deadline| deadline <= Instant::now());
        match &self.activity {
            Activity::Counting(cancelled) if is_overdue || waits(&["stop"]) => {
                cancelled.store(true, Ordering::Relaxed);
            }
            Activity::Searching(search) => {
                let limits = &search.limits;
                let is_in_the_way = self.deadline.is_some() || waits(&["go", "ucinewgame"]);
                if is_overdue || waits(&["stop", "quit"]) || is_in_the_way && !limits.are_finite() {
                    self.session.engine.stop();
                }
            }
            _ => {}
        }
    }

    fn start_search(&mut self, search: Box<Search>) {
        self.searches.start(&mut self.session.engine, &search.game, search.limits.clone());
        self.activity = Activity::Searching(search);
    }

    fn start_perft(&mut self, position: Position, depth: u32) {
        let cancelled = Arc::new(AtomicBool::new(false));
        let (flag, sender) = (cancelled.clone(), self.searches.sender.clone());
        let counting = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let counting = Counting { cancelled: Some(&flag), ..Counting::default() };
            let count = |after: &Position, depth| after.inner().count(depth, counting);
            OUTPUT.perft(&position, depth, count, || flag.load(Ordering::Relaxed));
            drop(sender.send(Message::PerftFinished));
        });
        match counting {
            Ok(_) => self.activity = Activity::Counting(cancelled),
            Err(error) => OUTPUT.info_string(&format!("go perft: cannot start a thread: {error}")),
        }
    }

    fn relay(&mut self, event: &Event) {
        let Activity::Searching(search) = &self.activity else { return };
        OUTPUT.event(&search.commentary, event);
        if matches!(event, Event::Finished(_)) {
            self.activity = Activity::Idle;
        }
    }
}
