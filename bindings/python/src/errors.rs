//! The library's errors as the exceptions of `circlet.errors`.

use circlet::pgn::PgnError;
use circlet::{FenError, MoveError, SettingError, VariantError, WriteError};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

pub mod exceptions {
    use pyo3::import_exception;

    import_exception!(circlet.errors, AmbiguousMoveError);
    import_exception!(circlet.errors, EngineError);
    import_exception!(circlet.errors, FenError);
    import_exception!(circlet.errors, IllegalMoveError);
    import_exception!(circlet.errors, InvalidMoveError);
    import_exception!(circlet.errors, PgnError);
    import_exception!(circlet.errors, PyffishError);
    import_exception!(circlet.errors, VariantError);
}

/// An error that has an exception of its own.
pub trait Raisable {
    fn exception(&self) -> PyErr;
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Raisable> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| error.exception())
    }
}

impl Raisable for MoveError {
    fn exception(&self) -> PyErr {
        match self {
            Self::Unreadable(_) => exceptions::InvalidMoveError::new_err(self.to_string()),
            Self::Ambiguous(..) => exceptions::AmbiguousMoveError::new_err(self.to_string()),
            _ => exceptions::IllegalMoveError::new_err(self.to_string()),
        }
    }
}

impl Raisable for SettingError {
    fn exception(&self) -> PyErr {
        match self {
            Self::Resources(_) => PyMemoryError::new_err(self.to_string()),
            _ => exceptions::EngineError::new_err(self.to_string()),
        }
    }
}

impl Raisable for FenError {
    fn exception(&self) -> PyErr {
        exceptions::FenError::new_err(self.to_string())
    }
}

impl Raisable for PgnError {
    fn exception(&self) -> PyErr {
        exceptions::PgnError::new_err(self.to_string())
    }
}

impl Raisable for VariantError {
    fn exception(&self) -> PyErr {
        exceptions::VariantError::new_err(self.to_string())
    }
}

impl Raisable for WriteError {
    fn exception(&self) -> PyErr {
        exceptions::VariantError::new_err(self.to_string())
    }
}
