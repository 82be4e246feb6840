//! Opening and saving PGN, and finding the game that a pasted text belongs to.

use std::path::Path;

use circlet_core::engine::Outcome;
use circlet_core::records::pgn::{self, RawGame, Record, Replayer, Tags, tree};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::answers::{Answer, PLAIN_TEXT, Refusal};
use super::requests::{Call, GameText};
use super::wording;

/// The header that names the variant of games that do not say theirs.
const ASSUMED: &str = "circlet-variant";
const MOST_FITS: usize = 3;

/// The body is a file's own bytes, since its encoding is not known.
fn games<'a>(call: &Call<'a>) -> pgn::Splitter<'a> {
    pgn::Splitter::new(call.body, Path::new("PGN"))
}

fn first_game(call: &Call<'_>) -> Result<RawGame, Refusal> {
    Ok(games(call).next().ok_or(Refusal::NoGame)??)
}

/// One game of a file. A bad one does not spoil the others.
#[derive(Serialize)]
struct Entry {
    tags: Vec<(String, String)>,
    /// Up to the first null move.
    game: Option<GameText>,
    /// With its comments and variations, and tags that say which variant it is.
    pgn: Option<String>,
    error: Option<String>,
}

pub fn read<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let assumed = call.header(ASSUMED).map(|name| call.shelf.variant(name)).transpose()?;
    let mut replayer = Replayer::new(&call.shelf.catalog, assumed);
    let refused = |tags, error: String| Entry { tags, game: None, pgn: None, error: Some(error) };
    let entries = games(call).map(|raw| match raw {
        Err(error) => refused(Vec::new(), error.to_string()),
        Ok(raw) => match replayer.replay(&raw) {
            Ok(record) => {
                let (game, pgn) = (Some(GameText::of(record.game())), Some(record.to_string()));
                Entry { tags: record.tags.0, game, pgn, error: None }
            }
            Err(error) => refused(raw.tags.0, error.to_string()),
        },
    });
    let entries: Vec<Entry> = entries.collect();
    if entries.is_empty() { Err(Refusal::NoGame) } else { Ok(Answer::json(&entries)) }
}

/// The first game with its positions in a list, each of which names its parent.
pub fn unfold<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let mut record = Replayer::new(&call.shelf.catalog, None).replay(&first_game(call)?)?;
    let nodes = tree::unfold(&record)?;
    let views = nodes.iter().map(|node| {
        let before = &nodes[node.parent].position;
        let names = node.played.map(|played| {
            let (text, san) = (before.move_text(played), before.algebraic(played, 1));
            [text, san, wording::label(before, played), wording::brief(before, played)]
        });
        let [text, san, label, brief] = names.unwrap_or_else(|| ["--"; 4].map(Into::into));
        json!({
            "parent": node.parent,
            "text": text,
            "san": san,
            "label": label,
            "brief": brief,
            "fen": node.played.is_none().then(|| node.position.fen()),
            "preface": node.preface,
            "comments": node.comments,
            "glyphs": node.glyphs,
        })
    });
    // The tags must describe the moves as they are written here.
    record.first_rank = 1;
    Ok(Answer::json(&json!({
        "variant": nodes[0].position.variant().name(),
        "tags": record.complete_tags().0,
        "nodes": views.collect::<Vec<_>>(),
    })))
}

/// The likeliest few variants in which the body is a legal FEN, or begins with a legal game.
pub fn fit<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let (catalog, raw) = (&call.shelf.catalog, first_game(call)?);
    let text = String::from_utf8_lossy(call.body);
    let fen = raw.tags.get("FEN").or(raw.tags.0.is_empty().then_some(&text));
    let fits = |name: &&str| {
        let Ok(variant) = call.shelf.variant(name) else { return false };
        variant.position(&text).is_ok()
            || Replayer::new(catalog, Some(variant))
                .replay(&raw)
                .is_ok_and(|record| record.game().position().variant().name() == *name)
    };
    let names = catalog.by_interest(Some(catalog.guess("", fen)));
    Ok(Answer::json(&names.into_iter().filter(fits).take(MOST_FITS).collect::<Vec<_>>()))
}

#[derive(Deserialize)]
struct WriteRequest {
    game: GameText,
    white: String,
    black: String,
    /// For a game that did not end on the board.
    result: Option<String>,
}

pub fn write<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let request: WriteRequest = call.json()?;
    let (game, mut tags) = (request.game.replay(&call.shelf)?, Tags::default());
    let stated = request.result.as_deref().filter(|result| pgn::RESULTS.contains(result));
    let result = game.outcome().map(|it| Outcome::notation(it.winner)).or(stated);
    tags.set("Date", pgn::today());
    tags.set("White", request.white);
    tags.set("Black", request.black);
    tags.set("Result", result.unwrap_or("*"));
    Ok(Answer::Whole(PLAIN_TEXT, Record::with_tags(tags, game).to_string().into()))
}
