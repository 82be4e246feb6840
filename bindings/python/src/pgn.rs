//! What `circlet.pgn` is made of. A game crosses over as a flat list of nodes, parents first.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use circlet::Catalog;
use circlet::pgn::{self, Node, Tree};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use self_cell::self_cell;

use crate::errors::OrRaise;
use crate::game::Game;
use crate::moves::Move;
use crate::variants::{Variant, catalog};
use crate::waiting::lock;

type Tags = Vec<(String, String)>;
/// The comments before a move, those after it, and its glyphs.
type Notes = (Vec<String>, Vec<String>, Vec<u8>);
/// A node's parent, its move and its notes. The root and a null move also have their position.
type ReadNode = (usize, Move, Notes, Option<Game>);

/// The bytes that a Python function returns, up to an empty piece.
struct Source {
    read: Py<PyAny>,
    piece: Cursor<Vec<u8>>,
    /// What the function has raised. The library would pass on only its words.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = Python::attach(|py| self.read.bind(py).call0()?.extract());
            self.piece = Cursor::new(piece.map_err(|error| {
                *lock(&self.raised) = Some(error);
                io::Error::other("reading has failed")
            })?);
        }
        self.piece.read(buffer)
    }
}

type Records<'a> = pgn::Reader<'a>;

self_cell!(
    struct OwnedRecords {
        owner: Arc<Catalog>,
        #[not_covariant]
        dependent: Records,
    }
);

#[pyclass(frozen, module = "circlet._circlet")]
pub struct Reader {
    records: Mutex<OwnedRecords>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(read: Py<PyAny>, assumed: Option<&Variant>) -> Self {
        let raised = Arc::<Mutex<_>>::default();
        let source = Source { read, piece: Cursor::default(), raised: raised.clone() };
        let records = OwnedRecords::new(catalog(), |catalog| {
            let reader = pgn::Reader::new(source, catalog);
            match assumed {
                Some(variant) => reader.assuming(&variant.0),
                None => reader,
            }
        });
        Self { records: Mutex::new(records), raised }
    }

    /// The next game, or `None` at the end. After a bad game, reading can go on.
    fn next(&self, py: Python<'_>) -> PyResult<Option<(Tags, Vec<ReadNode>)>> {
        let game = py.detach(|| {
            let record = lock(&self.records).with_dependent_mut(|_, records| records.next())?;
            Some(record.and_then(|record| {
                let tags = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
                let tree = Tree::of(&record)?;
                Ok((tags, tree.nodes().iter().map(|node| flattened(&tree, node)).collect()))
            }))
        });
        let raised = lock(&self.raised).take();
        raised.map_or_else(|| game.transpose().or_raise(), Err)
    }
}

fn flattened(tree: &Tree, node: &Node) -> ReadNode {
    let notes = (node.preface.clone(), node.comments.clone(), node.glyphs.clone());
    match node.played() {
        Some(played) => {
            (node.parent(), Move::of(tree.nodes()[node.parent()].position(), played), notes, None)
        }
        None => (
            node.parent(),
            Move::null(),
            notes,
            Some(Game(circlet::Game::new(node.position().clone()))),
        ),
    }
}

/// `nodes` lacks the root, and has each move in coordinates.
#[pyfunction]
pub fn write_pgn(
    start: &Game,
    tags: Tags,
    comments: Vec<String>,
    nodes: Vec<(usize, String, Notes)>,
) -> PyResult<String> {
    let mut tree = Tree::new(start.0.position().clone());
    tags.iter().try_for_each(|(name, value)| tree.set_tag(name, value)).or_raise()?;
    tree.root_mut().comments = comments;
    for (parent, text, notes) in nodes {
        if parent >= tree.nodes().len() {
            return Err(PyValueError::new_err("a node comes before its parent"));
        }
        let node = tree.add(parent, &text).or_raise()?;
        (node.preface, node.comments, node.glyphs) = notes;
    }
    Ok(tree.to_string())
}
