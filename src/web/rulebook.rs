//! A variant's board, pieces and rules, for the legend and the rules panel.

use circlet_core::board::{Colour, Square, hex};
use circlet_core::engine::{Game, PieceLegend, Variant};
use circlet_core::game::stations::ships;
use circlet_core::records::pgn::Record;
use circlet_core::rules::betza::{Betza, Need, Route};
use circlet_core::rules::{Definition, Kind, PieceDefinition};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answers::{Answer, Refusal};
use super::narration::facing;
use super::requests::Call;
use super::sentences;
use crate::pictures::{self, Lattice, Subject};

/// A route as `[moves, captures, squares, is_initial, wraps]`, where each square is
/// `[right, forward, need]` and the last is the destination. A piece may have thousands, so they go
/// without names.
fn route(route: &Route, is_initial: bool) -> Value {
    let squares = route.via.iter().copied().chain([(route.to, Need::Nothing)]).map(|(at, need)| {
        let need = match need {
            Need::Empty => "empty",
            Need::Occupied => "occupied",
            Need::Nothing => "any",
        };
        json!([at.right, at.forward, need])
    });
    json!([
        route.modes.moves,
        route.modes.captures,
        squares.collect::<Value>(),
        is_initial,
        route.wraps
    ])
}

/// The routes of each term of a description, which the page puts into a phrase each.
fn terms(betza: &Betza) -> Value {
    let term = |(routes, is_initial): (Vec<Route>, bool)| {
        routes.iter().map(|it| route(it, is_initial)).collect::<Value>()
    };
    betza.routes_by_term().map(term).collect()
}

/// The letters that a hand can hold.
fn hand_pieces(rules: &Definition) -> Vec<char> {
    let start = rules.start_fen.split_whitespace().next().unwrap_or_default().to_uppercase();
    let held = start.split('[').nth(1).unwrap_or_default();
    let can_be_held = |&(kind, piece): &(Kind, &PieceDefinition)| {
        let can_be_taken = rules.drops.captures_to_hand && kind != Kind::KING;
        held.contains(piece.letter)
            || can_be_taken && (start.contains(piece.letter) || rules.drops.keeps_promotions)
    };
    rules.kinds().filter(can_be_held).map(|(_, piece)| piece.letter).collect()
}

/// Each promoted piece as in FEN, with the letter of the piece that it moves as.
fn forms(rules: &Definition) -> Value {
    let letter = |slot| rules.pieces[&slot].letter;
    rules
        .promoted_forms()
        .map(|(base, form)| (format!("+{}", letter(base)), letter(form).to_string()))
        .collect()
}

fn piece(variant: &Variant, legend: PieceLegend, subject: Subject) -> Value {
    let mut defined = variant.definition().into_iter().flat_map(|rules| rules.pieces.values());
    let defined = defined.find(|piece| piece.letter == legend.letter);
    let drawing = subject.draw(Lattice::Hexagonal).0.into_iter().map(|shape| {
        // A paint is a class in the style sheet.
        let paint = format!("{:?}", shape.paint).to_lowercase();
        json!({ "paint": paint, "path": shape.path, "transform": shape.svg_transform() })
    });
    let targets = legend.targets.into_iter().map(|((right, forward), target)| {
        json!({
            "right": right,
            "forward": forward,
            "moves": target.moves,
            "captures": target.captures,
            "isLeap": target.is_leap,
        })
    });
    let ship = ships::kind_of(legend.letter).filter(|_| !legend.marks.is_empty()).map(ships::ship);
    json!({
        "letter": legend.letter,
        "name": legend.name,
        "betza": legend.betza,
        "value": legend.value,
        "isRoyal": legend.is_royal,
        "targets": targets.collect::<Value>(),
        "terms": defined.map_or(json!([]), |piece| terms(&piece.betza)),
        "marks": legend.marks.iter().map(|mark| mark.index()).collect::<Value>(),
        "facing": ship.map(facing).unwrap_or_default(),
        "drawing": drawing.collect::<Value>(),
    })
}

#[derive(Deserialize)]
struct Request {
    name: String,
}

pub fn describe<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let variant = call.shelf.variant(&call.json::<Request>()?.name)?;
    let (size, is_hexagon) = (variant.game().size(), variant.is_stations());
    let squares = size.coordinates().filter(|&at| !is_hexagon || hex::cell(at).is_some());
    let goals =
        |side: Colour| variant.goal_squares(side).iter().map(Square::to_string).collect::<Value>();
    let pieces = variant.legend().into_iter().zip(pictures::cast(&variant));
    Ok(Answer::json(&json!({
        "name": variant.name(),
        "files": size.files,
        "ranks": size.ranks,
        "isHexagon": is_hexagon,
        "squares": squares.map(|at| at.to_string()).collect::<Value>(),
        "pieces": pieces.map(|(legend, (_, subject))| piece(&variant, legend, subject)).collect::<Value>(),
        "handPieces": variant.definition().map(hand_pieces).unwrap_or_default(),
        "forms": variant.definition().map_or(json!({}), forms),
        "goals": Colour::each(goals),
        "rules": sentences::of(&variant),
        "fen": variant.start().fen(),
        "tags": Record::new(Game::new(variant.start())).complete_tags().0,
    })))
}
