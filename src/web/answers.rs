//! What a request is answered with, and why one is refused.

use circlet_core::engine::{MoveError, SettingError, VariantError};
use circlet_core::game::FenError;
use circlet_core::io::text::ReadError;
use circlet_core::records::pgn::{Flaw, ReplayError};
use serde::Serialize;
use serde_json::error::Category;
use ureq_proto::http::{Method, Response, StatusCode, header};
use ureq_proto::server::Reply;
use ureq_proto::server::state::ProvideResponse;

use super::connection::{Body, Connection, ConnectionError};
use super::guard;

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// Writes a body bit by bit.
type Writer<'a> = Box<dyn FnOnce(&mut Body<'_>) -> Result<(), ConnectionError> + 'a>;

pub enum Answer<'a> {
    /// With its media type.
    Whole(&'static str, Vec<u8>),
    /// One JSON object a line, each sent as soon as it is known.
    Lines(Writer<'a>),
}

impl Answer<'_> {
    pub fn json(value: &impl Serialize) -> Self {
        Self::Whole("application/json", to_json(value))
    }
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every map has strings for keys")
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("Circlet answers only its own page, on this machine.")]
    Foreign,
    #[error("There is no such page.")]
    NoSuchPage,
    #[error("this takes a {0} request")]
    Method(Method),
    #[error("the request is too large")]
    TooLarge,
    #[error("the request must have `Content-Type: application/json`")]
    NotJson,
    #[error("the request cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the definition is no longer known; send it again")]
    Forgotten,
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Record(#[from] Flaw),
    #[error("a game may have at most {most} plies")]
    TooLong { most: usize },
    #[error("this is not PGN: it holds no game")]
    NoGame,
    #[error("{most} searches are running already; close a tab or switch its analysis off")]
    Busy { most: usize },
    #[error("the request could not be completed")]
    Failed,
}

impl Refusal {
    fn status(&self) -> StatusCode {
        match self {
            Self::Foreign => StatusCode::FORBIDDEN,
            Self::NoSuchPage => StatusCode::NOT_FOUND,
            Self::Method(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::Forgotten => StatusCode::GONE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::Json(error) if error.classify() == Category::Data => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::Busy { .. } => StatusCode::TOO_MANY_REQUESTS,
            Self::Failed => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        }
    }
}

pub fn send(
    connection: &mut Connection,
    reply: Reply<ProvideResponse>,
    answer: Result<Answer<'_>, Refusal>,
) -> Result<(), ConnectionError> {
    let mut head = Response::builder();
    for (name, value) in guard::HEADERS {
        head = head.header(name, value);
    }
    if let Err(refusal) = &answer {
        head = head.status(refusal.status());
    }
    if let Err(Refusal::Method(allowed)) = &answer {
        head = head.header(header::ALLOW, allowed.as_str());
    }
    let answer =
        answer.unwrap_or_else(|refusal| Answer::Whole(PLAIN_TEXT, refusal.to_string().into()));
    let head = match &answer {
        Answer::Whole(media_type, bytes) => head
            .header(header::CONTENT_TYPE, *media_type)
            .header(header::CONTENT_LENGTH, bytes.len()),
        Answer::Lines(_) => head
            .header(header::CONTENT_TYPE, "application/x-ndjson")
            .header(header::TRANSFER_ENCODING, "chunked"),
    };
    let head = head.body(()).expect("the headers are well formed");
    match (connection.respond(reply, head)?, answer) {
        (None, _) => Ok(()),
        (Some(mut body), Answer::Whole(_, bytes)) => body.send(&bytes),
        (Some(mut body), Answer::Lines(write)) => write(&mut body).and_then(|()| body.send(&[])),
    }
}
