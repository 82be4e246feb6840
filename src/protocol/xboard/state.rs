//! What an engine must remember between XBoard's commands.

use std::collections::VecDeque;
use std::time::Instant;

use super::clocks::Clocks;
use super::mouse::Mouse;
use crate::board::Colour;
use crate::engine::xboard::notation::{gui_text, move_text};
use crate::engine::{Game, Position};
use crate::game::Move;
use crate::protocol::messages::Searches;
use crate::protocol::session::Session;
use crate::search::{Limits, Report};

pub enum Activity {
    Idle,
    /// With the time at which the search started.
    Thinking(Instant),
    Pondering,
    Analysing,
}

pub struct Xboard {
    pub session: Session,
    pub searches: Searches,
    pub activity: Activity,
    /// `None` in force mode.
    pub engine_side: Option<Colour>,
    pub analysing: bool,
    pub ponders: bool,
    pub faces_engine: bool,
    /// Whether the host may be XBoard itself. The others reject the feature `highlight`.
    pub faces_xboard: bool,
    pub posts: bool,
    pub clocks: Clocks,
    pub expected_reply: Option<Move>,
    pub last_line: Option<Report>,
    /// The moves that analysis of the present position leaves out.
    pub excluded: Vec<Move>,
    pub mouse: Mouse,
    /// The name in the last `variant` command.
    pub last_asked: Option<String>,
    /// Commands that wait for the engine's move.
    pub queue: VecDeque<String>,
}

impl Xboard {
    pub fn new(session: Session, searches: Searches) -> Self {
        Self {
            session,
            searches,
            activity: Activity::Idle,
            engine_side: Some(Colour::Black),
            analysing: false,
            ponders: false,
            faces_engine: false,
            faces_xboard: true,
            posts: false,
            clocks: Clocks::default(),
            expected_reply: None,
            last_line: None,
            excluded: Vec::new(),
            mouse: Mouse::default(),
            last_asked: None,
            queue: VecDeque::new(),
        }
    }

    pub const fn is_thinking(&self) -> bool {
        matches!(self.activity, Activity::Thinking(_))
    }

    pub fn side_to_move(&self) -> Option<Colour> {
        self.session.game.as_ref().map(|game| game.position().side_to_move())
    }

    pub fn ply(&self) -> usize {
        self.session.game.as_ref().map_or(0, |game| game.moves().len())
    }

    /// How the host reads the moves of a variation or a hint.
    pub fn notation(&self) -> fn(&Position, Move) -> String {
        if self.faces_xboard { gui_text } else { move_text }
    }

    pub fn start_search(&mut self, game: &Game, limits: Limits) {
        self.searches.start(&mut self.session.engine, game, limits);
    }

    /// Ends any search without acting on it.
    pub fn abandon_search(&mut self) {
        self.session.engine.halt();
        self.searches.latest += 1;
        self.activity = Activity::Idle;
    }
}
