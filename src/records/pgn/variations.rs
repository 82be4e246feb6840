//! A game with all its variations, for the library's users.

use std::fmt;

use super::reader::Cause;
use super::tree::{Node, unfold};
use super::{PgnError, RESULTS, Record, Tags, is_tag_name, write_tree};
use crate::engine::{MoveError, Position};

/// A game whose variations are played out, where a [`Record`] keeps them as text. It displays as PGN.
///
/// Its nodes are numbered from the root, which is 0. Each comes after its parent, and the first of a
/// parent's children continues the line.
///
/// ```
/// use circlet::{Catalog, pgn};
///
/// let catalog = Catalog::new();
/// let record = pgn::Reader::new(&b"1. e4 (1. d4) e5 *"[..], &catalog).next().expect("a game")?;
/// let mut tree = pgn::Tree::of(&record)?;
/// tree.add(1, "c7c5")?.comments.push("Sharper".into());
/// assert!(tree.to_string().contains("1. e4 (1. d4) 1... e5 (1... c5 {Sharper}) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    tags: Tags,
    nodes: Vec<Node>,
}

impl Tree {
    /// A game without tags or moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Tags::default(), nodes: vec![Node::new(0, None, start)] }
    }

    /// A record's tags and moves. Parentheses that hold no legal line become a comment.
    pub fn of(record: &Record) -> Result<Self, PgnError> {
        let nodes = unfold(record).map_err(|flaw| PgnError(Cause::Variations(flaw)))?;
        Ok(Self { tags: record.tags.clone(), nodes })
    }

    /// Every node, in the order of their numbers.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The node of the start position, which has the comments before the first move.
    pub fn root_mut(&mut self) -> &mut Node {
        &mut self.nodes[0]
    }

    /// Adds a last node, for a move in coordinates or the null move `--`.
    ///
    /// # Panics
    /// If no node has the number `parent`.
    pub fn add(&mut self, parent: usize, text: &str) -> Result<&mut Node, MoveError> {
        let node = Node::after(parent, &self.nodes[parent].position, text)?;
        Ok(self.nodes.push_mut(node))
    }

    /// Adds or replaces a tag. Any value is safe, but that of `Result` must be one of the four.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        if !is_tag_name(name) {
            return Err(PgnError(Cause::TagName(name.into())));
        }
        if name.eq_ignore_ascii_case("Result") && !RESULTS.contains(&value) {
            return Err(PgnError(Cause::Result(value.into())));
        }
        self.tags.set(name, value);
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&write_tree(self.tags.clone(), &self.nodes, None))
    }
}
