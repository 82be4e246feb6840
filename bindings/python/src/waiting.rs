//! Waiting for other threads without the GIL, and without going deaf to Ctrl-C.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;

/// How long a signal may go unnoticed.
const SIGNAL_DELAY: Duration = Duration::from_millis(20);

/// A panic has reached Python as an exception already, and need not spoil every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next message, or `None` once there can be no more. Fails if a signal's handler raises.
pub fn receive<T: Send>(py: Python<'_>, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        match py.detach(|| lock(messages).recv_timeout(SIGNAL_DELAY)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}
