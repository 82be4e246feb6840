//! The files of tests/data/version-2, which a release wrote, still open and carry on.

use std::fs;
use std::path::Path;

use crate::process::{CIRCLET, Scratch, circlet, finish, has, succeeds};
use crate::tournaments::{game_numbers, tags};

pub const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-2");
const RULES: &str = "tests/data/version-2/hill.ini";

fn copy_tree(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// A scratch folder with the contents of a stored one.
pub fn copy_of(folder: &str) -> Scratch {
    let scratch = Scratch::new();
    copy_tree(&Path::new(STORED).join(folder), scratch.path("").as_ref());
    scratch
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(format!("{STORED}/{name}")).unwrap()
}

#[test]
fn training_data_is_added_to() {
    let scratch = Scratch::new();
    let data = scratch.file("data", stored("hill.data"));
    let words = ["datagen", "-v", "hill", "--variant-file", RULES, "--nodes", "30", "-o", &data];
    has(&succeeds(&[&words[..], &["--games", "20"]].concat()), "holds 20 games, 570 positions");
    has(&succeeds(&[&words[..], &["--games", "22"]].concat()), "holds 22 games");
    assert!(fs::read(&data).unwrap().starts_with(&stored("hill.data")));
}

#[test]
fn a_checkpoint_is_resumed() {
    let scratch = Scratch::new();
    scratch.file("net.checkpoint", stored("hill.network.checkpoint"));
    let (data, output) = (format!("{STORED}/hill.data"), scratch.path("net"));
    let text = succeeds(&[
        "train",
        &data,
        "--variant-file",
        RULES,
        "--epochs",
        "30",
        "--resume",
        "-o",
        &output,
    ]);
    assert!(!text.contains("epoch 22/"), "{text}");
    has(&text, "epoch 23/30: training loss 0.00187");
}

#[test]
fn a_tournament_is_resumed_with_its_own_openings() {
    let scratch = Scratch::new();
    let whole = String::from_utf8(stored("tournament.pgn")).unwrap().replace("\r\n", "\n");
    let pgn = scratch.file("games.pgn", &whole[..whole.len() - 40]);
    let flags = "match -engine name=A -engine name=B -each cmd=circlet depth=1 -maxmoves 3 -games 2 \
                 -repeat -rounds 2 -openings plies=2 --resume -pgnout";
    let path = Path::new(CIRCLET).parent().unwrap();
    let (success, text) = finish(circlet().args(flags.split(' ')).arg(&pgn).env("PATH", path));
    assert!(success, "{text}");
    has(&text, "Resuming after 3 ");
    assert_eq!(game_numbers(&pgn), [1, 2, 3, 4]);
    assert_eq!(tags(&pgn, "TournamentId"), ["2-b273dc9c-1485035003-1bf49c81"; 4]);
    let last_opening =
        |text: &str| text.rsplit("\n1. ").next().unwrap().split(" 2. ").next().map(String::from);
    assert_eq!(last_opening(&fs::read_to_string(&pgn).unwrap()), last_opening(&whole));
}

#[test]
fn a_tablebase_is_probed() {
    let game = ["-v", "tiny", "--variant-file", "tests/data/studies.ini"];
    let (fen, tables) = ("5/5/2k2/5/KG3/5 w - - 0 1", format!("{STORED}/tables"));
    let text =
        succeeds(&[&["analyse", "-d", "1", "--fen", fen, "--tables", &tables], &game[..]].concat());
    has(&text, "#6");
}
