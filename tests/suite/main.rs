//! Tests through the public library and the real binary. One crate, so that they link once.

mod analysing;
mod any_board;
mod armies;
mod built_in;
mod castling;
mod command_line;
mod cutechess;
mod diagrams;
mod exports;
mod fairy_guis;
mod fairy_rules;
mod first_moves;
mod forecast;
mod general;
mod generators;
mod hexagons;
mod hosted_games;
mod hosted_legs;
mod interpreter;
mod large_boards;
mod launcher;
mod learning;
mod learnt_rules;
mod library;
mod limited_search;
mod lost_rules;
mod material;
mod mistakes;
mod naive;
mod naive_boards;
mod naive_families;
mod naive_games;
mod naive_mixes;
mod naive_paths;
mod naive_pieces;
mod naive_regional;
mod naive_special;
mod naive_steps;
mod naive_turns;
mod notations;
mod outputs;
mod perft;
mod placed_notation;
mod placing;
mod process;
mod ratings;
mod records;
mod refereeing;
mod regional;
mod regional_records;
mod round_trips;
mod scripting;
mod searching;
mod sections;
mod special_moves;
mod stand_in;
mod stored_files;
mod study;
mod tables;
mod tournament_files;
mod tournaments;
mod training;
mod tuning;
mod uci;
mod unrelated_keys;
mod variant_files;
mod web;
mod xboard;

use std::sync::LazyLock;

const FAIRIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fairies.ini");

const BETZA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/perft/betza/variants.ini");

fn variant(name: &str) -> circlet::Variant {
    static LOADED: LazyLock<circlet::Catalog> = LazyLock::new(|| {
        let mut catalog = circlet::Catalog::new();
        catalog.load_file(FAIRIES.as_ref()).unwrap();
        catalog.load_file(BETZA.as_ref()).unwrap();
        catalog.load(include_str!("../data/families.ini")).unwrap();
        catalog
    });
    circlet::Variant::built_in(name).or_else(|_| LOADED.variant(name)).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2001);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
