//! A record with its variations played out, which elsewhere stay text.

use std::path::Path;

use super::raw::MAX_PLIES;
use super::replay::pass;
use super::tokens::is_pass;
use super::{Annotation, Flaw, RawGame, Record, Splitter};
use crate::board::Naming;
use crate::engine::{MoveError, Position};
use crate::game::Move;

/// A variation inside so many others is kept as a comment.
const MAX_NESTING: usize = 100;

/// A position in a [tree](super::Tree), and the move that leads to it.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) parent: usize,
    pub(crate) played: Option<Move>,
    pub(crate) position: Position,
    /// The comments that open a variation, before its first move.
    pub preface: Vec<String>,
    /// The comments after the move. The root has those before the first.
    pub comments: Vec<String>,
    /// The numeric annotation glyphs, such as 1 for `!`.
    pub glyphs: Vec<u8>,
}

impl Node {
    /// The index of the node that it follows. The root is its own parent.
    pub const fn parent(&self) -> usize {
        self.parent
    }

    /// The move from the parent's position. The root and a null move have none.
    pub const fn played(&self) -> Option<Move> {
        self.played
    }

    /// The position after that move.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn new(parent: usize, played: Option<Move>, position: Position) -> Self {
        let (preface, comments, glyphs) = Default::default();
        Self { parent, played, position, preface, comments, glyphs }
    }

    /// The node after a move in coordinates, or after a null move. `before` is the parent's position.
    pub(crate) fn after(parent: usize, before: &Position, text: &str) -> Result<Self, MoveError> {
        match before.parse_move(text) {
            Ok(played) => Ok(Self::new(parent, Some(played), before.after(played))),
            Err(error) => {
                let passed = is_pass(text).then(|| pass(before)).flatten();
                passed.map(|position| Self::new(parent, None, position)).ok_or(error)
            }
        }
    }
}

/// Every node comes after its parent, and after the siblings that the record prefers to it.
/// Parentheses that hold no legal line become a comment, so that their text is not lost.
pub fn unfold(record: &Record) -> Result<Vec<Node>, Flaw> {
    let mut tree = Unfolding { nodes: Vec::new(), naming: record.naming };
    let mut played = None;
    for (ply, (position, next)) in record.plies().enumerate() {
        tree.add(ply.saturating_sub(1), played, position.clone());
        played = next;
    }
    for (ply, annotations) in record.annotations.iter().enumerate() {
        tree.annotate(ply, annotations, 0)?;
    }
    Ok(tree.nodes)
}

struct Unfolding {
    nodes: Vec<Node>,
    naming: Naming,
}

impl Unfolding {
    fn add(&mut self, parent: usize, played: Option<Move>, position: Position) -> usize {
        self.nodes.push(Node::new(parent, played, position));
        self.nodes.len() - 1
    }

    fn annotate(&mut self, node: usize, notes: &[Annotation], nesting: usize) -> Result<(), Flaw> {
        for annotation in notes {
            match annotation {
                Annotation::Glyph(glyph) => self.nodes[node].glyphs.push(*glyph),
                Annotation::Comment(text) => self.nodes[node].comments.push(text.clone()),
                Annotation::Variation(text) => self.branch(node, text, nesting)?,
            }
        }
        Ok(())
    }

    /// Adds a line that is played instead of the move to `rival`.
    fn branch(&mut self, rival: usize, text: &str, nesting: usize) -> Result<(), Flaw> {
        let (mut parent, first) = (self.nodes[rival].parent, self.nodes.len());
        let raw = split(text).filter(|_| nesting < MAX_NESTING);
        let line = raw.and_then(|raw| Some((self.play(parent, &raw)?, raw.annotations)));
        let Some((moves, annotations)) = line else {
            self.nodes[rival].comments.push(format!("({})", text.trim()));
            return Ok(());
        };
        if first + moves.len() > MAX_PLIES {
            return Err(Flaw::TooLong);
        }
        for (played, position) in moves {
            parent = self.add(parent, played, position);
        }
        self.annotate(first, &annotations[0], nesting + 1)?;
        self.nodes[first].preface = std::mem::take(&mut self.nodes[first].comments);
        let mut moves = (first..).zip(&annotations[1..]);
        moves.try_for_each(|(node, notes)| self.annotate(node, notes, nesting + 1))
    }

    /// Each move with the position after it, if all are legal.
    fn play(&self, start: usize, raw: &RawGame) -> Option<Vec<(Option<Move>, Position)>> {
        let mut position = self.nodes[start].position.clone();
        let moves = raw.moves.iter().map(|(text, _)| {
            let played = position.parse_algebraic(text, &self.naming).ok();
            position = match played {
                Some(played) => position.after(played),
                None if is_pass(text) => pass(&position)?,
                None => return None,
            };
            Some((played, position.clone()))
        });
        moves.collect()
    }
}

/// A variation's moves and annotations, if it is one run of moves.
fn split(variation: &str) -> Option<RawGame> {
    // Without a tag, a comment at the start would be taken to be about the file.
    let text = format!("[Event \"\"]\n{variation}");
    let mut games = Splitter::new(text.as_bytes(), Path::new("variation"));
    let raw = games.next()?.ok()?;
    (raw.fault.is_none() && !raw.moves.is_empty() && games.next().is_none()).then_some(raw)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Catalog;
    use crate::records::pgn::Reader;

    fn tree(text: &str) -> Vec<Node> {
        unfold(&Reader::new(text.as_bytes(), &Catalog::new()).next().unwrap().unwrap()).unwrap()
    }

    #[test]
    fn variations_hang_from_the_position_before_their_rival() {
        let nodes = tree("[Event \"\"] {a} 1. e4 ({b} 1. d4! {c} d5 (1... -- 2. c4)) (1. c4) e5 *");
        let parents: Vec<usize> = nodes.iter().map(|node| node.parent).collect();
        assert_eq!(parents, [0, 0, 1, 0, 3, 3, 5, 0]);
        assert_eq!(
            [&nodes[0].comments, &nodes[3].preface, &nodes[3].comments],
            [&["a"], &["b"], &["c"]]
        );
        assert_eq!((&nodes[3].glyphs[..], nodes[5].played), (&[1][..], None));
    }

    #[test]
    fn what_is_no_line_stays_as_a_comment() {
        let nodes = tree("1. e4 (see below) (1. e5) ({only this}) *");
        assert_eq!(nodes[1].comments, ["(see below)", "(1. e5)", "({only this})"]);
        let nested = format!("1. e4 {}{} *", "(1. d4 ".repeat(5000), ")".repeat(5000));
        assert_eq!(tree(&nested).len(), 2 + MAX_NESTING);
    }
}
