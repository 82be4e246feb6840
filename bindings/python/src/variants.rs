//! The games that this process knows by name.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use circlet::{Catalog, Colour, Loaded, Piece, VariantError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::OrRaise;
use crate::waiting::lock;

#[derive(Default)]
struct Known {
    catalog: Arc<Catalog>,
    /// Building a game's tables takes far longer than setting up a board.
    built: HashMap<String, circlet::Variant>,
}

static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);

pub fn catalog() -> Arc<Catalog> {
    lock(&KNOWN).catalog.clone()
}

/// The names of all games, the loaded ones included.
#[pyfunction]
pub fn variant_names() -> Vec<String> {
    catalog().names().into_iter().map(String::from).collect()
}

/// A section's name, why it was refused, and what its author should know.
type Verdict = (String, Vec<String>, Vec<String>);

#[pyfunction]
pub fn load_file(py: Python<'_>, path: PathBuf) -> PyResult<Vec<Verdict>> {
    py.detach(|| load(|catalog| catalog.load_file(&path))).or_raise()
}

#[pyfunction]
pub fn load_text(py: Python<'_>, text: &str) -> PyResult<Vec<Verdict>> {
    py.detach(|| load(|catalog| catalog.load(text))).or_raise()
}

/// A file that is refused altogether hides no game.
fn load(
    add: impl FnOnce(&mut Catalog) -> Result<Vec<Loaded>, VariantError>,
) -> Result<Vec<Verdict>, VariantError> {
    let mut known = lock(&KNOWN);
    let mut catalog = Catalog::clone(&known.catalog);
    let sections = add(&mut catalog)?;
    if sections.iter().any(|section| section.problems.is_empty()) {
        *known = Known { catalog: Arc::new(catalog), built: HashMap::new() };
    }
    Ok(sections.into_iter().map(|it| (it.name, it.problems, it.warnings)).collect())
}

/// The rules of a game, by a name such as `euchess` or `nutters-fide`.
#[pyclass(frozen, module = "circlet")]
pub struct Variant(pub circlet::Variant);

#[pymethods]
impl Variant {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        let mut known = lock(&KNOWN);
        if !known.built.contains_key(name) {
            let variant = known.catalog.variant(name).or_raise()?;
            known.built.insert(name.into(), variant);
        }
        Ok(Self(known.built[name].clone()))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn files(&self) -> u8 {
        self.0.files()
    }

    #[getter]
    fn ranks(&self) -> u8 {
        self.0.ranks()
    }

    #[getter]
    fn is_hexagonal(&self) -> bool {
        self.0.is_hexagonal()
    }

    /// The name of every square, rank by rank from a1.
    #[getter]
    fn squares(&self) -> Vec<String> {
        self.0.squares().map(|at| at.to_string()).collect()
    }

    #[getter]
    fn starting_fen(&self) -> String {
        self.0.start().fen()
    }

    /// What people call the piece with a symbol such as `m` or `+P`, if the game has it.
    fn piece_name(&self, symbol: &str) -> Option<&str> {
        let piece =
            Piece::new(Colour::White, symbol.strip_prefix('+').unwrap_or(symbol).parse().ok()?);
        self.0.piece_name(if symbol.starts_with('+') { piece.promoted() } else { piece })
    }

    /// The rules as a section of a variant file.
    fn to_section(&self) -> PyResult<String> {
        self.0.to_section().or_raise()
    }

    /// The rules as an Interactive Diagram.
    fn to_diagram(&self) -> PyResult<String> {
        self.0.to_diagram().or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.start() == other.0.start()
    }

    fn __hash__(&self) -> u64 {
        self.0.start().key()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.name().into(),))
    }

    fn __repr__(&self) -> String {
        format!("Variant('{}')", self.0.name())
    }
}
