//! Runs the functions of the API on a bounded pool of threads, and cancels a function whose client
//! has left.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;

use super::engines::MAX_SEARCHES;
use super::refusal::Refusal;
use crate::records::pgn;
use crate::web::api::{ApiError, Call, Cancellation, Listener, Occasion, Service, Update};

/// Searches occupy at most half of them, so the board answers while every engine thinks.
pub const MAX_WORKERS: usize = 2 * MAX_SEARCHES;
/// The lines that a function may be ahead of its reader.
const MAX_UNSENT_LINES: usize = 64;
/// A shorter job cannot have used much memory.
const LONG_JOB: Duration = Duration::from_millis(50);

/// glibc keeps what a thread has freed for that thread, so each worker would otherwise stay as
/// large as the largest file that it has read.
fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no preconditions, and takes the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[derive(Clone)]
pub struct Workers {
    service: Arc<Service>,
    /// A request waits here and not in tokio's queue, from which it could not be withdrawn.
    idle: Arc<Semaphore>,
}

/// A function that is running. hyper drops this when the client leaves, which cancels it.
struct Job<T> {
    result: JoinHandle<Result<T, ApiError>>,
    cancellation: Cancellation,
}

impl<T> Job<T> {
    async fn finish(mut self) -> Result<T, Refusal> {
        Ok((&mut self.result).await.map_err(|_| Refusal::Panicked)??)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}

impl Workers {
    pub fn new(service: Service) -> Self {
        Self { service: Arc::new(service), idle: Arc::new(Semaphore::new(MAX_WORKERS)) }
    }

    #[cfg(test)]
    pub fn busy(&self) -> usize {
        MAX_WORKERS - self.idle.available_permits()
    }

    async fn start<T: Send + 'static>(
        &self,
        definition: Option<&str>,
        function: impl FnOnce(&Call) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Job<T>, Refusal> {
        let cancellation = Cancellation::default();
        let occasion = Occasion { today: pgn::today(), seed: rand::random() };
        let call = Call::new(self.service.clone(), definition, cancellation.clone(), occasion)?;
        let worker = self.idle.clone().acquire_owned().await.expect("it is never closed");
        let result = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            let started = Instant::now();
            let result = function(&call);
            if started.elapsed() >= LONG_JOB {
                release_freed_memory();
            }
            result
        });
        Ok(Job { result, cancellation })
    }

    /// Responds with what a function returns. The worker serialises it too, since it may be large.
    pub async fn respond<T: IntoResponse>(
        &self,
        definition: Option<&str>,
        function: impl FnOnce(&Call) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let respond = move |call: &Call| function(call).map(T::into_response);
        self.start(definition, respond).await?.finish().await
    }

    /// Responds with a function's updates, one JSON object to a line, each as soon as it is known.
    pub async fn stream(
        &self,
        definition: Option<&str>,
        function: impl FnOnce(&Call, Listener<'_>) -> Result<(), ApiError> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let (sender, mut lines) = mpsc::channel(MAX_UNSENT_LINES);
        let mut send = move |update: Update| {
            let line = serde_json::to_string(&update).expect("an update has no maps") + "\n";
            // This fails only if the client has left, and then the call is cancelled as well.
            let _ = sender.blocking_send(line);
        };
        let job = self.start(definition, move |call| function(call, &mut send)).await?;
        // The status waits for the first line, since until then the function may still refuse.
        let body = match lines.recv().await {
            None => job.finish().await.map(|()| Body::empty())?,
            Some(first) => {
                let rest = stream::poll_fn(move |context| {
                    let _lives_as_long_as_the_body = &job;
                    lines.poll_recv(context)
                });
                Body::from_stream(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>))
            }
        };
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
    }
}
