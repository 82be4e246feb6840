use super::Model;
use crate::engine::{Catalog, Engine, Evaluation, Variant};
use crate::eval::nnue;

const HELD_OUT: &str = include_str!("../../../benches/held-out.ini");

fn variant(text: &str, name: &str) -> Variant {
    let mut catalog = Catalog::new();
    catalog.load(text).unwrap();
    catalog.variant(name).unwrap()
}

fn evaluate(variant: &Variant, fen: &str) -> i32 {
    let (mut engine, position) = (Engine::new(), variant.position(fen).unwrap());
    assert_eq!(engine.evaluation_for(&position), Evaluation::GeneralNetwork);
    engine.evaluate(&position)
}

#[test]
fn every_descriptor_of_every_game_is_a_modest_number() {
    let mut catalog = Catalog::new();
    let oddities = "[strip:nocastle]\nmaxFile = 1\nstartFen = k/n/r/1/1/R/N/K w - - 0 1\n\
                    [statues:nocastle]\nimmobile = n\ncustomPiece1 = q:mUcK\npieceValueMg = b:10000";
    catalog.load(oddities).unwrap();
    let of_files = ["strip", "statues", "sweet16", "glinski", "kyotoshogi", "janggi", "shouse"];
    for name in of_files.into_iter().chain(["clobber10", "fox-and-hounds", "lion", "spartan"]) {
        let description = catalog.variant(name).unwrap().game().description().unwrap();
        for input in &description.inputs {
            assert!(
                input.descriptors.iter().all(|it| it.abs() <= 5.0),
                "{name}: {:?}",
                input.descriptors
            );
            assert!(input.number < description.domain.inputs());
        }
    }
}

#[test]
fn letters_and_the_spelling_of_moves_make_no_difference() {
    let game = |letter: char, moves: &str| {
        let text = format!("[v:gardner]\ncustomPiece1 = {letter}:{moves}");
        let fen = format!("k4/pp3/5/P1{}2/1K3 w", letter.to_ascii_uppercase());
        evaluate(&variant(&text, "v"), &fen)
    };
    assert_eq!(game('a', "KN"), game('z', "NWF"));
    assert!(game('a', "KN") > game('a', "F") + 100);
}

#[test]
fn an_unseen_piece_is_worth_having_unless_the_rules_say_otherwise() {
    let lead = |name: &str, [with, without]: [&str; 2]| {
        let variant = variant(HELD_OUT, name);
        evaluate(&variant, with) - evaluate(&variant, without)
    };
    let fens = ["r3k3/pppp4/8/8/8/2N5/PPPP4/R3K3 w", "r3k3/pppp4/8/8/8/8/PPPP4/R3K3 w"];
    assert!(lead("crooked", fens) > 150);
    assert!(lead("alms", fens) < lead("crooked", fens) - 100);
    assert!(lead("pond", ["3k3/ppp4/7/7/7/4PPP/3K3[H] w", "3k3/ppp4/7/7/7/4PPP/3K3[h] w"]) > 150);
}

#[test]
fn it_is_the_default_only_where_it_is_the_better_evaluation() {
    use Evaluation::{EmbeddedNetwork, GeneralNetwork, Handcrafted};
    for (names, expected) in [
        ("shako glinski capahouse minishogi losers suicide 5check lion jesonmor", GeneralNetwork),
        ("xiangqi makruk sittuyin nocheckatomic", GeneralNetwork),
        ("amazons duck seirawan shouse janggi courier kinglet atomar clobber misere", Handcrafted),
        ("euchess stations sloppyslippers antichess extinction", EmbeddedNetwork),
    ] {
        for name in names.split(' ') {
            let start = Variant::built_in(name).unwrap().start();
            assert_eq!(Engine::new().evaluation_for(&start), expected, "{name}");
        }
    }
}

#[test]
fn a_game_gets_the_model_of_its_family() {
    let bytes = |name: &str| nnue::linked(name).unwrap();
    for (name, file) in [
        ("minishogi", "drops.model"),
        ("capahouse", "drops.model"),
        ("xiangqi", "regional.model"),
        ("sittuyin", "regional.model"),
        ("pocketknight", "general.model"),
        ("shako", "general.model"),
    ] {
        let variant = Variant::built_in(name).unwrap();
        let expected = variant.network_from(&Model::from_bytes(&bytes(file)).unwrap());
        assert!(variant.general_network(&nnue::linked) == expected, "{name}");
    }
}

#[test]
fn no_model_plays_a_mixture_of_families_that_none_has_learnt() {
    let text = "[house:xiangqi]\npieceDrops = true\ncapturesToHand = true";
    let start = variant(text, "house").start();
    assert_eq!(Engine::new().evaluation_for(&start), Evaluation::Handcrafted);
}

#[test]
fn the_model_round_trips_and_damage_is_named() {
    let bytes = nnue::linked("general.model").unwrap();
    assert!(Model::from_bytes(&bytes).unwrap().to_bytes() == *bytes);
    let refusal = |bytes: &[u8]| Model::from_bytes(bytes).err().unwrap().to_string();
    assert!(refusal(&bytes[..bytes.len() - 1]).contains("checksum"));
    assert!(refusal(&nnue::linked("atomic.network").unwrap()).contains("not a general model"));
}
