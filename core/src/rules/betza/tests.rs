use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::board::Size;

const EIGHT: Size = Size { files: 8, ranks: 8 };

type Via = Vec<(Offset, Need)>;

/// What decides play on 8x8: each destination, its mode, and the squares that matter on the way.
fn meaning(text: &str) -> BTreeSet<(Offset, bool, Via)> {
    let mut meaning = BTreeSet::new();
    for mut route in Betza::parse(text).unwrap().routes() {
        route.via.retain(|&(_, need)| need != Need::Nothing);
        for (allowed, captures) in [(route.modes.moves, false), (route.modes.captures, true)] {
            if allowed && route.to.right.abs() < 8 && route.to.forward.abs() < 8 {
                meaning.insert((route.to, captures, route.via.clone()));
            }
        }
    }
    meaning
}

fn targets(text: &str) -> Vec<(i32, i32)> {
    let routes = Betza::parse(text).unwrap().routes();
    let targets: BTreeSet<_> = routes.iter().map(|r| (r.to.right, r.to.forward)).collect();
    targets.into_iter().collect()
}

#[test]
fn directions_select_the_usual_leaps() {
    assert_eq!(targets("fN"), [(-1, 2), (1, 2)]);
    assert_eq!(targets("fsN"), [(-2, 1), (2, 1)]);
    assert_eq!(targets("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
    assert_eq!(targets("lbN"), [(-1, -2)]);
    assert_eq!(targets("hrN"), [(-2, 1), (-1, -2), (1, 2), (2, -1)]);
    assert_eq!(targets("fsW"), [(-1, 0), (0, 1), (1, 0)]);
    assert_eq!(targets("frF"), [(1, 1)]);
    assert_eq!(targets("bK"), [(-1, -1), (0, -1), (1, -1)]);
    assert_eq!(targets("fR3"), [(0, 1), (0, 2), (0, 3)]);
    assert_eq!(targets("fqR3"), [(0, 1), (0, 3), (0, 5)]);
}

#[test]
fn different_spellings_mean_the_same() {
    for (first, second) in [
        ("qRF", "WFafmpafWafmpafafmpafWafmpafafmpafafmpafW"),
        ("qBnD", "FnDafmpafFafmpafafmpafFafmpafafmpafafmpafF"),
        ("fhNqbBbD", "fhNbDbFbafmpafFbafmpafafmpafFbafmpafafmpafafmpafF"),
        ("[W?AA][F?DD]", "KafsmpafKafsmpafafmpafKafsmpafafmpafafmpafK"),
        ("[F?R]", "FyafsF"),
        ("[W?fsB]", "WyafsW"),
        ("nN", "afsW"),
        ("nN", "[W-F]"),
        ("nZ", "mafsmafW"),
        ("gQ", "gafQ"),
        ("pR", "pafR"),
        ("NN", "N0"),
        ("WW", "R"),
        ("FX", "(1,4)"),
        ("FFX", "F(4, 1)"),
        ("NYDY", "(3,4)(2,4)"),
        ("WXXDX", "(7,0)(0,5)"),
        ("DYDY", "(2,4)0"),
        ("fFX", "f(1,4)"),
        ("jR", "[mpW-R]"),
        ("jjB4", "[mpA-B2]"),
        ("jD", "pafW"),
        ("jN", "pafsW"),
        ("qN", "qNN"),
        ("zB2", "FasF"),
        ("zQ", "zRzB"),
        ("qW", "WasWararWalalW"),
    ] {
        assert_eq!(meaning(first), meaning(second), "{first} and {second}");
    }
}

#[test]
fn xboard_spelling_keeps_the_moves() {
    for text in [
        "qRF",
        "fhNqbBbD",
        "[W?AA][F?DD]",
        "m[F?R]cN",
        "f[W-B]",
        "[N?B]",
        "nZ",
        "nDD",
        "pR2",
        "mRcpR",
        "gQ",
        "fsRbK",
        "hlNfrF",
        "R4",
        "FyafsF",
        "F[F?R]",
        "NN",
        "lqQ",
        "jQ",
        "jjR3",
        "jNjH",
        "pjR",
        "zB",
        "qN3",
        "qK",
        "FX",
        "n(2,4)",
    ] {
        let spelled = Betza::parse(text).unwrap().for_xboard(EIGHT).unwrap();
        assert!(!spelled.contains(['q', '[']), "{spelled}");
        if spelled.len() <= MOST_CHARACTERS {
            assert_eq!(meaning(&spelled), meaning(text), "{text} became {spelled}");
        }
    }
    let oracle = Betza::parse("[W?AA][F?DD]").unwrap();
    assert_eq!(oracle.for_xboard(EIGHT).unwrap().matches("afsmpaf").count(), 6);
}

#[test]
fn legs_that_xboard_reads_otherwise_are_spelled_from_their_routes() {
    for (text, spelled) in [("pmafsW", "mpafsW"), ("amfW", "afmW"), ("acfsW", "afscW")] {
        assert_eq!(Betza::parse(text).unwrap().for_xboard(EIGHT).unwrap(), spelled);
    }
    for text in ["afN", "aN", "mfafsW"] {
        let spelled = Betza::parse(text).unwrap().for_xboard(EIGHT).unwrap();
        assert!(!spelled.contains(['N']) && !spelled.contains("mf"), "{text} became {spelled}");
    }
}

#[test]
fn xboard_gets_the_forms_that_it_has_with_its_order_of_modifiers() {
    for (text, spelled) in [
        ("jocR", "cojR"),
        ("oNN", "oN0"),
        ("jDD", "jD0"),
        ("niD", "inD"),
        ("efcW", "fceW"),
        ("onN", "oafsoW"),
        ("FX", "mpafmpafmpafsW"),
    ] {
        assert_eq!(Betza::parse(text).unwrap().for_xboard(EIGHT).unwrap(), spelled);
    }
}

#[test]
fn initial_moves_and_wrapping_tell_pieces_apart() {
    let parse = |text: &str| Betza::parse(text).unwrap();
    assert!(parse("WiD").moves_as(&parse("i(0,2)W")));
    assert!(!parse("WiD").moves_as(&parse("W")) && !parse("oR").moves_as(&parse("R")));
    assert!(parse("qNozB").is_symmetric() && !parse("WirD").is_symmetric());
    assert!(parse("oB").keeps_colour(8) && !parse("oB").keeps_colour(9));
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    for (text, cause) in [
        ("RX", "unknown Betza letter 'X'"),
        ("wR", "unknown Betza letter 'w'"),
        ("Rf", "no atom"),
        ("zafB", "the form with brackets"),
        ("jW", "allows no move"),
        ("jHH", "must jump"),
        ("jqR", "more than one"),
        ("oafsW", "its o on every leg"),
        ("RaiR", "one i"),
        ("(0,0)", "(1,4) or FX"),
        ("(1,4", "(1,4) or FX"),
        ("WXXXX", "1 to 11 squares"),
        ("pW", "hops"),
        ("caK", "captures on the way"),
        ("[F?R", "after each leg"),
        ("[]", "lacks a leg"),
        ("[W-sF]", "allows no move"),
        ("hN", "select nothing"),
        ("aaaaaaaaQ", "at most"),
        (&"N".repeat(501), "at most 500"),
    ] {
        let message = Betza::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_refused_or_spelled(text in r"([fbslrvhmcnpgqyajoziéÉ]{0,3}([WFKNRBQDOZXY\[\]?0-9-]|\([0-5],[0-9]\))){1,4}") {
        if let Some(spelled) = Betza::parse(&text).ok().and_then(|it| it.for_xboard(EIGHT)) {
            prop_assert!(spelled.chars().all(|letter| letter.is_ascii_alphanumeric()));
        }
    }
}
