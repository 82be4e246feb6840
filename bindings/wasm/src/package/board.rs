//! The methods of ffish.js's board.

use circlet::fairy_stockfish::{Board, FenStyle, Notation, NotationError};
use circlet::{Colour, Game, Move, Outcome};
use serde::Deserialize;
use serde_json::Value;

use super::rules::Answer;

/// A notation goes by its number, and `true` is White.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Fen(bool, i32),
    SetFen(String),
    LegalMoves,
    LegalMovesSan,
    NumberLegalMoves,
    Push(String),
    PushSan(String, i64),
    PushMoves(String),
    PushSanMoves(String, i64),
    Pop,
    MoveStack,
    SanMove(String, i64),
    VariationSan(String, i64, bool),
    IsCapture(String),
    Turn,
    FullmoveNumber,
    HalfmoveClock,
    GamePly,
    HasInsufficientMaterial(bool),
    Result(bool),
    CheckedPieces,
    IsBikjang,
    Pocket(bool),
    ToString,
    ToVerboseString,
}

impl Method {
    pub fn call(self, board: &mut Board) -> Answer {
        let position = board.position().clone();
        Ok(match self {
            Self::Fen(shows_promoted, count_started) => {
                board.fen(FenStyle { shows_promoted, count_started }).into()
            }
            Self::SetFen(fen) => {
                *board = Board::new(position.variant(), &fen)?;
                Value::Null
            }
            Self::LegalMoves => {
                spaced(board.legal_moves().into_iter().map(|it| position.move_text(it))).into()
            }
            Self::LegalMovesSan => {
                let moves = board.legal_moves().into_iter();
                let texts = moves.map(|it| board.notate(it, Notation::San));
                texts.collect::<Result<Vec<_>, _>>()?.join(" ").into()
            }
            Self::NumberLegalMoves => board.legal_moves().len().into(),
            Self::Push(text) => {
                board.parse_move(&text).and_then(|it| board.play(it)).is_ok().into()
            }
            Self::PushSan(text, notation) => {
                let parsed = unless_illegal(board.parse_notated(&text, notation.try_into()?))?;
                parsed.is_some_and(|it| board.play(it).is_ok()).into()
            }
            Self::PushMoves(line) => {
                play_all(board, &line, |board, text| Ok(board.parse_move(text)?))?.into()
            }
            Self::PushSanMoves(line, notation) => {
                let notation = notation.try_into()?;
                play_all(board, &line, |board, text| board.parse_notated(text, notation))?.into()
            }
            Self::Pop => board.undo().map(drop).ok_or("there is no move to take back")?.into(),
            Self::MoveStack => move_stack(board.game()).into(),
            Self::SanMove(text, notation) => {
                let notation = notation.try_into()?;
                let parsed = board.parse_move(&text).map_err(NotationError::from);
                let written = parsed.and_then(|it| board.notate(it, notation));
                unless_illegal(written)?.unwrap_or_default().into()
            }
            Self::VariationSan(line, notation, is_numbered) => {
                let written = variation(board.clone(), &line, notation.try_into()?, is_numbered);
                unless_illegal(written)?.unwrap_or_default().into()
            }
            Self::IsCapture(text) => {
                position.describe(board.parse_move(&text)?)?.captured().is_some().into()
            }
            Self::Turn => (position.side_to_move() == Colour::White).into(),
            Self::FullmoveNumber => position.move_number().into(),
            Self::HalfmoveClock => position.halfmove_clock().into(),
            Self::GamePly => board.ply().into(),
            Self::HasInsufficientMaterial(side) => {
                board.has_insufficient_material(colour(side)).into()
            }
            Self::Result(is_claimed) => {
                board.outcome(is_claimed).map_or("*", Outcome::result).into()
            }
            Self::CheckedPieces => {
                spaced(position.checked_pieces().iter().map(ToString::to_string)).into()
            }
            Self::IsBikjang => board.is_bikjang().into(),
            Self::Pocket(side) => {
                let hand = position.hand(colour(side));
                String::from_iter(hand.iter().map(|it| it.letter().to_ascii_lowercase())).into()
            }
            Self::ToString => board.to_string().into(),
            Self::ToVerboseString => {
                format!("{position}\nFen: {}", board.fen(FenStyle::default())).into()
            }
        })
    }
}

pub fn move_stack(game: &Game) -> String {
    spaced(game.positions().iter().zip(game.moves()).map(|(before, &it)| before.move_text(it)))
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    Vec::from_iter(words).join(" ")
}

const fn colour(is_white: bool) -> Colour {
    if is_white { Colour::White } else { Colour::Black }
}

/// ffish.js answers an illegal move with `false` or an empty text. Any other fault stays an error.
fn unless_illegal<T>(result: Result<T, NotationError>) -> Result<Option<T>, NotationError> {
    match result {
        Err(NotationError::Move(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// Plays every move, or none.
fn play_all(
    board: &mut Board,
    line: &str,
    parse: impl Fn(&Board, &str) -> Result<Move, NotationError>,
) -> Answer<()> {
    let mut after = board.clone();
    for (ply, text) in (1..).zip(line.split_whitespace()) {
        after.play(parse(&after, text).map_err(|error| format!("{error} at ply {ply}"))?)?;
    }
    *board = after;
    Ok(())
}

fn variation(
    mut board: Board,
    line: &str,
    notation: Notation,
    is_numbered: bool,
) -> Result<String, NotationError> {
    let mut words = Vec::new();
    for text in line.split_whitespace() {
        let (played, number) = (board.parse_move(text)?, board.position().move_number());
        let written = board.notate(played, notation)?;
        words.push(match board.position().side_to_move() {
            Colour::White if is_numbered => format!("{number}. {written}"),
            Colour::Black if is_numbered && words.is_empty() => format!("{number}...{written}"),
            _ => written,
        });
        board.play(played)?;
    }
    Ok(words.join(" "))
}
