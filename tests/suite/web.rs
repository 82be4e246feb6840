//! The server's guards and limits. tests/browser drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use crate::learning::place_of_network;
use crate::process::{Dialogue, Scratch, circlet, command_with_data, fails, has};

const ENDLESS_SEARCH: &str = r#"{"game": {"variant": "euchess"}, "milliseconds": 600000}"#;

struct Server {
    _process: Dialogue,
    address: String,
}

impl Server {
    fn start() -> Self {
        Self::of(circlet())
    }

    fn of(mut command: Command) -> Self {
        let mut process = Dialogue::with(command.args(["serve", "--port", "0", "--no-open"]));
        let address = process.until("The board is at").split('/').nth(2).unwrap().to_owned();
        Self { _process: process, address }
    }

    /// The status, and the connection with the rest of the response.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = headers.replace("OURS", &self.address);
        let fixed = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // The server may answer before it has read a body that is too large.
        let _ = stream.write_all(
            format!("{request} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes(),
        );
        let (mut reader, mut status) = (BufReader::new(stream), String::new());
        reader.read_line(&mut status).unwrap();
        (status.split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn post(&self, path: &str, body: &str) -> (u16, String) {
        let ((status, mut reader), mut text) =
            (self.send(&format!("POST /api/{path}"), "Host: OURS", body), String::new());
        let _ = reader.read_to_string(&mut text);
        (status, text)
    }
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    for (headers, status) in [
        ("Host: OURS", 200),
        ("Host: OURS\r\nOrigin: http://OURS", 200),
        ("Host: foreign.example", 403),
        ("Host: OURS.foreign.example", 403),
        ("Host: OURS\r\nOrigin: http://foreign.example", 403),
        ("Host: OURS\r\nOrigin: http://127.0.0.1:1", 403),
        ("Host: OURS\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.send("GET /", headers, "").0, status, "{headers}");
    }
    assert_eq!(server.send("GET /../Cargo.toml", "Host: OURS", "").0, 404);
    fails(
        &["serve", "--no-open", "--port", server.address.split(':').nth(1).unwrap()],
        "already in use",
    );
}

#[test]
fn bad_and_oversized_requests_are_refused_with_their_cause() {
    let server = Server::start();
    let (status, text) = server.post("view", r#"{"game": {"variant": "euchess", "fen": "8/8 w"}}"#);
    assert_eq!(status, 400);
    has(&text, "has 2 ranks");
    assert_eq!(server.post("view", "{").0, 400);
    assert_eq!(server.post("view", &" ".repeat(270_000)).0, 413);
    has(&server.post("pgn/read", "1. e4 e4").1, "move 1 of Black: illegal move 'e4'");
}

#[test]
fn a_wrong_method_media_type_or_field_has_its_own_status() {
    let server = Server::start();
    assert_eq!(server.send("GET /api/view", "Host: OURS", "").0, 405);
    assert_eq!(server.send("HEAD /", "Host: OURS", "").0, 200);
    assert_eq!(
        server.send("POST /api/view", "Host: OURS\r\nContent-Type: text/plain", "{}").0,
        415
    );
    assert_eq!(server.post("view", "{}").0, 422);
}

#[test]
fn a_definition_is_known_only_to_requests_that_give_its_key() {
    let server = Server::start();
    let (_, answer) =
        server.post("define", "[mine:chess]\ncustomPiece1 = q:QN\n[bad:chess]\nkign = k");
    has(&answer, "line 4: kign: unknown key");
    let key = answer.split(r#""key":""#).nth(1).unwrap().split('"').next().unwrap();
    let status = |header: &str| {
        server.send("POST /api/variant", &format!("Host: OURS{header}"), r#"{"name": "mine"}"#).0
    };
    assert_eq!(status(&format!("\r\nCirclet-Definition: {key}")), 200);
    assert_eq!((status(""), status("\r\nCirclet-Definition: 0")), (400, 410));
}

#[test]
fn searches_are_capped_and_end_when_their_readers_go() {
    let server = Server::start();
    let search = || server.send("POST /api/search", "Host: OURS", ENDLESS_SEARCH);
    let running: Vec<_> = (0..8).map(|_| search()).collect();
    assert!(running.iter().all(|(status, _)| *status == 200));
    assert_eq!(search().0, 429);
    drop(running);
    let is_free = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        search().0 == 200
    };
    assert!((0..300).any(is_free));
}

#[test]
fn lines_tell_of_a_learnt_network() {
    let scratch = Scratch::new();
    let embedded = include_bytes!("../../core/src/eval/network/embedded/stations.network");
    std::fs::write(place_of_network(&scratch, &["--variant", "stations"]), embedded).unwrap();
    let server = Server::of(command_with_data(&scratch.path("")));
    let search = |variant: &str| {
        let request = format!(r#"{{"game": {{"variant": "{variant}"}}, "milliseconds": 200}}"#);
        server.post("search", &request).1
    };
    has(&search("stations"), r#""learnt":true"#);
    let other = search("euchess");
    assert!(other.contains("depth") && !other.contains("learnt"), "{other}");
}
