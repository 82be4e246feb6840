//! What the page needs to draw a game and to let someone move in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::error::ApiError;
use super::game_text::GameText;
use super::legal::LegalMove;
use super::standing::Standing;
use super::wording;
use crate::board::Colour;
use crate::engine::{MoveDetails, Piece, Position};
use crate::game::{Cell, Mark, Move, MoveType, Setup};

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
    /// As the coordinates have it, which may be a castling partner or the victim of a shot.
    to: String,
    /// Where the piece ends.
    destination: String,
    /// Where it captures on its way, in order.
    stopovers: Vec<String>,
    /// Where its last victim is put down again.
    unloads_on: Option<String>,
    /// Another square that selects it: for castling, the partner's.
    alternative: Option<String>,
    /// The piece that moves, as in FEN.
    piece: String,
    /// What stands on the destination afterwards.
    becomes: String,
    is_capture: bool,
    /// Of several enemies, the most valuable.
    captured: Option<String>,
    /// All the pieces that it captures, of either side.
    victims: Vec<String>,
    /// Where the turn puts its wall.
    wall: Option<String>,
    /// The gate of the piece that enters from the hand, and that piece.
    gated: Option<[String; 2]>,
    is_leap: bool,
    /// Whether no piece moves, though a wall may be placed.
    is_pass: bool,
    number: u32,
    is_white: bool,
}

impl MoveView {
    pub fn new(position: &Position, played: Move) -> Self {
        let (details, side) = (position.details(played), position.side_to_move());
        let san = position.san_text(played);
        let [label, brief] = wording::for_people(position, played, &san);
        Self {
            text: position.move_text(played),
            label,
            brief,
            san,
            from: if played.is_drop() {
                format!("{}@", details.piece())
            } else {
                details.from.to_string()
            },
            to: details.to.to_string(),
            destination: details.destination().to_string(),
            stopovers: details.stopovers().map(|at| at.to_string()).collect(),
            unloads_on: details.unloads_on().map(|at| at.to_string()),
            alternative: details.castling.map(|castling| castling.partner.to_string()),
            piece: details.piece().to_string(),
            becomes: details.becomes().to_string(),
            is_capture: played.is_capture(),
            captured: details.captured().map(|piece| piece.to_string()),
            victims: victims(position, played, &details).iter().map(Piece::to_string).collect(),
            wall: details.wall().map(|at| at.to_string()),
            gated: details.gated().map(|(gate, piece)| [gate.to_string(), piece.to_string()]),
            is_leap: played.move_type() == MoveType::Leap,
            is_pass: played.bare().is_pass(),
            number: position.move_number(),
            is_white: side == Colour::White,
        }
    }

    pub fn line(start: &Position, moves: &[Move]) -> Vec<Self> {
        start.line(moves, Self::new)
    }
}

fn victims(position: &Position, played: Move, details: &MoveDetails) -> Vec<Piece> {
    if played.side_effects() == 0 {
        return Vec::from_iter(details.captured());
    }
    // A stopover on an empty square is a capture en passant.
    let on_the_way = details.stopovers().map(|at| position.piece_on(at).or(details.captured()));
    let end = Some(details.destination()).filter(|&at| at != details.origin());
    let mut victims =
        Vec::from_iter(on_the_way.chain([end.and_then(|at| position.piece_on(at))]).flatten());
    if details.unloads_on().is_some() {
        victims.pop();
    }
    victims
}

/// By square, each piece as in FEN, and `*` for a wall.
pub fn tokens(setup: &Setup) -> BTreeMap<String, String> {
    let token = |at, cell| match (cell, setup.mark(at)) {
        (Cell::Empty, _) => None,
        (Cell::Blocked, _) => Some("*".into()),
        (Cell::Piece(letter), Mark::None | Mark::Moved) => Some(letter.into()),
        (Cell::Piece(letter), Mark::Promoted) => Some(format!("+{letter}")),
        (Cell::Piece(letter), Mark::FormerPawn) => Some(format!("{letter}~")),
    };
    setup.cells().filter_map(|(at, cell)| Some((at.to_string(), token(at, cell)?))).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    fen: String,
    /// By square: a piece as in FEN, or `*` for a wall.
    pieces: BTreeMap<String, String>,
    /// How many of each piece are in hand.
    hands: BTreeMap<char, u32>,
    /// White's and Black's, in a game that counts them.
    checks_left: Option<[u8; 2]>,
    #[serde(flatten)]
    standing: Standing,
    is_white_to_move: bool,
    number: u32,
    /// The square of a king in check.
    check: Option<String>,
    legal: Vec<LegalMove>,
    prevented: Vec<[String; 2]>,
    /// The result and its reason, if the game is over in this position.
    outcome: Option<[String; 2]>,
    /// Whether White and Black have the material to win, which decides a game that is lost on time.
    can_win: [bool; 2],
    /// What the endgame tables say of a position that is not over, if they have it.
    verdict: Option<String>,
    /// The whole game's moves, not only those so far.
    history: Vec<MoveView>,
}

#[derive(Deserialize)]
pub struct ViewRequest {
    game: GameText,
    /// The position to show; by default the last.
    ply: Option<usize>,
}

pub fn view(call: &Call, request: ViewRequest) -> Result<View, ApiError> {
    let mut game = request.game.replay(call)?;
    let history = MoveView::line(&game.positions()[0], game.moves());
    while request.ply.is_some_and(|ply| game.moves().len() > ply) {
        game.undo();
    }
    let (position, side) = (game.position(), game.position().side_to_move());
    let setup = position.setup();
    let mut hands = BTreeMap::new();
    setup.held().for_each(|letter| *hands.entry(letter).or_default() += 1);
    let king = || position.checked_pieces()[0];
    let tablebases = call.service.tablebases.as_ref().filter(|_| game.outcome().is_none());
    let tables = tablebases.and_then(|tablebases| tablebases.of(position.variant()));
    Ok(View {
        fen: position.fen(),
        pieces: tokens(&setup),
        hands,
        checks_left: setup.checks_left.map(|counts| counts.0),
        standing: Standing::new(position),
        is_white_to_move: side == Colour::White,
        number: position.move_number(),
        check: position.is_check().then(|| king().to_string()),
        legal: LegalMove::all(&game),
        prevented: position
            .prevented_captures()
            .iter()
            .map(|it| [it.0.to_string(), it.1.to_string()])
            .collect(),
        outcome: game.outcome().map(|outcome| wording::ending(position.variant(), outcome)),
        can_win: Colour::BOTH.map(|colour| !position.has_insufficient_material(colour)),
        verdict: tables.and_then(|tables| position.verdict(&tables)).map(|it| it.to_string()),
        history,
    })
}

#[derive(Deserialize)]
pub struct MoveRequest {
    game: GameText,
    text: String,
}

/// Reads a typed move, in algebraic notation or coordinates.
pub fn read_move(call: &Call, request: MoveRequest) -> Result<LegalMove, ApiError> {
    let game = request.game.replay(call)?;
    let played = wording::read(game.position(), request.text.trim())?;
    Ok(LegalMove::new(&game, played))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Catalog;

    #[test]
    fn the_victims_are_all_the_pieces_that_leave_the_board() {
        let mut catalog = Catalog::new();
        catalog.load("[odd:chess]\ncustomPiece1 = l:KcaKcabKdWucF").unwrap();
        let fen = "7k/8/4r3/3pn3/3LB3/8/8/K7 w - - 0 1";
        let position = catalog.variant("odd").unwrap().position(fen).unwrap();
        for (text, victims) in
            [("d4d5,d5e6", "pr"), ("d4d5,d5d4", "p"), ("d4e4", "B"), ("d4e5", "n"), ("d4e5~d4", "")]
        {
            let view = MoveView::new(&position, position.parse_move(text).unwrap());
            assert_eq!(view.victims.concat(), victims, "{text}");
        }
    }
}
