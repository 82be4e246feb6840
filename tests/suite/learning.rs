//! `circlet learn`, and who finds what it has learnt.

use std::fs;
use std::path::PathBuf;

use crate::process::{CIRCLET, Dialogue, Scratch, command_with_data, fails, finish, has, succeeds};

const RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1/tiny.ini");
const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1/tiny.network");
const TINY: [&str; 4] = ["--variant", "tiny", "--variant-file", RULES];

fn learn<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["learn", "--minutes", "0.005"], &TINY[..], more].concat()
}

/// Where a game's network belongs in this data folder. `learn` is stopped as soon as it has made
/// the folder of games beside that place.
pub fn place_of_network(scratch: &Scratch, game: &[&str]) -> PathBuf {
    let mut learning = Dialogue::with(command_with_data(&scratch.path("")).arg("learn").args(game));
    loop {
        let entries = fs::read_dir(scratch.path("circlet/networks")).into_iter().flatten();
        if let Some(games) = entries.map(|it| it.unwrap().path()).find(|path| path.is_dir()) {
            return games.with_extension("");
        }
        assert!(learning.child.try_wait().unwrap().is_none(), "learn has ended");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[test]
fn a_second_run_carries_on_even_from_half_a_file() {
    let scratch = Scratch::new();
    let (output, games) = (scratch.path("net"), scratch.path("net.games/1.data"));
    let first = succeeds(&learn(&["--output", &output]));
    has(&first, "round 1: ");
    has(&first, " against the general network: ");
    assert_eq!(fs::exists(&output).unwrap(), first.contains("the network is "), "{first}");
    let (before, _) = first.split_once(" games against ").unwrap();
    assert!(before.rsplit(' ').next().unwrap().parse::<u32>().unwrap() >= 120, "{first}");

    let bytes = fs::read(&games).unwrap();
    fs::write(&games, &bytes[..bytes.len() - 3]).unwrap();
    let second = succeeds(&learn(&["--output", &output]));
    has(&second, "carrying on after round ");
    assert!(!second.contains("round 1: ") && !second.contains("not learning"), "{second}");
}

#[test]
fn an_output_that_is_not_this_games_network_is_left_alone() {
    let scratch = Scratch::new();
    let notes = scratch.file("notes", "my notes");
    fails(&learn(&["--output", &notes]), "not a Circlet network");
    assert_eq!(fs::read(&notes).unwrap(), b"my notes");
    let other = scratch.file("other", fs::read(NETWORK).unwrap());
    fails(&["learn", "--variant", "chess", "--output", &other], "does not fit this game");
    fails(&["learn", "--variant", "chess,euchess", "--output", &scratch.path("both")], "board");
    fails(&["learn", "--variant", "chess,fischerandom"], "needs --output");
    fails(&["learn", "--variant", "chess", "--minutes", "nan"], "above 0");
}

#[test]
fn a_learnt_network_is_found_and_announced() {
    let scratch = Scratch::new();
    let circlet = || command_with_data(&scratch.path(""));
    let said = |arguments: &[&str]| {
        let (success, text) = finish(circlet().args(arguments));
        assert!(success, "{text}");
        text
    };
    let network = place_of_network(&scratch, &TINY);
    fs::copy(NETWORK, &network).unwrap();
    let notice = format!("using the learnt network {}", network.display());

    let analyse = [&["analyse", "--depth", "1"], &TINY[..]].concat();
    has(&said(&analyse), &notice);
    has(&said(&analyse), "Evaluation: learnt network");
    has(&said(&[&analyse[..], &["--eval-file", NETWORK]].concat()), "Evaluation: network file");

    let mut engine = Dialogue::with(circlet().args(TINY));
    has(&engine.send("uci\ngo depth 1").until("bestmove"), &format!("info string {notice}"));
    let mut engine = Dialogue::with(circlet().args(TINY));
    engine.send("uci\nsetoption name Use Learnt Networks value false").until("uciok");
    assert!(!engine.send("go depth 1").until("bestmove").contains("learnt"));
    let mut engine = Dialogue::with(circlet().args(TINY));
    has(&engine.send("xboard\nnew\nvariant tiny\nsd 1\ngo").until("move"), &format!("# {notice}"));

    let (command, rules) = (format!("cmd={CIRCLET}"), format!("option.VariantPath={RULES}"));
    let engines = ["-engine", "-engine", "-each", &command, "proto=uci", "depth=1", &rules];
    let played =
        said(&[&["match", "-variant", "tiny", "--variant-file", RULES], &engines[..]].concat());
    assert_eq!(played.matches(&notice).count(), 1, "{played}");

    fs::write(&network, "spoilt").unwrap();
    has(&said(&analyse), " is not used: ");
    has(&said(&analyse), "Evaluation: general network");
}

#[test]
fn bench_never_looks_for_a_learnt_network() {
    let scratch = Scratch::new();
    let said = |arguments: &[&str]| finish(command_with_data(&scratch.path("")).args(arguments)).1;
    fs::write(place_of_network(&scratch, &["--variant", "stations"]), "spoilt").unwrap();
    has(&said(&["analyse", "--variant", "stations", "--depth", "1"]), " is not used: ");
    let bench = said(&["bench", "--depth", "1"]);
    assert!(bench.contains("stations") && !bench.contains(" is not used: "), "{bench}");
}
