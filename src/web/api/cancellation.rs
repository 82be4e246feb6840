//! Telling a running function that nobody waits for its answer any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::ApiError;
use crate::search::{Host, Interruption};

/// A flag that its clones share. A function that can take long checks it between steps.
#[derive(Clone, Default)]
pub struct Cancellation {
    is_cancelled: Arc<AtomicBool>,
    host: Option<Arc<dyn Host>>,
}

impl Cancellation {
    /// For a program that has no other thread to cancel from.
    pub fn by_host(host: Arc<dyn Host>) -> Self {
        Self { host: Some(host), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the call is cancelled.
    pub fn check(&self) -> Result<(), ApiError> {
        if self.host.as_ref().and_then(|host| host.interruption()) == Some(Interruption::Stop) {
            self.cancel();
        }
        if self.is_cancelled.load(Ordering::Relaxed) { Err(ApiError::Cancelled) } else { Ok(()) }
    }
}
