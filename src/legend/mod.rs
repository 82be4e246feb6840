//! A variant explained to people: its pieces, their move diagrams, and its rules in words. The
//! board's page, the study report and `circlet variants` all show what is worked out here.

mod diagram;
mod drawing;
mod framing;
mod lines;
mod pieces;
mod raids;
mod routes;
mod sentences;
mod terms;
#[cfg(test)]
mod tests;
mod tradition;

pub use diagram::Diagram;
pub use drawing::{Canvas, Shape, key, overlay};
pub use pieces::{PieceLegend, Target};
pub use routes::{cells_within, distance};
#[cfg(feature = "cli")]
pub use sentences::list;
pub use sentences::{piece_sentence, rule_sentences};
pub use terms::Term;
#[cfg(feature = "page")]
pub use tradition::{Tradition, diagonal_lines, has_river, palace, side_name};
