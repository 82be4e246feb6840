//! The functions, called as a program without a server or engines would call them.

use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::engine::Catalog;

struct NoEngines;

impl Engines for NoEngines {
    fn borrow(
        &self,
        _: Option<String>,
        _: Option<usize>,
    ) -> Result<Box<dyn Searcher + '_>, ApiError> {
        Err(ApiError::Busy { limit: 0 })
    }
}

pub fn call() -> Call {
    let service = Arc::new(Service::new(Catalog::new(), NoEngines, None));
    Call::new(service, None, Cancellation::default(), Occasion::default()).unwrap()
}

pub fn request<T: serde::de::DeserializeOwned>(value: serde_json::Value) -> T {
    serde_json::from_value(value).unwrap()
}

#[test]
fn whatever_plays_through_a_game_stops_when_cancelled() {
    let call = call();
    let results = || {
        let game = json!({ "variant": "chess", "moves": ["e2e4"] });
        let tree = json!({ "game": { "variant": "chess" }, "nodes": [{}, { "text": "e2e4" }] });
        [
            view(&call, request(json!({ "game": game }))).map(drop),
            fit(&call, b"1. e4 *").map(drop),
            read_pgn(&call, b"1. e4 *", None, None).map(drop),
            unfold_pgn(&call, b"1. e4 *").map(drop),
            write_pgn(&call, request(tree)).map(drop),
        ]
    };
    assert!(results().iter().all(Result::is_ok));
    call.cancellation.cancel();
    assert!(results().iter().all(|result| matches!(result, Err(ApiError::Cancelled))));
}

#[test]
fn a_paste_fits_the_variants_in_which_it_is_legal() {
    let call = call();
    let fits = |text: &str| fit(&call, text.as_bytes()).unwrap();
    assert_eq!(fits("1. e4 d5 2. exd5 Qxd5 3. @e4 *")[0], "crazyhouse");
    assert_eq!(fits(&call.variants.variant("stations").unwrap().start().fen()), ["stations"]);
    assert_eq!(fits("[Variant \"Three-check\"]\n\n1. e4 *"), ["3check"]);
    assert!(fits("[Variant \"atomic\"]\n\n1. e5 *").is_empty());
}

#[test]
fn a_result_tag_overrules_only_an_ending_that_leaves_moves() {
    let call = call();
    let written = |moves: &str, tags| {
        let game = json!({ "variant": "chess", "moves": moves.split(' ').collect::<Vec<_>>() });
        let text = write_pgn(&call, request(json!({ "game": game, "tags": tags }))).unwrap();
        text.split_whitespace().last().unwrap().to_owned()
    };
    let repetition = ["g1f3 g8f6 f3g1 f6g8"; 2].join(" ");
    assert_eq!(written(&repetition, json!([])), "1/2-1/2");
    assert_eq!(written(&repetition, json!([["Result", "1-0"]])), "1-0");
    assert_eq!(written("f2f3 e7e5 g2g4 d8h4", json!([["Result", "1-0"]])), "0-1");
}

#[test]
fn a_file_of_too_many_games_is_refused() {
    let refusal = read_pgn(&call(), "e4 *\n".repeat(100_001).as_bytes(), None, None).err().unwrap();
    assert_eq!(refusal.to_string(), "a PGN file may have at most 100000 games");
}
