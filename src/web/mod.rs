//! The board in the browser. The server keeps no games: each request carries its own, so tabs
//! cannot disturb each other. The rules exist only here; the page asks for everything.

mod answers;
mod assets;
mod connection;
mod engines;
mod guard;
mod narration;
mod records;
mod requests;
mod routes;
mod rulebook;
mod sentences;
mod shelves;
mod thinking;
mod views;
mod wording;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::thread;
use std::time::Duration;

use circlet_core::engine::{Catalog, Endgames};
use circlet_core::search::STACK_BYTES;

use requests::Site;

/// The wait after a connection could not be taken, as when too many are open.
const RESPITE: Duration = Duration::from_millis(100);

/// Listens on loopback only. Port 0 takes any free one.
pub fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves until the process ends, with a thread to each request.
pub fn serve(
    listener: TcpListener,
    catalog: Catalog,
    endgames: Option<Endgames>,
) -> io::Result<()> {
    let site = &Site::new(catalog, endgames, listener.local_addr()?.port());
    thread::scope(|scope| {
        for socket in listener.incoming() {
            let started = socket.and_then(|socket| {
                let attend = move || {
                    if let Err(error) = routes::attend(site, socket) {
                        log::debug!("a request ended early: {error}");
                    }
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, attend)
            });
            if let Err(error) = started {
                log::warn!("cannot take a request: {error}");
                thread::sleep(RESPITE);
            }
        }
    });
    Ok(())
}
