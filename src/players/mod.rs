//! Other engines, driven over UCI or XBoard's protocol and trusted in nothing.

pub mod clock;
mod connection;
pub mod interrupt;
mod process;
mod program;
mod settings;
mod turn;
mod uci;
mod uci_lines;
mod xboard;
mod xboard_lines;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use circlet_core::board::{Colour, PerColour};
use circlet_core::engine::{Game, Variant};
use circlet_core::game::Move;
use circlet_core::io::text::quoted;
use circlet_core::rules;
use circlet_core::search::Score;

use clock::RunningClock;
use connection::Connection;
pub use settings::{EngineSettings, Patience, Protocol, Restart};
use turn::Turn;
pub use uci::UciPlayer;
use xboard::XboardPlayer;

/// Why an engine gave no move. It reads on from the player's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("resigns")]
    Resigned,
    #[error("makes an illegal move: {}", quoted(.0).trim_matches('\''))]
    IllegalMove(String),
    /// The referee ends a game that is over before anyone can claim so, which makes this false
    /// unless the engine is trusted.
    #[error("makes a false claim: {}", quoted(line).trim_matches('\''))]
    Claim { winner: Option<Colour>, line: String },
    /// It calls a legal move or position illegal.
    #[error("makes a false claim: {}", quoted(.0).trim_matches('\''))]
    Objection(String),
    #[error("disconnects")]
    Disconnected,
    #[error("stalls")]
    Stalled,
    #[error("floods its output")]
    Flooded,
    #[error("loses on time")]
    OutOfTime,
    #[error("is interrupted")]
    Interrupted,
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    #[error("does not offer the variant {0}")]
    LacksVariant(String),
}

/// What an engine is to play.
#[derive(Clone)]
pub struct Assignment {
    pub variant: Variant,
    /// Offered to an engine that does not know the variant.
    pub variant_file: Option<PathBuf>,
    /// Whether an engine that offers no choice of game is taken to play this one, and not chess.
    pub is_assumed: bool,
}

impl Assignment {
    /// The name that an engine offering these knows the variant by.
    fn name_among(&self, offered: &[String]) -> Option<String> {
        let find = |name: &str| offered.iter().find(|it| it.eq_ignore_ascii_case(name));
        let listed = self.variant.synonyms().into_iter().find_map(find).cloned();
        // With many armies, Circlet lists each only against itself.
        let name = self.variant.name();
        let is_offered = |army: &&str| find(&format!("{army}-{army}")).is_some();
        let armies = rules::armies_of(name).filter(|armies| armies.iter().all(is_offered));
        listed.or_else(|| armies.map(|_| name.into()))
    }

    fn is_chess(&self) -> bool {
        self.variant.canonical_name() == "chess"
    }
}

/// What an engine said of its move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thought {
    pub score: Option<Score>,
    pub depth: u32,
}

pub struct Reply {
    pub played: Move,
    pub thought: Thought,
    pub spent: Duration,
}

pub trait Player {
    /// What the engine calls itself.
    fn name(&self) -> Option<&str>;
    /// Whether it says that one process can play several games.
    fn is_reusable(&self) -> bool;
    fn new_game(&mut self, game: &Game) -> Result<(), Fault>;
    /// A legal move, made within the clock.
    fn think(&mut self, game: &Game, clocks: &PerColour<RunningClock>) -> Result<Reply, Fault>;
    /// The opponent's turn begins, in which the engine may ponder.
    fn stand_by(&mut self, game: &Game, clocks: &PerColour<RunningClock>);
    /// Takes in what the engine, which plays `side`, has said during the opponent's turn.
    fn overhear(&mut self, side: Colour) -> Result<(), Fault>;
    fn game_over(&mut self, result: &str);
}

pub fn launch(
    settings: &EngineSettings,
    assignment: &Assignment,
    debug_name: Option<String>,
) -> Result<Box<dyn Player>, Fault> {
    Ok(match settings.protocol {
        Protocol::Xboard => Box::new(XboardPlayer::launch(settings, assignment, debug_name)?),
        Protocol::Uci => Box::new(UciPlayer::launch(settings, assignment, debug_name)?),
    })
}
