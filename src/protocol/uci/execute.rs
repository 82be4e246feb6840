//! Carrying out a command, short of the long work that `go` asks for.

use super::command::Command;
use super::go;
use super::output::{Commentary, Output};
use crate::board::Naming;
use crate::engine::{Game, MoveError, Position};
use crate::game::FenError;
use crate::io::lines::{first_word, too_long};
use crate::io::text::quoted;
use crate::perft::MAX_DEPTH;
use crate::protocol::cutechess::{self, dialect};
use crate::protocol::options;
use crate::protocol::session::Session;
use crate::search::Limits;

#[derive(Debug, thiserror::Error)]
enum PositionError {
    #[error("it must be 'startpos' or 'fen FEN', then perhaps 'moves ...'")]
    Form,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("{cause} at ply {ply}")]
    Move { cause: MoveError, ply: usize },
}

/// What a `go` leaves to be done.
pub enum Job {
    Search(Box<Search>),
    Perft(Position, u32),
}

pub struct Search {
    pub game: Game,
    pub limits: Limits,
    pub commentary: Commentary,
}

pub fn execute(session: &mut Session, command: &Command, output: Output) -> Option<Job> {
    let Some(arguments) = &command.arguments else {
        output.info_string(&too_long());
        match command.name {
            "position" => session.game = None,
            "go" => output.no_move(),
            _ => {}
        }
        return None;
    };
    match command.name {
        "uci" => {
            let warnings = session.catalog.warnings(&session.variant);
            output.greet(session);
            warnings.iter().for_each(|warning| output.info_string(warning));
        }
        "isready" => {
            session.engine.prepare(&session.variant);
            output.say("readyok");
        }
        "setoption" => set_option(session, arguments, output),
        "ucinewgame" => session.engine.clear(),
        "position" => {
            let refuse = |why| output.info_string(&format!("position refused: {why}"));
            session.game = read_position(session, arguments, output).map_err(refuse).ok();
        }
        "go" => {
            return match first_word(arguments) {
                ("perft", depth) => perft(session, depth, output),
                _ => search(session, arguments, output).or_else(|| {
                    output.no_move();
                    None
                }),
            };
        }
        "d" => output.diagram(game(session, output)?.position()),
        _ => {}
    }
    None
}

fn game(session: &Session, output: Output) -> Option<Game> {
    if session.game.is_none() {
        output.info_string("there is no position, because the last one was refused");
    }
    session.game.clone()
}

fn set_option(session: &mut Session, arguments: &str, output: Output) {
    let ("name", mut rest) = first_word(arguments) else {
        return output.info_string("setoption needs: name NAME value VALUE");
    };
    let mut name = Vec::new();
    while let (word, after) = first_word(rest)
        && !word.is_empty()
    {
        rest = after;
        if word == "value" {
            break;
        }
        name.push(word);
    }
    match options::set(session, &name.join(" "), rest) {
        Ok(remarks) => remarks.iter().for_each(|text| output.info_string(text)),
        Err(error) => output.info_string(&error.to_string()),
    }
}

fn read_position(
    session: &Session,
    arguments: &str,
    output: Output,
) -> Result<Game, PositionError> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let (start, moves) =
        words.split_at(words.iter().position(|&it| it == "moves").unwrap_or(words.len()));
    let (variant, mut notes) = (&session.variant, Vec::new());
    let mut game = Game::new(match start {
        ["startpos"] => variant.start(),
        ["fen", fields @ ..] | fields @ ["sfen", ..] => {
            dialect::position(variant, &fields.join(" "), &mut notes)?
        }
        _ => return Err(PositionError::Form),
    });
    notes.iter().for_each(|note| output.info_string(note));
    for (ply, text) in moves.iter().enumerate().skip(1) {
        dialect::play(&mut game, text, &Naming::USUAL)
            .map_err(|cause| PositionError::Move { cause, ply })?;
    }
    Ok(game)
}

fn search(session: &Session, arguments: &str, output: Output) -> Option<Job> {
    let game = game(session, output)?;
    let is_analysis = arguments.split_whitespace().any(|word| word == "infinite");
    let game = dialect::continuation(&game).filter(|_| !is_analysis).unwrap_or(game);
    let mut complaints = Vec::new();
    let limits = go::parse(arguments, game.position(), &mut complaints);
    complaints.iter().take(10).for_each(|complaint| output.info_string(complaint));
    let mut limits = limits?;
    if limits.moves.is_empty() && !is_analysis {
        limits.moves = cutechess::safe_moves(&session.variant, &game);
    }
    let chances = session.shows_wdl.then(|| session.engine.chances(&game));
    let commentary = Commentary { position: game.position().clone(), chances };
    Some(Job::Search(Box::new(Search { game, limits, commentary })))
}

fn perft(session: &Session, depth: &str, output: Output) -> Option<Job> {
    let Some(depth) = depth.parse().ok().filter(|&depth| depth <= MAX_DEPTH) else {
        let depth = quoted(depth);
        output.info_string(&format!("go perft: {depth} is not a depth from 0 to {MAX_DEPTH}"));
        return None;
    };
    Some(Job::Perft(game(session, output)?.position().clone(), depth))
}
