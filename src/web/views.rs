//! What the page needs to draw a game and to let someone move in it.

use std::collections::BTreeMap;

use circlet_core::board::Colour;
use circlet_core::engine::{Outcome, Position};
use circlet_core::game::{Cell, Mark, Move, MoveType};
use serde::{Deserialize, Serialize};

use super::answers::{Answer, Refusal};
use super::narration::prevented_captures;
use super::requests::{Call, GameText};
use super::wording;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveView {
    /// In coordinates.
    text: String,
    /// For people.
    label: String,
    /// For people, in a long line.
    brief: String,
    /// For PGN.
    san: String,
    /// A square, or for a drop the place in the hand, such as `p@`.
    from: String,
    to: String,
    /// Another square that selects it: for castling, the partner's.
    alternative: Option<String>,
    /// The piece that moves, as in FEN.
    piece: String,
    /// What stands on the destination afterwards.
    becomes: String,
    is_capture: bool,
    captured: Option<String>,
    is_leap: bool,
    is_pass: bool,
    number: u32,
    is_white: bool,
}

impl MoveView {
    pub fn new(position: &Position, played: Move) -> Self {
        let (details, side) = (position.details(played), position.side_to_move());
        Self {
            text: position.move_text(played),
            label: wording::label(position, played),
            brief: wording::brief(position, played),
            san: position.algebraic(played, 1),
            from: if played.is_drop() {
                format!("{}@", details.piece())
            } else {
                details.origin().to_string()
            },
            to: details.to.to_string(),
            alternative: details.castling.map(|castling| castling.partner.to_string()),
            piece: details.piece().to_string(),
            becomes: details.becomes().to_string(),
            is_capture: played.is_capture(),
            captured: details.captured().map(|piece| piece.to_string()),
            is_leap: played.move_type() == MoveType::Leap,
            is_pass: details.is_pass(),
            number: position.move_number(),
            is_white: side == Colour::White,
        }
    }

    pub fn line(start: &Position, moves: &[Move]) -> Vec<Self> {
        start.line(moves, Self::new)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View {
    fen: String,
    /// By square: a piece as in FEN, or `*` for a wall.
    pieces: BTreeMap<String, String>,
    /// How many of each piece are in hand.
    hands: BTreeMap<char, u32>,
    /// White's and Black's, in a game that counts them.
    checks_left: Option<[u8; 2]>,
    is_white_to_move: bool,
    number: u32,
    /// The square of a king in check.
    check: Option<String>,
    legal: Vec<MoveView>,
    prevented: Vec<[String; 2]>,
    /// The result and its reason, if the game is over in this position.
    outcome: Option<[String; 2]>,
    /// What the endgame tables say of a position that is not over, if they have it.
    verdict: Option<String>,
    /// The whole game's moves, not only those so far.
    history: Vec<MoveView>,
}

#[derive(Deserialize)]
struct ViewRequest {
    game: GameText,
    /// The position to show; by default the last.
    ply: Option<usize>,
}

pub fn variants<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    Ok(Answer::json(&call.shelf.catalog.names()))
}

/// The same names under headings.
pub fn groups<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    Ok(Answer::json(&call.shelf.catalog.groups()))
}

pub fn armies<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    Ok(Answer::json(&call.shelf.catalog.armies()))
}

pub fn view<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let request: ViewRequest = call.json()?;
    let mut game = request.game.replay(&call.shelf)?;
    let history = MoveView::line(&game.positions()[0], game.moves());
    while request.ply.is_some_and(|ply| game.moves().len() > ply) {
        game.undo();
    }
    let (position, side) = (game.position(), game.position().side_to_move());
    let setup = position.setup();
    let pieces = setup.cells().filter_map(|(at, cell)| match cell {
        Cell::Empty => None,
        Cell::Blocked => Some((at.to_string(), "*".into())),
        Cell::Piece(letter) => Some((
            at.to_string(),
            match setup.mark(at) {
                Mark::None | Mark::Moved => letter.into(),
                Mark::Promoted => format!("+{letter}"),
                Mark::FormerPawn => format!("{letter}~"),
            },
        )),
    });
    let mut hands = BTreeMap::new();
    setup.held().for_each(|letter| *hands.entry(letter).or_default() += 1);
    let king = position.variant().game().coordinate(position.inner().checked_piece(side));
    let endgames = call.site.engines.endgames.as_ref().filter(|_| game.outcome().is_none());
    let tables = endgames.and_then(|endgames| endgames.of(position.variant()));
    Ok(Answer::json(&View {
        fen: position.fen(),
        pieces: pieces.collect(),
        hands,
        checks_left: setup.checks_left.map(|counts| counts.0),
        is_white_to_move: side == Colour::White,
        number: position.move_number(),
        check: position.is_check().then(|| king.to_string()),
        legal: position
            .legal_moves()
            .into_iter()
            .map(|legal| MoveView::new(position, legal))
            .collect(),
        prevented: prevented_captures(position)
            .iter()
            .map(|it| [it.0.to_string(), it.1.to_string()])
            .collect(),
        outcome: game.outcome().map(|it| [Outcome::notation(it.winner).into(), it.to_string()]),
        verdict: tables.and_then(|tables| position.verdict(&tables)).map(|it| it.to_string()),
        history,
    }))
}

#[derive(Deserialize)]
struct MoveRequest {
    game: GameText,
    text: String,
}

/// Reads a typed move, in algebraic notation or coordinates.
pub fn read_move<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let request: MoveRequest = call.json()?;
    let game = request.game.replay(&call.shelf)?;
    let played = wording::read(game.position(), request.text.trim())?;
    Ok(Answer::json(&MoveView::new(game.position(), played)))
}
