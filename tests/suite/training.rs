//! `circlet datagen`, `circlet train` and `circlet average`.

use std::fs;

use crate::FAIRIES;
use crate::process::{Dialogue, Scratch, fails, has, succeeds};

fn datagen<'a>(output: &'a str, games: &'a str) -> Vec<&'a str> {
    let fixed = [
        "datagen",
        "--variant",
        "gryphons",
        "--variant-file",
        FAIRIES,
        "--nodes",
        "50",
        "--threads",
        "1",
    ];
    [&fixed[..], &["--output", output, "--games", games]].concat()
}

#[test]
fn an_interrupted_run_resumes_to_the_same_data() {
    let scratch = Scratch::new();
    let (whole, resumed) = (scratch.path("whole"), scratch.path("resumed"));
    has(&succeeds(&datagen(&whole, "6")), "holds 6 games");
    let bytes = fs::read(&whole).unwrap();
    for length in [5, bytes.len() / 2, bytes.len() - 1] {
        fs::write(&resumed, &bytes[..length]).unwrap();
        succeeds(&datagen(&resumed, "6"));
        assert!(fs::read(&resumed).unwrap() == bytes, "cut at {length}");
    }
    has(
        &succeeds(&[&datagen(&scratch.path("part"), "7")[..], &["--shard", "2/2"]].concat()),
        "holds 3 games",
    );
}

#[test]
fn a_tail_of_zeros_costs_only_the_games_that_it_covers() {
    let scratch = Scratch::new();
    let whole = scratch.path("whole");
    succeeds(&datagen(&whole, "6"));
    let bytes = fs::read(&whole).unwrap();
    for (kept, zeros) in [(bytes.len(), 4096), (bytes.len() - 40, 40), (bytes.len() / 2, 9000)] {
        let spoilt = scratch.file("spoilt", [&bytes[..kept], &vec![0; zeros]].concat());
        let network = scratch.path(&format!("{kept}.network"));
        let train = ["train", &spoilt, "--variant-file", FAIRIES, "--output", &network];
        let games = succeeds(&train).split(' ').next().unwrap().parse::<usize>().unwrap();
        assert!(games > 0 && (games == 6) == (kept == bytes.len()), "{games} games in {kept}");
        succeeds(&datagen(&spoilt, "6"));
        assert!(fs::read(&spoilt).unwrap() == bytes, "zeros from {kept}");
    }
}

#[test]
fn regional_games_and_those_with_placements_are_played_and_learnt_from() {
    let scratch = Scratch::new();
    for name in ["janggi", "cambodian", "shouse", "isolation7x7"] {
        let (data, network) = (scratch.path(name), scratch.path(&format!("{name}.network")));
        succeeds(&[
            "datagen",
            "--variant",
            name,
            "--games",
            "3",
            "--nodes",
            "10",
            "--output",
            &data,
        ]);
        has(&succeeds(&["train", &data, "--epochs", "1", "--output", &network]), "3 games");
        succeeds(&["analyse", "--variant", name, "--depth", "2", "--eval-file", &network]);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    succeeds(&datagen(&data, "3"));
    fails(&["datagen", "--variant", "chess", "--output", &data], "it holds other games");
    let mut bytes = fs::read(&data).unwrap();
    bytes[300] ^= 1;
    fails(&datagen(&scratch.file("data", &bytes), "4"), "damaged");
    assert_eq!(fs::read(&data).unwrap(), bytes);
    fails(&datagen(&scratch.file("notes", "my notes"), "1"), "not Circlet training data");
}

#[test]
fn two_commands_give_a_variant_a_network_that_has_learnt_something() {
    let scratch = Scratch::new();
    let (data, network, again) = (scratch.path("data"), scratch.path("net"), scratch.path("again"));
    succeeds(&datagen(&data, "150"));
    let train = |output| {
        [
            "train",
            &data,
            "--variant-file",
            FAIRIES,
            "--epochs",
            "60",
            "--threads",
            "1",
            "--output",
            output,
        ]
    };
    let text = succeeds(&train(&network));
    for kind in ["training loss ", "validation loss "] {
        let number = |rest: &str| rest.split([',', '\n']).next().unwrap().parse().unwrap();
        let losses: Vec<f64> = text.split(kind).skip(1).map(number).collect();
        assert!(losses.len() == 60 && losses[59] < losses[0] / 2.0, "{text}");
    }
    fails(&train(&network), "exists already");

    let mut killed = Dialogue::start(&train(&again));
    killed.until("epoch 2/");
    drop(killed);
    let other = scratch.path("other");
    succeeds(&datagen(&other, "3"));
    fails(
        &[&train(&again)[..2], &[&other], &train(&again)[2..], &["--resume"]].concat(),
        "other data",
    );
    assert!(!succeeds(&[&train(&again)[..], &["--resume"]].concat()).contains("epoch 1/"));
    assert!(fs::read(&again).unwrap() == fs::read(&network).unwrap());

    let mut engine = Dialogue::start(&["--variant-file", FAIRIES]);
    let warning =
        engine.send(format!("setoption name EvalFile value {network}\nisready")).until("readyok");
    has(&warning, "it is for 'gryphons', not chess");
    engine.send("setoption name UCI_Variant value gryphons");
    let ahead = engine
        .send("position fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/RNMGKMNR w - -\ngo depth 1")
        .until("bestmove");
    let score: i32 =
        ahead.split("score cp ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(score > 300 && !ahead.contains("info string"), "{ahead}");
}

#[test]
fn a_network_can_be_widened_without_forgetting_but_not_narrowed() {
    let scratch = Scratch::new();
    let (data, narrow, wide) = (scratch.path("data"), scratch.path("narrow"), scratch.path("wide"));
    succeeds(&datagen(&data, "60"));
    let train = ["train", &data, "--variant-file", FAIRIES, "--output"];
    let losses = |flags: &[&str]| -> Vec<f64> {
        let text = succeeds(&[&train[..], flags].concat());
        let number = |rest: &str| rest.split(',').next().unwrap().parse().unwrap();
        text.split("training loss ").skip(1).map(number).collect()
    };
    let first = losses(&[&narrow, "--epochs", "100"]);
    let second = losses(&[&wide, "--start-from", &narrow, "--hidden", "128", "--epochs", "1"]);
    assert!(second[0] < first[0] / 2.0, "{second:?} after {first:?}");
    let narrowed = [&scratch.path("narrowed"), "--start-from", &wide, "--hidden", "64"];
    fails(&[&train[..], &narrowed].concat(), "less than the 128 of --start-from");
}

#[test]
fn networks_of_one_shape_are_averaged_into_a_new_file() {
    let scratch = Scratch::new();
    let [data, first, second, wide, mean, same, refused] =
        ["data", "first", "second", "wide", "mean", "same", "refused"].map(|it| scratch.path(it));
    succeeds(&datagen(&data, "6"));
    let train = ["train", &data, "--variant-file", FAIRIES, "--output"];
    succeeds(&[&train[..], &[&first]].concat());
    succeeds(&[&train[..], &[&second, "--start-from", &first]].concat());
    succeeds(&[&train[..], &[&wide, "--hidden", "128"]].concat());

    succeeds(&["average", &first, &second, "--output", &mean]);
    let analyse = ["analyse", "--variant", "gryphons", "--variant-file", FAIRIES, "--depth", "1"];
    succeeds(&[&analyse[..], &["--eval-file", &mean]].concat());
    succeeds(&["average", &first, &first, &first, "--output", &same]);
    fails(&["average", &first, &second, "--output", &first], "exists already");
    let bytes = |path: &str| fs::read(path).unwrap();
    assert!(bytes(&same) == bytes(&first));
    assert!(bytes(&mean) != bytes(&first) && bytes(&mean) != bytes(&second));

    let average = |other| ["average", &first, other, "--output", &refused];
    fails(&average(&wide), &format!("cannot average {wide}: it has 128 hidden units, not 64"));
    fails(&average(&data), &format!("cannot average {data}: the network is refused"));
    assert!(!fs::exists(&refused).unwrap());
}

#[test]
fn whole_surprises_add_the_positions_from_which_a_mate_was_seen() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    succeeds(&["datagen", "-v", "kingofthehill", "--nodes", "200", "--games", "20", "-o", &data]);
    let [usual, limited, whole] = [&[][..], &["--surprises", "limited"], &["--surprises", "whole"]]
        .map(|flags| {
            let output = scratch.path(&format!("network{}", flags.concat()));
            let text =
                succeeds(&[&["train", &data, "--epochs", "1", "-o", &output], flags].concat());
            text.split(' ').nth(2).unwrap().parse::<usize>().unwrap()
        });
    assert!(usual == limited && limited < whole, "{usual}, {limited} and {whole} positions");
}

/// Version 1 of the data format, as written by the first release.
#[test]
fn stored_data_stays_readable() {
    let scratch = Scratch::new();
    let text = succeeds(&[
        "train",
        "tests/data/version-1.data",
        "--epochs",
        "1",
        "--output",
        &scratch.path("net"),
    ]);
    has(&text, "2 games: ");
}

#[test]
fn stored_data_can_be_added_to() {
    let (scratch, folder) = (Scratch::new(), "tests/data/version-1");
    let stored = fs::read(format!("{}/{folder}/tiny.data", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (data, rules) = (scratch.file("data", &stored), format!("{folder}/tiny.ini"));
    let games = |games| {
        let more = ["--output", &data, "--seed", "77", "--nodes", "20", "--games", games];
        let text =
            succeeds(&[&["datagen", "-v", "tiny", "--variant-file", &rules], &more[..]].concat());
        text.split(" holds ").nth(1).unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(games("0") + 2, games("2"));
    // Only the version has changed.
    assert!(fs::read(&data).unwrap()[12..].starts_with(&stored[12..]));
}

/// Version 1 of both formats. The first release wrote the checkpoint on its way to the network.
#[test]
fn a_stored_network_and_checkpoint_stay_usable() {
    let stored =
        |name: &str| format!("{}/tests/data/version-1/tiny.{name}", env!("CARGO_MANIFEST_DIR"));
    let (scratch, rules, data) = (Scratch::new(), stored("ini"), stored("data"));
    let resumed = scratch.path("net");
    fs::copy(stored("network.checkpoint"), scratch.path("net.checkpoint")).unwrap();
    let train = ["train", &data, "--variant-file", &rules, "--epochs", "40", "--threads", "1"];
    let text = succeeds(&[&train[..], &["--resume", "--output", &resumed]].concat());
    assert!(!text.contains("epoch 1/") && text.contains("epoch 40/"), "{text}");

    let mut catalog = circlet::Catalog::new();
    catalog.load_file(rules.as_ref()).unwrap();
    let position = catalog.variant("tiny").unwrap().position("w2k/4/3W/KW2 b").unwrap();
    // The first release scored the position before this one +0.20 at depth 1.
    let [released, resumed] = [stored("network"), resumed].map(|network| {
        let mut engine = circlet::Engine::new();
        engine.set_network_file(Some(network.as_ref())).unwrap();
        engine.evaluate(&position)
    });
    assert_eq!(released, -20);
    // The remaining epochs see the same positions in another order.
    assert!(resumed.abs_diff(released) <= 5, "{resumed}");
}
