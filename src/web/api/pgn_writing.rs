//! Saving a game as PGN: one line of play, or a whole tree with its annotations.

use serde::Deserialize;

use super::call::Call;
use super::error::ApiError;
use super::game_text::GameText;
use crate::engine::{Game, Outcome};
use crate::records::pgn::tree::Node;
use crate::records::pgn::{self, Tags};

const MAX_NODES: usize = 100_000;
const MAX_TAGS: usize = 1000;

#[derive(Deserialize)]
pub struct WriteRequest {
    /// With `nodes`, it gives only the variant and the start position.
    game: GameText,
    /// The root, and then each position after its parent.
    #[serde(default)]
    nodes: Vec<NodeText>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    white: Option<String>,
    black: Option<String>,
    /// For a game that did not end on the board.
    result: Option<String>,
    /// Why the game ended, which is written as a last comment.
    reason: Option<String>,
}

/// A node as `unfold_pgn` gives it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeText {
    parent: usize,
    /// The move in coordinates, or `--` for a null move. That of the root is ignored.
    text: String,
    preface: Vec<String>,
    comments: Vec<String>,
    glyphs: Vec<u8>,
}

pub fn write_pgn(call: &Call, request: WriteRequest) -> Result<String, ApiError> {
    let WriteRequest { game, nodes, tags, white, black, result, reason } = request;
    let mut tags = checked_tags(tags)?;
    let nodes = grow_tree(call, &game.replay(call)?, nodes)?;
    if tags.get("Date").is_none() {
        tags.set("Date", call.occasion.today.clone());
    }
    for (name, player) in [("White", white), ("Black", black)] {
        player.into_iter().for_each(|player| tags.set(name, player));
    }
    // A tag may overrule a draw that nobody claimed, but not an ending that leaves no move.
    let valid = |result: &str| pgn::RESULTS.into_iter().find(|known| *known == result);
    let tagged = tags.get("Result").and_then(valid);
    let outcome =
        pgn::tree_outcome(&nodes).filter(|it| tagged.is_none() || !it.ending.leaves_moves());
    let stated = tagged.or(result.as_deref().and_then(valid));
    let result = outcome.map(|it| Outcome::notation(it.winner)).or(stated);
    tags.set("Result", result.unwrap_or("*"));
    if let Some(definition) = &call.variants.definition {
        tags.set_definition(definition);
    }
    Ok(pgn::write_tree(tags, &nodes, reason.as_deref()))
}

fn checked_tags(tags: Vec<(String, String)>) -> Result<Tags, ApiError> {
    ApiError::check_count("a game", tags.len(), MAX_TAGS, "tags")?;
    match tags.iter().find(|tag| !pgn::is_tag_name(&tag.0)) {
        Some((name, _)) => Err(ApiError::TagName(name.clone())),
        None => Ok(Tags(tags)),
    }
}

/// The tree of `texts`, or without any that of the game's moves.
fn grow_tree(call: &Call, game: &Game, texts: Vec<NodeText>) -> Result<Vec<Node>, ApiError> {
    ApiError::check_count("a game with its variations", texts.len(), MAX_NODES, "nodes")?;
    let mut nodes = vec![Node::new(0, None, game.positions()[0].clone())];
    if texts.is_empty() {
        let plies = game.moves().iter().zip(&game.positions()[1..]).enumerate();
        nodes.extend(
            plies.map(|(ply, (&played, after))| Node::new(ply, Some(played), after.clone())),
        );
    } else if !game.moves().is_empty() {
        return Err(ApiError::MovesTwice);
    }
    for (index, NodeText { parent, text, preface, comments, glyphs }) in
        texts.into_iter().enumerate()
    {
        call.cancellation.check()?;
        if index > 0 {
            let before = &nodes.get(parent).ok_or(ApiError::Orphan(index))?.position;
            nodes.push(Node::after(parent, before, &text)?);
        }
        let node = &mut nodes[index];
        (node.preface, node.comments, node.glyphs) = (preface, comments, glyphs);
    }
    Ok(nodes)
}
