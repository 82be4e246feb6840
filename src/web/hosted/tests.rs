//! The backend, under a host whose clock advances by a millisecond whenever a search listens to it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};

use super::*;
use crate::search::Interruption;

struct Ticking {
    milliseconds: AtomicU64,
    stops_at: u64,
}

impl Host for Ticking {
    fn now(&self) -> Duration {
        Duration::from_millis(self.milliseconds.load(Relaxed))
    }

    fn interruption(&self) -> Option<Interruption> {
        (self.milliseconds.fetch_add(1, Relaxed) >= self.stops_at).then_some(Interruption::Stop)
    }

    fn file(&self, _: &str) -> Option<Vec<u8>> {
        None
    }
}

fn host(stops_at: u64) -> Arc<Ticking> {
    Arc::new(Ticking { milliseconds: 0.into(), stops_at })
}

fn route(path: &str) -> Request {
    Request { path: path.into(), today: "1998.12.31".into(), ..Request::default() }
}

fn ask(backend: &Backend, request: &Request, body: Value) -> Result<Vec<String>, String> {
    let mut sent = Vec::new();
    let result =
        backend.answer(request, body.to_string().as_bytes(), &mut |it| sent.push(it.into()));
    result.map(|()| sent).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_search_keeps_the_time_of_its_host_and_stops_when_told() {
    let search = |host: &Arc<Ticking>, milliseconds: u64| {
        let body = json!({ "game": { "variant": "chess" }, "milliseconds": milliseconds });
        ask(&Backend::new(host.clone()), &route("search"), body)
    };
    let (patient, impatient) = (host(u64::MAX), host(20));
    assert!(search(&patient, 50).unwrap().last().unwrap().starts_with(r#"{"kind":"best""#));
    assert!((40..=50).contains(&patient.now().as_millis()));
    assert_eq!(search(&impatient, 600_000).unwrap_err(), "the request was cancelled");
    assert!(impatient.now().as_millis() < 30);
}

#[test]
fn a_request_brings_its_own_definition_and_date() {
    let backend = Backend::new(host(u64::MAX));
    let game = json!({ "game": { "variant": "mine", "moves": ["d1c3"] } });
    let definition = Some("[mine:chess]\ncustomPiece1 = q:QN".into());
    let pgn = ask(&backend, &Request { definition, ..route("pgn/write") }, game.clone()).unwrap();
    assert!(pgn[0].contains("[Date \"1998.12.31\"]") && pgn[0].contains("1. Qc3"), "{pgn:?}");
    assert!(ask(&backend, &route("view"), game).unwrap_err().starts_with("unknown variant"));
    assert!(ask(&backend, &route("view"), json!({})).unwrap_err().contains("missing field `game`"));
    assert_eq!(ask(&backend, &route("x"), json!({})).unwrap_err(), "there is no route \"x\"");
}

#[test]
#[should_panic = "missing at last"]
fn the_small_backend_has_the_main_games_and_says_when_it_lacks_another() {
    let view = |variant: &str, missing| {
        let body = json!({ "game": { "variant": variant } });
        ask(&Backend::small(host(u64::MAX), missing), &route("view"), body).unwrap();
    };
    for variant in ["euchess", "sloppyslippers", "stations", "chess", "capablanca"] {
        view(variant, || panic!("missing too soon"));
    }
    view("crazyhouse", || panic!("missing at last"));
}
