//! The exports behind the npm package.

mod board;
mod rules;
mod uci;
