//! The functions of the board's page, for its Web Workers.

use std::sync::LazyLock;

use circlet::page::{Backend, Request};

use crate::bridge;

static BACKEND: LazyLock<Backend> = LazyLock::new(|| {
    if cfg!(feature = "page-whole") {
        Backend::new(bridge::host())
    } else {
        // The page knows these words, and asks the other module.
        Backend::small(bridge::host_with(smaller), || {
            bridge::fail("this game needs the whole module")
        })
    }
});

/// Euchess is the first game, and its usual network would make that wait too long.
fn smaller(network: &str) -> &str {
    if network == "euchess.network" { "euchess-small.network" } else { network }
}

/// Takes a [`Request`] as JSON, and its body. It sends the answer or each update after a `+`, and a
/// refusal after a `-`.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    let request: Request = serde_json::from_slice(&bridge::argument(0)).expect("the page wrote it");
    let mut send = |text: &str| bridge::send(format!("+{text}").as_bytes());
    if let Err(refusal) = BACKEND.answer(&request, &bridge::argument(1), &mut send) {
        bridge::send(format!("-{refusal}").as_bytes());
    }
}
