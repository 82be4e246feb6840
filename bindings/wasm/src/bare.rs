//! The library as a program without a host would use it, with no clock and with its networks
//! embedded. tests/wasm/run compares its node counts with the native program's.

use std::time::Duration;

use circlet::{Engine, Game, Limits, Variant};

use crate::bridge;

/// The arguments are a variant and a FEN, which is empty for the start. It sends the nodes.
fn count_nodes(limits: impl FnOnce(u32) -> Limits) {
    let [name, fen, limit] = [0, 1, 2].map(|it| String::from_utf8(bridge::argument(it)).unwrap());
    let variant = Variant::built_in(&name).unwrap();
    let position = if fen.is_empty() { variant.start() } else { variant.position(&fen).unwrap() };
    let nodes = Engine::new().search(&Game::new(position), limits(limit.parse().unwrap())).nodes;
    bridge::send(nodes.to_string().as_bytes());
}

/// The third argument is the depth.
#[unsafe(no_mangle)]
extern "C" fn nodes_to_depth() {
    count_nodes(Limits::depth);
}

/// The third argument is the milliseconds.
#[unsafe(no_mangle)]
extern "C" fn nodes_in_time() {
    count_nodes(|milliseconds| Limits::move_time(Duration::from_millis(milliseconds.into())));
}
