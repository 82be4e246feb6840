//! Circlet as WebAssembly. The script `module` builds it, and js/bridge.js runs it.

pub mod bridge;
#[cfg(feature = "page")]
mod page;
