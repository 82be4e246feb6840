//! The positions that games start from: a FEN that someone has entered, or a shuffled first rank.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::call::Call;
use super::error::ApiError;
use crate::engine::{Catalog, Variant};
use crate::game::Outline;
use crate::records::openings;
use crate::rules::Definition;

#[derive(Deserialize)]
pub struct ShuffleRequest {
    variant: String,
}

/// The FEN of a random start, if the variant shuffles its pieces.
pub fn shuffle(call: &Call, request: ShuffleRequest) -> Result<Option<String>, ApiError> {
    let variant = call.variants.variant(&request.variant)?;
    let mut random = ChaCha8Rng::seed_from_u64(call.occasion.seed);
    Ok(variant.has_random_start().then(|| openings::random_start(&variant, &mut random).fen()))
}

#[derive(Deserialize)]
pub struct FenRequest {
    variant: String,
    fen: String,
}

#[derive(Serialize)]
pub struct FenView {
    /// As Circlet writes it.
    fen: String,
    /// The rights that it claimed and cannot have.
    notes: Vec<String>,
}

/// A bad FEN that was meant for another board is refused for its fault there, and not for its size.
pub fn read_fen(call: &Call, request: FenRequest) -> Result<FenView, ApiError> {
    let (variant, mut notes) = (call.variants.variant(&request.variant)?, Vec::new());
    let error = match variant.position_with_notes(&request.fen, &mut notes) {
        Ok(position) => return Ok(FenView { fen: position.fen(), notes }),
        Err(error) => error,
    };
    let meant = call.variants.variant(likeliest(&call.variants.catalog, &variant, &request.fen))?;
    Err(match meant.position(&request.fen) {
        Err(error) if meant.name() != variant.name() => {
            ApiError::FenOfOther { variant: meant.name().into(), error }
        }
        _ => error.into(),
    })
}

/// The game whose board and pieces a FEN has, as far as they can be made out. `chosen` wins a tie.
fn likeliest<'a>(catalog: &'a Catalog, chosen: &'a Variant, fen: &str) -> &'a str {
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let outline = Outline::of(fen);
    if placement.starts_with("****") && placement.ends_with("****") {
        let is_chosen = chosen.is_hexagonal();
        return if is_chosen { chosen.name() } else { catalog.guess("9x9+0_elven", Some(fen)) };
    }
    let mut widths: Vec<usize> = outline.widths().collect();
    widths.sort_unstable();
    let (files, ranks) = (widths[widths.len() / 2], widths.len());
    let likeness = |rules: &&Definition| {
        let is_piece = |letter: char| rules.kinds().any(|it| it.1.letter == letter);
        let letters = ('A'..='Z').filter(|&letter| !is_piece(letter));
        let strangers = letters.filter(|&it| placement.contains([it, it.to_ascii_lowercase()]));
        let size = (
            rules.geometry.files().count() == files,
            usize::from(rules.geometry.size.ranks) == ranks,
        );
        Reverse((size, outline.hands.is_none() || rules.has_hands(), Reverse(strangers.count())))
    };
    let best = chosen.definition().into_iter().chain(catalog.definitions()).min_by_key(likeness);
    let is_near = |rules: &&Definition| ranks > 1 && rules.geometry.files().count() == files;
    best.filter(is_near).map_or(chosen.name(), |rules| &rules.name)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::web::api::tests::{call, request};

    #[test]
    fn a_bad_fen_is_refused_for_its_fault_on_the_board_that_it_was_meant_for() {
        for (variant, fen, fault) in [
            (
                "euchess",
                "4k3/8/8/8/8/8/8/3KK3 w",
                "read as chess, impossible position: White has 2",
            ),
            ("stations", "4k3/8/8/8/8/8/4K3 w", "has 7 ranks, but the board has 8"),
            ("chess", "4k3/8/8/8/8/8/8/4K3[Q] x", "read as crazyhouse, bad FEN: the side to move"),
            ("chess", "****5/***6/**7/*8/9/8*/7**/6***/4S**** w", "read as stations"),
        ] {
            let asked = request(json!({ "variant": variant, "fen": fen }));
            let error = read_fen(&call(), asked).err().unwrap().to_string();
            assert!(error.contains(fault), "{error}");
        }
        let asked = request(json!({ "variant": "3check", "fen": "4k3/8/8/8/8/8/8/3KK3 w" }));
        assert!(matches!(read_fen(&call(), asked), Err(ApiError::Fen(_))));
    }
}
