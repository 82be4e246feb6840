//! `circlet general`

use std::fs;

use crate::process::{Scratch, fails, has, succeeds};

#[test]
fn a_round_is_played_once_and_trains_a_model_that_plays() {
    let scratch = Scratch::new();
    let (round, model) = (scratch.path("round"), scratch.path("model"));
    let play = ["general", "play", &round, "--seed", "3", "--invent", "3", "--plies", "200"];
    let play = [&play[..], &["--nodes", "1", "--only-invented", "--threads", "1"]].concat();
    let first = succeeds(&play);
    has(&fs::read_to_string(scratch.path("round/variants.ini")).unwrap(), "[invented-3-2:");
    fs::remove_file(scratch.path("round/invented-3-1.data")).unwrap();
    assert_eq!(succeeds(&play), first);

    let train = ["general", "train", &round, "--epochs", "2", "--output", &model];
    has(&succeeds(&train), "epoch 2/2: training loss 0.");
    fails(&train, "exists already");
    let test = |game| {
        ["general", "test", &model, "--pairs", "2", "--nodes", "1", "--threads=1", "-v", game]
    };
    has(&succeeds(&test("gardner")), " in 4 games");
    fails(&test("stations"), "cannot play stations");
}

#[test]
fn a_round_for_a_family_has_only_its_games() {
    let scratch = Scratch::new();
    let round = scratch.path("round");
    let play = ["general", "play", &round, "--seed", "3", "--invent", "3", "--plies", "1"];
    succeeds(&[&play[..], &["--nodes", "1", "--family", "regional", "--threads", "1"]].concat());
    let is_played = |name| fs::exists(scratch.path(&format!("round/{name}.data"))).unwrap();
    let names = ["makruk", "xiangqi", "chess", "minishogi", "invented-3-1"];
    assert_eq!(names.map(is_played), [true, true, false, false, false]);
}

#[test]
fn what_is_no_round_or_no_model_is_refused() {
    let scratch = Scratch::new();
    let (notes, output) = (scratch.file("notes", "my notes"), scratch.path("model"));
    fails(&["general", "train", &scratch.path(""), "--output", &output], "no position to train on");
    fails(&["general", "train", &scratch.path("lost"), "--output", &output], "lost: ");
    fails(&["general", "test", &notes, "--variant", "chess"], "not a general model");
    succeeds(&[
        "datagen",
        "-v",
        "stations",
        "--games",
        "1",
        "--nodes",
        "1",
        "-o",
        &scratch.path("s.data"),
    ]);
    fails(&["general", "train", &scratch.path(""), "--output", &output], "other than Stations");
}
