//! Playing games to their end: the adjudicator that all tools share, and self-play in this process.

mod adjudication;
mod pair;
mod selfplay;

pub use adjudication::{Adjudication, Adjudicator, Agreement, DrawRule, ResignRule, Ruling};
pub use pair::play_pair;
pub use selfplay::{EvalChoice, GameEnd, SelfPlay};
