//! The board in the browser. Nothing here keeps games: each request carries its own, so tabs cannot
//! disturb each other. The rules exist only here, and the page asks for everything.
//!
//! The page in `assets/` calls the typed functions of `api`. `server` carries those calls over
//! HTTP, and `hosted` takes them from a Web Worker.

mod api;
pub mod hosted;
#[cfg(feature = "web")]
mod server;

#[cfg(feature = "web")]
pub use server::{bind, serve};
