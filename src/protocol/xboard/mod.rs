//! XBoard's protocol, version 2. Commands change the state; `resume` then starts whatever search
//! that state calls for.

mod claims;
mod clocks;
mod commands;
mod gallery;
mod mouse;
mod notices;
mod output;

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use circlet_core::board::{Colour, Square};
use circlet_core::engine::Game;
use circlet_core::engine::xboard::notation::move_text;
use circlet_core::game::Move;
use circlet_core::io::lines::{Line, first_word};
use circlet_core::search::{Conclusion, Event, Limits, Report};

use super::session::Session;
use super::{GRACE, Message, say, too_long};
use clocks::Clocks;
pub use gallery::Gallery;

/// Commands that do not wait for the engine to move, but call its move off.
const INTERRUPTING: [&str; 9] =
    ["force", "new", "result", "variant", "setboard", "undo", "remove", "analyze", "playother"];

enum Activity {
    Idle,
    /// Since when.
    Thinking(Instant),
    Pondering,
    Analysing,
}

struct Xboard {
    session: Session,
    activity: Activity,
    /// `None` in force mode.
    engine_side: Option<Colour>,
    analysing: bool,
    ponders: bool,
    faces_engine: bool,
    posts: bool,
    clocks: Clocks,
    expected_reply: Option<Move>,
    last_line: Option<Report>,
    /// The moves that analysis of the present position leaves out.
    excluded: Vec<Move>,
    lifted: Option<Square>,
    /// The name in the last `variant` command.
    last_asked: Option<String>,
    /// Commands that wait for the engine's move.
    queue: VecDeque<String>,
}

pub(super) fn run(mut session: Session, first: Line, inbox: &Receiver<Message>) {
    session.engine.find_learnt_networks(|notice| say(&format!("# {notice}")));
    let mut xboard = Xboard {
        session,
        activity: Activity::Idle,
        engine_side: Some(Colour::Black),
        analysing: false,
        ponders: false,
        faces_engine: false,
        posts: false,
        clocks: Clocks::default(),
        expected_reply: None,
        last_line: None,
        excluded: Vec::new(),
        lifted: None,
        last_asked: None,
        queue: VecDeque::new(),
    };
    let mut message = Some(Message::Input(first));
    let mut deadline = None;
    loop {
        match message {
            Some(Message::Input(Line::Whole(line))) if line == "quit" => return,
            Some(Message::Input(Line::Whole(line))) => xboard.receive(line),
            Some(Message::Input(Line::TooLong(start))) => xboard.refuse_long_line(&start),
            Some(Message::EndOfInput) => deadline = Some(Instant::now() + GRACE),
            Some(Message::Search(search, event)) if search == xboard.session.search => {
                xboard.relay(event)
            }
            Some(_) => {}
            None => return,
        }
        xboard.catch_up();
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
    const fn is_thinking(&self) -> bool {
        matches!(self.activity, Activity::Thinking(_))
    }

    fn side_to_move(&self) -> Option<Colour> {
        self.session.game.as_ref().map(|game| game.position().side_to_move())
    }

    fn ply(&self) -> usize {
        self.session.game.as_ref().map_or(0, |game| game.moves().len())
    }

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
            && commands::HARMLESS.contains(&command)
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

    fn catch_up(&mut self) {
        self.resume();
        while !self.is_thinking()
            && let Some(line) = self.queue.pop_front()
        {
            self.execute(&line);
            self.resume();
        }
    }

    /// Ends any search without acting on it.
    fn abandon_search(&mut self) {
        self.session.engine.halt();
        self.session.search += 1;
        self.activity = Activity::Idle;
    }

    fn resume(&mut self) {
        let has_work = self.analysing || self.engine_side.is_some();
        if !has_work || !matches!(self.activity, Activity::Idle) {
            return;
        }
        let Some(mut game) = self.session.game.clone() else { return };
        let mut endless = Limits::infinite();
        if self.analysing {
            self.activity = Activity::Analysing;
            endless.moves = game.position().legal_moves();
            endless.moves.retain(|legal| !self.excluded.contains(legal));
            if !endless.moves.is_empty() || self.excluded.is_empty() {
                self.session.start_search(&game, endless);
            }
        } else if self.engine_side == self.side_to_move() {
            if !self.claim_result(&game) {
                self.activity = Activity::Thinking(Instant::now());
                self.session.start_search(&game, self.clocks.limits(self.ply()));
            }
        } else if let Some(reply) = self.expected_reply.filter(|_| self.ponders) {
            // Whatever the opponent plays, the next search starts afresh from a warm table.
            game.push(reply);
            self.activity = Activity::Pondering;
            self.session.start_search(&game, endless);
        }
    }

    /// States the result and stops playing, if the game is over.
    fn claim_result(&mut self, game: &Game) -> bool {
        let Some(outcome) = game.outcome() else { return false };
        if claims::is_doubted(game.position(), outcome) {
            say("offer draw");
            return false;
        }
        let is_own_win = outcome.winner.is_some() && outcome.winner == self.engine_side;
        if is_own_win && self.faces_engine && claims::is_unseen(game.position(), outcome) {
            return false;
        }
        output::result(outcome);
        self.engine_side = None;
        true
    }

    fn relay(&mut self, event: Event) {
        let Some(game) = &self.session.game else { return };
        match (event, &self.activity) {
            (Event::Line(report), Activity::Thinking(_) | Activity::Analysing) => {
                if self.posts || self.analysing {
                    output::thinking(game.position(), &report);
                }
                if report.rank == 1 {
                    self.last_line = Some(report);
                }
            }
            (Event::Finished(conclusion), &Activity::Thinking(since)) => {
                self.clocks.charge(since.elapsed(), self.ply());
                self.make_move(&conclusion);
            }
            _ => {}
        }
    }

    fn make_move(&mut self, conclusion: &Conclusion) {
        self.activity = Activity::Idle;
        let Some((mut game, best)) = self.session.game.take().zip(conclusion.best_move) else {
            return;
        };
        say(&format!("move {}", move_text(game.position(), best)));
        game.push(best);
        self.expected_reply = conclusion.reply;
        self.claim_result(&game);
        self.session.game = Some(game);
    }
}
