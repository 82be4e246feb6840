//! `--json`, and what else a script needs of the commands.

use serde_json::{Value, json};

use crate::process::{CIRCLET, Scratch, fails, has, succeeds};

/// Whether it succeeded, and its standard output, which must be one value.
fn ask(arguments: &[&str]) -> (bool, Value) {
    let output = crate::process::circlet().args(arguments).arg("--json").output().unwrap();
    (output.status.success(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn analyse_takes_and_gives_algebraic_notation() {
    let fools = ["analyse", "--moves", "1.f3 e7e5", "2.", "g4", "--depth", "3"];
    let (_, value) = ask(&fools);
    assert_eq!(
        (&value["best_move"], &value["evaluation"]),
        (&json!("d8h4"), &json!("embedded network"))
    );
    assert_eq!(value["lines"][0]["score"], json!({ "mate": 1 }));
    assert_eq!(value["lines"][0]["san"], json!(["Qh4#"]));
    has(&succeeds(&[&fools[..], &["--san"]].concat()), "Best move: Qh4#");
    let (_, over) = ask(&["analyse", "--moves", "f3 e5 g4 Qh4#"]);
    assert_eq!((&over["outcome"]["result"], &over["best_move"]), (&json!("0-1"), &Value::Null));
    has(&succeeds(&["analyse", "-v", "gardner", "-d", "1"]), "Evaluation: general network");
    has(&succeeds(&["analyse", "-v", "amazons", "-d", "1"]), "Evaluation: handcrafted");
    fails(&["analyse", "--moves", "e4 Ke7"], "at ply 2: illegal move 'Ke7'");
}

#[test]
fn perft_gives_counts_and_failures() {
    let (_, count) = ask(&["perft", "-d", "3", "--divide", "--stats"]);
    assert_eq!(
        [&count["nodes"], &count["divide"]["e2e4"], &count["stats"]["captures"]],
        [8902, 600, 34]
    );
    let scratch = Scratch::new();
    let suite = scratch.file("a.epd", "k7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 10\nnonsense\n");
    let (is_success, outcome) = ask(&["perft", "--suite", &suite]);
    assert!(!is_success);
    assert_eq!([&outcome["passed"], &outcome["failed"], &outcome["unread"]], [1, 1, 1]);
    assert_eq!(
        outcome["failures"][0]["count"],
        json!({ "depth": 2, "expected": 10, "counted": 9 })
    );
    let (_, agreement) = ask(&["perft", "-d", "2", "--against", CIRCLET]);
    assert_eq!(agreement, json!({ "depth": 2, "agreed": 1, "dispute": null }));
}

#[test]
fn solve_and_rate_give_their_tables() {
    let scratch = Scratch::new();
    let suite = scratch.file("a.epd", "k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id \"one\";\n");
    let (_, solved) = ask(&["solve", &suite, "--depth", "2"]);
    assert_eq!((&solved["solved"], &solved["positions"][0]["san"]), (&json!(1), &json!("Rh8#")));
    let game = |result| {
        format!("[White \"A \\\"1\\\"\"]\n[Black \"B\"]\n[Result \"{result}\"]\n\n{result}\n\n")
    };
    let games = scratch.file("a.pgn", ["1-0", "1-0", "1-0", "0-1", "*"].map(game).concat());
    let (_, rated) = ask(&["rate", &games, "--sprt", "elo0=0", "elo1=5"]);
    assert_eq!([&rated["games"], &rated["left_out"], &rated["players"][0]["wins"]], [4, 1, 3]);
    assert_eq!(rated["duel"]["first"], "A \"1\"");
    assert_eq!(rated["duel"]["elo"]["value"].as_f64().map(f64::round), Some(191.0));
    assert_eq!(rated["duel"]["sprt"]["accepted"], Value::Null);
}

#[test]
fn a_large_file_is_described_only_when_asked() {
    let scratch = Scratch::new();
    let refused: String =
        (0..9).map(|number| format!("[bad{number}:chess]\nwings = 2\n")).collect();
    let file = scratch.file("many.ini", refused + "[good:gardner]\n");
    let printed = succeeds(&["perft", "--variant-file", &file, "-v", "good", "-d", "1"]);
    has(&printed, "Nodes searched: 7");
    assert!(!printed.contains("wings") && !printed.contains("refused"), "{printed}");
    fails(&["perft", "--variant-file", &file, "-v", "bad3", "-d", "1"], "line 8: wings");

    let (is_success, checked) = ask(&["check", &file]);
    assert!(!is_success && checked["refused"] == 9 && checked["sections"][9]["loads"] == true);
    let (_, good) = ask(&["variants", "good", "--variant-file", &file]);
    assert_eq!((&good["files"], &good["pieces"][2]["betza"]), (&json!(5), &json!("N")));
    assert!(ask(&["variants"]).1.as_array().unwrap().iter().any(|game| game["name"] == "stations"));
}
