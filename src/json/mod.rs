//! Values that the JSON of several commands has in common. docs/scripting.md has the fields.

use circlet_core::search::Score;
use circlet_core::statistics::Estimate;
use serde_json::{Value, json};

pub fn score(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

/// An end that is infinite becomes `null`, as does a missing estimate.
pub fn interval(estimate: Option<Estimate>) -> Value {
    let ends = |Estimate { value, low, high }| json!({ "value": value, "low": low, "high": high });
    estimate.map(ends).into()
}
