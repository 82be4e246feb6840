//! The board in the browser. The server keeps no games: each request carries its own, so tabs
//! cannot disturb each other. The rules exist only here; the page asks for everything.

mod assets;
mod guard;
mod records;
mod requests;
mod rulebook;
mod thinking;
mod views;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::engine::Catalog;
use crate::search::STACK_BYTES;
use requests::Site;

/// The largest request, and the largest PGN file, in bytes.
const MOST_REQUEST_BYTES: usize = 256 << 10;
const MOST_PGN_BYTES: usize = 16 << 20;

/// Listens on loopback only. Port 0 takes any free one.
pub fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, catalog: Catalog) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let router = Router::new()
        .route("/api/variants", get(views::variants))
        .route("/api/variant", post(rulebook::describe))
        .route("/api/view", post(views::view))
        .route("/api/move", post(views::read_move))
        .route("/api/search", post(thinking::search))
        .route("/api/evaluations", post(thinking::evaluations))
        .route("/api/pgn/read", post(records::read).layer(DefaultBodyLimit::max(MOST_PGN_BYTES)))
        .route("/api/pgn/write", post(records::write))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Site::new(catalog)));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime
        .worker_threads(2)
        .max_blocking_threads(32)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
