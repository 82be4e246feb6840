//! One network for every game, computed from how its pieces move and what its rules ask.
//!
//! A `Survey` finds what each piece reaches from each square. A `Description` turns that and the
//! rules into numbers that mean the same in any game. The `Model` makes an ordinary network's
//! weights from those, so the search evaluates as it does with any other network.

mod description;
mod descriptors;
mod family;
mod file;
mod grid;
mod model;
mod survey;
#[cfg(test)]
mod tests;

pub use description::Description;
pub use family::{Family, can_see, suits};
pub use model::{Mixture, Model, Part, Term, rows};
pub use survey::{Reach, Survey};
