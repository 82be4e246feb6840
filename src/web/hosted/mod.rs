//! The page's functions for a program without a server or threads, such as a WebAssembly module.

mod engines;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::api::{self, ApiError, Call, Cancellation, Listing, Occasion, Service};
use crate::engine::Catalog;
use crate::search::Host;
use engines::OneEngine;

/// All of a request but its body.
#[derive(Clone, Debug, Default, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// What follows `/api/` in the route of docs/api.md, such as `pgn/read`.
    pub path: String,
    /// The text of a variant file, whose games the request may then use.
    pub definition: Option<String>,
    /// The variant of a PGN's games that do not say theirs.
    pub assumed: Option<String>,
    /// The variant to try for such a game if it cannot be read otherwise.
    pub fallback: Option<String>,
    /// The date for a PGN that has none, such as `1998.12.31`.
    pub today: String,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("there is no route {0:?}")]
    NoRoute(String),
    #[error("the request cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error(transparent)]
    Api(#[from] ApiError),
}

/// Why a request gets no answer, in one sentence for the user.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(Cause);

/// Answers the page's requests on the calling thread, as `circlet serve` does over HTTP.
pub struct Backend {
    service: Arc<Service>,
    host: Arc<dyn Host>,
}

fn json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer has only text for keys")
}

impl Backend {
    /// One for every game.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self::with_catalog(Catalog::new(), host)
    }

    /// One with less than half the code. It plays Stations, and the games that only mate wins on
    /// rectangles up to 12x10. A request that needs any other game calls `missing`.
    pub fn small(host: Arc<dyn Host>, missing: fn() -> !) -> Self {
        Self::with_catalog(Catalog::with_common_rulesets(missing), host)
    }

    fn with_catalog(catalog: Catalog, host: Arc<dyn Host>) -> Self {
        Self { service: Arc::new(Service::new(catalog, OneEngine::new(host.clone()), None)), host }
    }

    /// Gives `send` the answer, or each update of a search as soon as it is known. The host's
    /// [`Stop`](crate::Interruption::Stop) cancels the request.
    pub fn answer(
        &self,
        request: &Request,
        body: &[u8],
        send: &mut dyn FnMut(&str),
    ) -> Result<(), Refusal> {
        self.route(request, body, send).map_err(Refusal)
    }

    fn call(&self, request: &Request) -> Result<Call, ApiError> {
        let key =
            request.definition.as_deref().map(|text| self.service.key_for(text)).transpose()?;
        let seed = self.host.now().as_micros() as u64;
        let occasion = Occasion { today: request.today.clone(), seed };
        let cancellation = Cancellation::by_host(self.host.clone());
        Call::new(self.service.clone(), key.as_deref(), cancellation, occasion)
    }

    fn route(
        &self,
        request: &Request,
        body: &[u8],
        send: &mut dyn FnMut(&str),
    ) -> Result<(), Cause> {
        use serde_json::from_slice as read;
        let call = &self.call(request)?;
        let (assumed, fallback) = (request.assumed.as_deref(), request.fallback.as_deref());
        let updates = &mut |update| send(&json(update));
        let answer = match request.path.as_str() {
            "variants" => json(api::variants(call, Listing::Flat)),
            "variants?grouped" => json(api::variants(call, Listing::Grouped)),
            "armies" => json(api::armies(call)),
            "define" => json(api::define(call, body)?),
            "variant" => json(api::rulebook(call, read(body)?)?),
            "diagram" => json(api::diagram(call, read(body)?)?),
            "shuffle" => json(api::shuffle(call, read(body)?)?),
            "fen" => json(api::read_fen(call, read(body)?)?),
            "view" => json(api::view(call, read(body)?)?),
            "move" => json(api::read_move(call, read(body)?)?),
            "search" => return Ok(api::search(call, read(body)?, updates)?),
            "evaluations" => return Ok(api::evaluations(call, read(body)?, updates)?),
            "review" => return Ok(api::review(call, read(body)?, updates)?),
            "fit" => json(api::fit(call, body)?),
            "pgn/read" => json(api::read_pgn(call, body, assumed, fallback)?),
            "pgn/tree" => json(api::unfold_pgn(call, body)?),
            "pgn/write" => api::write_pgn(call, read(body)?)?,
            other => return Err(Cause::NoRoute(other.into())),
        };
        send(&answer);
        Ok(())
    }
}
