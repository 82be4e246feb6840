//! Circlet as WebAssembly. The script `module` builds it, and js/bridge.js runs it.

#[cfg(feature = "bare")]
mod bare;
pub mod bridge;
#[cfg(feature = "package")]
mod package;
#[cfg(feature = "page")]
mod page;
