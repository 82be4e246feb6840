//! The search and the rules that end games, through the library.

use std::sync::mpsc;

use circlet::{Colour, Ending, Engine, Event, Game, Limits, Outcome, Score};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{seeded, variant};

fn game(name: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(if fen.is_empty() {
        variant(name).start()
    } else {
        variant(name).position(fen).unwrap()
    });
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

fn ending(name: &str, fen: &str, moves: &str) -> Option<Ending> {
    game(name, fen, moves).outcome().map(|outcome| outcome.ending)
}

fn nodes(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

fn best(game: &Game, depth: u32) -> (String, Score) {
    let conclusion = Engine::new().search(game, Limits::depth(depth));
    (game.position().move_text(conclusion.best_move.unwrap()), conclusion.lines[0].score)
}

#[test]
fn a_bare_king_is_mated_within_fifty_moves() {
    for (name, fen) in [
        ("euchess", "10/10/10/10/4k5/10/10/10/10/KQ8 w"),
        ("euchess", "10/10/10/10/4k5/10/10/10/10/KR8 w"),
        ("euchess", "10/10/10/10/4k5/10/10/10/10/KM8 w"),
        ("sloppyslippers", "8/8/8/4k3/8/8/8/KV6 w"),
        ("chess", "8/8/8/4k3/8/8/8/KR6 w"),
    ] {
        let (mut game, mut engine) = (game(name, fen, ""), Engine::new());
        while game.outcome().is_none() {
            game.play(engine.search(&game, nodes(30_000)).best_move.unwrap()).unwrap();
        }
        assert_eq!(
            game.outcome(),
            Some(Outcome { winner: Some(Colour::White), ending: Ending::Checkmate }),
            "{fen}"
        );
    }
}

#[test]
fn mates_are_counted_in_moves() {
    assert_eq!(best(&game("chess", "k7/8/2K5/8/8/8/8/7R w", ""), 8).1, Score::Mate(2));
    assert_eq!(
        best(&game("chess", "k7/8/1K6/8/8/8/8/7R b", ""), 8),
        ("a8b8".into(), Score::Mate(-1))
    );
}

#[test]
fn a_smothered_mate_is_seen_beyond_the_horizon() {
    let start = game("chess", "4r2k/6pp/7N/8/2Q5/8/8/6K1 w", "");
    assert_eq!(best(&start, 1), ("c4g8".into(), Score::Mate(2)));
}

#[test]
fn in_a_rout_mate_is_sought_before_more_material() {
    for fen in [
        "2Qq1bnr/p1p1p1pp/B7/3p1p2/3P2k1/4P3/PPP2PPP/RNB1K2R w KQ",
        "Qn2k1nr/p1B1b1p1/b2P4/1p3p1p/8/2N2N2/PPP1PPPP/R3KB1R w KQ",
    ] {
        let score = Engine::new().search(&game("chess", fen, ""), nodes(30_000)).lines[0].score;
        assert!(matches!(score, Score::Mate(1..)), "{fen}: {score:?}");
    }
}

#[test]
fn a_rout_is_reported_at_its_whole_size() {
    for turn in ["w", "b"] {
        let start = game("chess", &format!("1nb1k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {turn}"), "");
        let (score, evaluation) = (best(&start, 2).1, Engine::new().evaluate(start.position()));
        let is_near = |found: i32| (found - evaluation).abs() < evaluation.abs() / 4;
        assert!(evaluation.abs() > 1500);
        assert!(matches!(score, Score::Centipawns(found) if is_near(found)), "{score:?}");
    }
}

#[test]
fn a_perpetual_check_saves_a_lost_game() {
    let start = game("chess", "6k1/6p1/8/7Q/8/1r6/q1r2PPP/6K1 w", "");
    assert_eq!(best(&start, 6), ("h5e8".into(), Score::Centipawns(0)));
}

#[test]
fn a_run_to_a_goal_is_seen_beyond_the_horizon() {
    let start = game("kingofthehill", "krb5/pppp4/8/8/8/8/3K3P/8 w", "");
    let conclusion = Engine::new().search(&start, Limits::depth(1));
    let (line, mut played) = (&conclusion.lines[0], start.clone());
    line.moves.iter().for_each(|&next| played.play(next).unwrap());
    assert_eq!(line.score, Score::Mate(2));
    assert_eq!(played.outcome().unwrap().winner, Some(Colour::White));
}

#[test]
fn a_chain_of_offers_is_seen_beyond_the_horizon() {
    for fen in [
        "8/8/2n3p1/8/8/8/PP2P3/RN4b1 w - - 0 1",
        "rnb1k3/1p1p3p/p7/8/P4p2/5P1P/1Br5/R5R1 w - - 0 1",
    ] {
        let score = best(&game("antichess", fen, ""), 7).1;
        assert!(matches!(score, Score::Mate(5..)), "{fen}: {score:?}");
    }
}

#[test]
fn a_long_run_of_compulsory_captures_does_not_explode_a_shallow_search() {
    for fen in [
        "1nb1k1nr/rpppqppp/8/4p3/8/5P2/1PPPP1PP/1NBQKBNR w",
        "rnb2bnr/ppp1pkpp/8/3q1p1Q/8/4P3/PPPP1PPP/R1B1KBNR w",
    ] {
        let nodes = Engine::new().search(&game("antichess", fen, ""), Limits::depth(1)).nodes;
        assert!(nodes < 5000, "{fen}: {nodes}");
    }
}

#[test]
fn the_move_rule_draws_unless_the_last_move_mates() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - - 99 80";
    assert_eq!(ending("chess", fen, "h1h8"), Some(Ending::Checkmate));
    assert_eq!(ending("chess", fen, "h1h7"), Some(Ending::MoveRule));
    assert_eq!(best(&game("chess", fen, ""), 5), ("h1h8".into(), Score::Mate(1)));
    assert_eq!(
        best(&game("chess", "k7/8/2K5/8/8/8/8/6R1 w - - 98 80", ""), 6).1,
        Score::Centipawns(0)
    );
}

#[test]
fn a_lost_side_takes_the_repetition_that_the_game_offers() {
    let (fen, shuffle) = ("7k/8/8/8/8/8/1Q6/1K6 b", "h8g8 b2c3 g8h7 c3b2 h7g8 b2c3 g8h7 c3b2");
    assert_eq!(best(&game("chess", fen, shuffle), 6), ("h7g8".into(), Score::Centipawns(0)));
    assert_eq!(ending("chess", fen, shuffle), None);
    assert_eq!(ending("chess", fen, &format!("{shuffle} h7g8")), Some(Ending::Repetition));
}

#[test]
fn material_is_insufficient_only_where_no_mate_can_exist() {
    for (name, fen, is_dead) in [
        ("chess", "k7/8/8/8/8/8/8/KN6 w", true),
        ("chess", "k1b5/8/8/8/8/8/8/KB6 w", true),
        ("chess", "kb6/8/8/8/8/8/8/KB6 w", false),
        ("chess", "k7/8/8/8/8/8/8/KNN5 w", false),
        ("chess", "k*6/8/8/8/8/8/8/KN6 w", false),
        ("euchess", "k9/10/10/10/10/10/10/10/10/KC8 w", false),
        ("rookies-fide", "k7/8/8/8/8/8/8/KM6 w", false),
        ("stations", "****4k/***6/**7/*8/9/8*/7**/6***/S4**** w", true),
        ("stations", "****4k/***6/**7/*8/9/8*/7**/6***/SA3**** w", false),
    ] {
        assert_eq!(ending(name, fen, ""), is_dead.then_some(Ending::InsufficientMaterial), "{fen}");
    }
}

#[test]
fn a_beginner_loses_to_full_strength() {
    let (mut game, mut engines) = (game("euchess", "", ""), [Engine::new(), Engine::new()]);
    engines[0].set_skill_level(0).unwrap();
    while game.outcome().is_none() {
        let conclusion = engines[game.moves().len() % 2].search(&game, nodes(5000));
        game.play(conclusion.best_move.unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Colour::Black));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_reported_line_is_legal_and_distinct(
        name in prop::sample::select(&["euchess", "sloppyslippers", "stations", "zoo", "grand"][..]),
        choices in prop::collection::vec(any::<Index>(), 0..90),
        threads in 1..3_usize,
        limit in 1..30_000_u64,
    ) {
        let mut game = game(name, "", "");
        for choice in choices {
            let legal = game.position().legal_moves();
            legal.get(choice.index(legal.len().max(1))).into_iter().for_each(|&it| game.play(it).unwrap());
        }
        let (mut engine, (sender, events)) = (Engine::new(), mpsc::channel());
        engine.set_threads(threads).unwrap();
        engine.set_multi_pv(3).unwrap();
        engine.start(&game, nodes(limit), move |event| sender.send(event).unwrap());
        for event in events {
            let moves = match event {
                Event::Line(line) => line.moves,
                Event::Finished(end) => {
                    let firsts: std::collections::HashSet<_> = end.lines.iter().map(|line| line.moves.first()).collect();
                    prop_assert_eq!(firsts.len(), end.lines.len());
                    prop_assert_eq!(end.best_move.is_none(), game.position().perft(1) == 0);
                    end.best_move.into_iter().chain(end.reply).collect()
                }
                _ => Vec::new(),
            };
            prop_assert!(moves.into_iter().try_fold(game.position().clone(), |position, it| position.play(it)).is_ok());
        }
    }
}

#[test]
fn a_crowded_board_does_not_explode_a_shallow_search() {
    let queens = |rank: &str, count| [rank].repeat(count).join("/");
    let wide = format!(
        "kqqqqqqqqq/{}/10/10/{}/QQQQQQQQQK w",
        queens("qqqqqqqqqq", 3),
        queens("QQQQQQQQQQ", 3)
    );
    for (name, fen) in [
        ("chess", "kqqqqqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w"),
        ("euchess", &wide),
    ] {
        let game = Game::new(variant(name).position(fen).unwrap());
        let mut limits = Limits::depth(1);
        limits.nodes = Some(200_000);
        let conclusion = Engine::new().search(&game, limits);
        assert!(conclusion.nodes < 200_000 && conclusion.lines[0].depth == 1, "{name}");
    }
}
