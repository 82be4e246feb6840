//! The engine, for js/speaker.js.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use circlet::uci::{Interpreter, Reply, Work};
use serde_json::json;

use crate::bridge;

thread_local! {
    static ENGINE: RefCell<Interpreter> = RefCell::new(Interpreter::new(bridge::host(), read_file));
}

/// The prefix keeps a user's `chess.network` apart from the package's.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, "the engine was given no such file");
    bridge::host().file(&format!("user:{}", path.display())).ok_or_else(missing)
}

/// Takes a line of UCI, and sends each reply as a `Notice` of js/messages.js.
#[unsafe(no_mangle)]
extern "C" fn uci() {
    let line = bridge::argument(0);
    let relay = |reply| {
        let notice = match reply {
            Reply::Line(line) => json!({ "line": line }),
            Reply::Begins(Work::Finite) => json!({ "begins": "finite" }),
            Reply::Begins(Work::Pondering) => json!({ "begins": "pondering" }),
            Reply::Begins(Work::Endless) => json!({ "begins": "endless" }),
            Reply::Begins(Work::Perft) => json!({ "begins": "perft" }),
        };
        bridge::send(notice.to_string().as_bytes());
    };
    ENGINE.with_borrow_mut(|engine| engine.execute(&String::from_utf8_lossy(&line), relay));
}
