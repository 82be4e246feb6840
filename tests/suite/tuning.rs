//! `circlet tune` and the option `TuningFile`.

use std::fs;

use crate::process::{Dialogue, Scratch, fails, has, succeeds};

fn tune<'a>(file: &'a str, pairs: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["tune", "--variant", "gardner", "--nodes", "300", "--output", file, "--pairs", pairs], more]
        .concat()
}

fn value(file: &str, name: &str) -> f64 {
    let text = fs::read_to_string(file).unwrap();
    text.lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn a_run_changes_only_the_values_in_its_file_and_is_the_same_on_any_threads() {
    let scratch = Scratch::new();
    let start = "\u{feff}futility_base = 100\r\n\r\nReduction_Base=0 # low\r\n";
    let [one, two] = ["1", "2"].map(|threads| {
        let file = scratch.file(threads, start);
        has(&succeeds(&tune(&file, "20", &["--threads", threads])), "after 20 pairs");
        file
    });
    let text = fs::read_to_string(&one).unwrap();
    assert_eq!(text, fs::read_to_string(two).unwrap());
    assert_eq!(text.lines().count(), 3, "{text}");
    assert!(value(&one, "futility_base") != 100.0 || value(&one, "reduction_base") != 0.0);

    succeeds(&tune(&one, "20", &[]));
    assert_eq!(fs::read_to_string(&one).unwrap(), text);
    has(&succeeds(&tune(&one, "22", &[])), "after 22 pairs");
}

#[test]
fn a_new_file_lists_the_values_of_its_game() {
    let scratch = Scratch::new();
    let counts = ["chess", "stations"].map(|game| {
        let file = scratch.path(game);
        succeeds(&["tune", "--variant", game, "--output", &file, "--pairs", "0"]);
        value(&file, "late_move_base")
    });
    assert!(counts[0] < counts[1], "{counts:?}");
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("[mine:chess]\n", "line 1: it must be NAME = VALUE"),
        ("maxRank = 8\n", "has no parameter 'maxRank'"),
        ("# notes\n", "names no parameter"),
    ] {
        let file = scratch.file("other", text);
        fails(&tune(&file, "1", &[]), cause);
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}

#[test]
fn the_engine_searches_with_the_values_of_a_file_until_it_is_unset() {
    let scratch = Scratch::new();
    let (usual, bad) = (scratch.path("usual"), scratch.file("bad", "futility_base = 9999"));
    succeeds(&["tune", "--variant", "chess", "--output", &usual, "--pairs", "0"]);
    let timid = scratch.file("timid", "reduction_base = -500\nreduction_growth = 60");
    let mut engine = Dialogue::start(&[]);
    engine.send("uci").until("uciok");
    let mut search_with = |file: &str| {
        engine.send(format!("setoption name TuningFile value {file}\nucinewgame\ngo depth 7"));
        let said = engine.until("bestmove");
        let nodes = said.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap();
        (nodes.parse::<u64>().unwrap(), said)
    };
    let (default, changed) = (search_with("<empty>").0, search_with(&timid).0);
    assert_ne!(changed, default);
    let (kept, said) = search_with(&bad);
    has(&said, "line 1: futility_base must be a number from");
    assert_eq!(
        [kept, search_with("<empty>").0, search_with(&usual).0],
        [changed, default, default]
    );
}
