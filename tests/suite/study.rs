//! `circlet study`, on games whose answers are known.

use std::fs;

use serde_json::{Value, json};

use crate::process::{Scratch, fails, has, succeeds};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/studies.ini");

fn arguments<'a>(journal: &'a str, flags: &'a str) -> Vec<&'a str> {
    let start = ["study", "--variant-file", GAMES, "--nodes", "50", "--journal", journal];
    start.into_iter().chain(flags.split(' ')).collect()
}

fn timed(journal: &str, flags: &str) -> Value {
    let text = succeeds(&arguments(journal, &format!("{flags} --json")));
    serde_json::from_str(text.lines().next().unwrap()).unwrap()
}

/// The text without its line breaks, and the page.
fn text_and_page(flags: &str) -> [String; 2] {
    let scratch = Scratch::new();
    let (journal, html) = (scratch.path("journal"), scratch.path("page.html"));
    let text = succeeds(&[&arguments(&journal, flags)[..], &["--html", &html]].concat());
    let report = text[text.find("A study of").unwrap()..].split("warning:").next().unwrap();
    [Vec::from_iter(report.split_whitespace()).join(" "), fs::read_to_string(&html).unwrap()]
}

/// The JSON, but for the times.
fn findings(journal: &str, flags: &str) -> Value {
    let mut value = timed(journal, flags);
    assert!(value["seconds"].take().as_f64().unwrap() > 0.0);
    for time in ["/minutes_for_pairs", "/advice/minutes", "/advice/more_minutes"] {
        value.pointer_mut(time).map(Value::take);
    }
    value
}

fn fresh(flags: &str) -> Value {
    findings(&Scratch::new().path("journal"), flags)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn the_best_openings_differ_in_more_than_their_walls() {
    let found = fresh("-v isolation7x7 --games 3");
    let moves =
        found["openings"].as_array().unwrap().iter().map(|it| &it["move"].as_str().unwrap()[..4]);
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    assert_eq!(moves, ["d1c1", "d1c2", "d1d2", "d1e1", "d1e2"]);
}

#[test]
fn pieces_get_their_values_and_their_mates() {
    let found = fresh("-v tiny --games 600");
    let values = &found["piece_values"];
    assert_eq!(values["P"], 1.0);
    assert!(number(&values["G"]) > 2.0 * number(&values["D"]).max(1.0), "{values}");
    let [dwarf, giant] = [1, 2].map(|index| &found["pieces"][index]);
    assert!(number(&giant["value"]["low"]) > number(&dwarf["value"]["high"]), "{found}");
    assert_eq!([&dwarf["mate"]["forced"], &giant["mate"]["forced"]], [false, true]);
    assert_eq!(found["pieces"][0]["mate"], Value::Null);

    let games = number(&found["first_player"]["games"]);
    let ended = found["endings"].as_array().unwrap().iter().map(|it| number(&it["games"]));
    assert_eq!(ended.sum::<f64>(), games);
    assert_eq!(number(&found["games"]) + number(&found["repeats"]), 600.0);
    assert!((100.0..=200.0).contains(&games), "{games}");
}

/// Each case of a pair, with whether it forces mate.
fn verdicts(found: &Value, material: &str) -> Value {
    let pair = found["pairs"].as_array().unwrap().iter().find(|it| it["material"] == material);
    let cases = pair.and_then(|it| it["cases"].as_array()).unwrap_or_else(|| panic!("{found}"));
    cases.iter().map(|case| json!([case["when"], case["mate"]["forced"]])).collect()
}

#[test]
fn the_minor_pieces_mate_in_the_pairs_that_players_know() {
    let scratch = Scratch::new();
    let (journal, flags) = (scratch.path("journal"), "-v minors --games 300");
    let found = findings(&journal, flags);
    assert_eq!(found["pairs"].as_array().unwrap().len(), 3, "the rook needs no partner");
    assert_eq!(verdicts(&found, "KBNvK"), json!([[null, true]]));
    assert_eq!(verdicts(&found, "KNNvK"), json!([[null, false]]));
    let bishops = json!([["on unlike colours", true], ["on the same colour", false]]);
    assert_eq!(verdicts(&found, "KBBvK"), bishops);
    let pair = |index: usize, case: usize| &found["pairs"][index]["cases"][case]["mate"];
    assert_eq!(pair(1, 0)["longest"], 23, "{found}");
    assert_eq!(pair(2, 1)["won"], 0.0, "{found}");

    let before = fs::read(&journal).unwrap();
    assert_eq!(findings(&journal, flags), found);
    assert!(fs::read(&journal).unwrap() == before, "no table is built twice");
}

#[test]
fn a_bishop_needs_the_colour_of_the_corners() {
    let found = fresh("-v dark-corners --games 140");
    let cases = json!([["if B is on the colour of a1", true], ["otherwise", false]]);
    assert_eq!(verdicts(&found, "KBNvK"), cases);
}

#[test]
fn pairs_that_had_no_time_are_named_and_a_longer_study_gets_them() {
    for report in text_and_page("-v tiny --minutes 0.001") {
        has(&report, "There was no time for KDDvK. The same study with --minutes");
    }
    let scratch = Scratch::new();
    let journal = scratch.path("journal");
    let short = timed(&journal, "-v tiny --games 3");
    assert_eq!(short["pairs"][0]["unknown"], "out of time");
    assert!(number(&short["minutes_for_pairs"]) > 0.0);
    let long = timed(&journal, "-v tiny --games 100");
    assert_eq!(verdicts(&long, "KDDvK"), json!([[null, false]]));
    assert_eq!(long["minutes_for_pairs"], Value::Null);
}

#[test]
fn a_game_without_tables_says_which_rule_is_in_the_way() {
    for report in text_and_page("-v minishogi --games 1") {
        has(&report, "for pairs: there are no endgame tables for a game with drops.");
    }
}

#[test]
fn every_form_of_the_report_repeats_the_warnings() {
    let found = fresh("-v careless --games 1");
    let [warning] = &found["warnings"].as_array().unwrap()[..] else { panic!("{found}") };
    has(warning.as_str().unwrap(), "flagPiece");
    for report in text_and_page("-v careless --games 1") {
        has(&report, warning.as_str().unwrap());
    }
    assert_eq!(fresh("-v tiny --games 1")["warnings"], json!([]));
}

#[test]
fn following_the_advice_narrows_the_intervals() {
    for report in text_and_page("-v tiny --games 9") {
        has(&report, "too wide to mean much for White's score");
    }
    let scratch = Scratch::new();
    let run = |seed: u32, games: &Value| {
        let flags = format!("-v tiny --handcrafted --seed {seed} --games {games}");
        timed(&scratch.path(&format!("journal-{seed}")), &flags)["advice"].take()
    };
    // So few games may settle everything, or too little to say what would be enough.
    let mut advised = (1..40).map(|seed| (seed, run(seed, &json!(120))));
    let (seed, advice) = advised.find(|(_, advice)| advice["outlook"] == "enough").unwrap();
    assert!(number(&advice["minutes"]) >= number(&advice["more_minutes"]), "{advice}");
    assert_eq!(run(seed, &advice["games"]), Value::Null, "{advice}");
}

#[test]
fn the_first_player_is_whoever_moves_first() {
    let found = fresh("-v lopsided --games 90");
    assert_eq!(found["first_to_move"], "black");
    assert!(number(&found["first_player"]["score"]["high"]) < 0.3, "{found}");
}

#[test]
fn forced_wins_are_found() {
    let solved = fresh("-v solved --games 30");
    let win = &solved["forced_wins"][0];
    assert_eq!(
        [&win["after"], &win["winner"], &win["moves"]],
        [&json!([]), &json!("white"), &json!(2)]
    );
    assert_eq!(solved["openings"][0]["score"], json!({ "mate": 2 }));
    assert!(number(&solved["repeats"]) > 0.0);
    let rook = solved["pieces"].as_array().unwrap().iter().find(|it| it["letter"] == "R").unwrap();
    assert_eq!(rook["mate"]["longest"], 16);

    let trap = json!({ "after": ["g4"], "winner": "black", "moves": 1, "san": ["Qh4#"] });
    assert_eq!(fresh("-v trapped --games 1")["forced_wins"][0], trap);
}

#[test]
fn a_study_carries_on_from_a_torn_journal_to_the_same_findings() {
    let scratch = Scratch::new();
    let (journal, whole) = (scratch.path("journal"), fresh("-v tiny --games 40 --threads 1"));
    let part = findings(&journal, "-v tiny --games 20");
    let text = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, format!("\u{feff}{}", text[..text.len() - 30].replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(findings(&journal, "-v tiny --games 40"), whole);
    assert_eq!(findings(&journal, "-v tiny --games 20"), part);

    let before = fs::read(&journal).unwrap();
    has(&succeeds(&arguments(&journal, "-v tiny --games 40")), "Carrying on from the 40 games");
    fails(&arguments(&journal, "-v tiny --games 40 --seed 2"), "is the journal of 'tiny, seed 1");
    assert!(fs::read(&journal).unwrap() == before);
    assert_ne!(fresh("-v tiny --games 40 --seed 2")["length"], whole["length"]);
}

#[test]
fn time_that_is_spent_stays_spent() {
    let scratch = Scratch::new();
    let run = || findings(&scratch.path("journal"), "-v tiny --minutes 0.005");
    assert_eq!(run(), run());
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let [text, page] = text_and_page("-v tiny --games 9");
    has(&text, "<b>Giant</b> & 'Co' (G)");
    has(&text, "Evaluation: general network");
    has(&page, "How the &lt;b&gt;Giant&lt;/b&gt; &amp; 'Co' (G) moves");
    for foreign in ["<b>Giant", "<script", "http", "src=", "url(", "NaN"] {
        assert!(!page.contains(foreign), "{foreign}");
    }
}

#[test]
fn every_family_of_rules_can_be_studied() {
    for (name, unit) in [("stations", "A"), ("minishogi", "P"), ("antichess", "P")] {
        let found = fresh(&format!("-v {name} --games 3"));
        assert_eq!((&found["unit"], &found["games"]), (&json!(unit), &json!(3)));
        assert_eq!(found["no_tables"].is_null(), name == "stations");
    }
}

#[test]
fn bad_requests_are_refused_before_any_game() {
    let scratch = Scratch::new();
    let (journal, notes) = (scratch.path("journal"), scratch.file("notes", "my notes"));
    for (flags, cause) in [
        ("--minutes 0", "above 0"),
        ("--minutes NaN", "above 0"),
        ("--minutes 1 --games 5", "cannot be used with"),
        ("--army nuters", "unknown army 'nuters'"),
        ("--html no-such-folder/page.html", "cannot write no-such-folder"),
        ("--html tests/data/studies.ini", "it is also the input"),
    ] {
        fails(&arguments(&journal, flags), cause);
    }
    assert!(!fs::exists(&journal).unwrap());
    fails(&arguments(&notes, "--games 1"), "is not the journal of a study");
    assert_eq!(fs::read_to_string(&notes).unwrap(), "my notes");
}

#[test]
fn a_plainly_weak_army_is_reported_so() {
    let found = fresh("--army feeble --games 200");
    assert_eq!(found["variant"], "feeble-feeble");
    let opponents = found["army"]["opponents"].as_array().unwrap();
    let fide = opponents.iter().find(|it| it["name"] == "fide").unwrap();
    assert_eq!([&fide["as_white"]["games"], &fide["as_black"]["games"]], [10, 10]);
    assert_eq!((&fide["verdict"], opponents.len()), (&json!("weaker"), 5));
}
