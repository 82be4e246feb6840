use std::sync::Arc;

use rand::RngExt;

use super::nnue::{BLOCK, Block, Network, embedded};
use super::*;
use crate::board::Bits128;
use crate::board::cpu::Cpu;
use crate::engine::{Catalog, Engine};
use crate::game::fixtures::{fairy, grid, placing, position, random_game};
use crate::game::stations::{self, Stations};
use crate::records::openings;

fn random_network<G: Evaluated>(game: &G) -> Arc<Network> {
    let domain = game.domain();
    let mut generator = openings::generator(1, 1);
    let mut rows = |count: usize, most: i16| {
        (0..2 * count)
            .map(|_| Block([0; BLOCK].map(|_| generator.random_range(-most..=most))))
            .collect()
    };
    let (inputs, biases, outputs) =
        (rows(domain.inputs() + 2 * game.motifs().count, 40), rows(1, 200), rows(2, 127));
    Arc::new(Network { domain, rules: [].into(), inputs, biases, outputs, output_bias: 77 })
}

/// Incremental sums on this processor must equal fresh ones on the portable path.
fn check_incremental<G: Evaluated>(game: &G, fen: &str) {
    let (network, weights) = (random_network(game), game.weights());
    let [fast, portable] =
        [Cpu::detect(), Cpu::PORTABLE].map(|cpu| Nnue::new(network.clone(), game, cpu).unwrap());
    for seed in 0..10 {
        let fresh = |now| Evaluator::new(game, &weights, Some(&portable), now).evaluate(now);
        let line = random_game(game, fen, seed);
        let mut following = Evaluator::new(game, &weights, Some(&fast), &line[0].0);
        for (now, played) in &line {
            assert_eq!(following.evaluate(now), fresh(now));
            following.push(now, *played, &game.play(now, *played));
        }
        for (now, _) in line.iter().rev() {
            following.pop();
            assert_eq!(following.evaluate(now), fresh(now));
        }
    }
}

#[test]
fn incremental_inference_is_exact() {
    let (euchess, _) = grid::<u128>("euchess", Cpu::detect());
    check_incremental(
        &euchess,
        "10/1r3k2r1/1p1p1p1p1p/10/P1P1P1P1P1/1p1p1p1p1p/10/P1P1P1P1P1/1R3K2R1/10 w KQkq -",
    );
    let (slippers, fen) = grid::<u64>("sloppyslippers", Cpu::detect());
    check_incremental(&slippers, &fen);
    check_incremental(&Stations { cpu: Cpu::detect() }, stations::START);
}

#[test]
fn incremental_inference_is_exact_with_fairy_rules() {
    for name in ["crazyhouse", "minishogi", "atomic", "3check", "odd-pawns"] {
        let (game, fen) = fairy::<Bits128>(name);
        check_incremental(&game, &fen);
    }
    let (game, fen) = fairy::<u64>("antichess");
    check_incremental(&game, &fen);
    let (game, fen) = placing::<u64>("seirawan");
    check_incremental(&game, &fen);
}

#[test]
fn a_network_sees_hands_and_checks() {
    for (name, fens) in [
        ("crazyhouse", ["4k3/p7/8/8/8/8/P7/4K3[NN] w", "4k3/p7/8/8/8/8/P7/4K3[N] w"]),
        ("3check", ["4k3/p7/8/8/8/8/P7/4K3 w - - 3+1", "4k3/p7/8/8/8/8/P7/4K3 w - - 3+2"]),
    ] {
        let (game, _) = fairy::<u64>(name);
        let weights = game.weights();
        let fitted = Nnue::new(random_network(&game), &game, Cpu::detect()).unwrap();
        let [first, second] = fens.map(|fen| {
            let position = position(&game, fen);
            Evaluator::new(&game, &weights, Some(&fitted), &position).evaluate(&position)
        });
        assert_ne!(first, second, "{name}");
    }
}

#[test]
fn the_handcrafted_evaluation_prefers_progress_towards_each_goal() {
    for (name, better, worse) in [
        ("3check", "4k3/p7/8/8/8/8/P7/R3K3 w - - 1+3", "4k3/p7/8/8/8/8/P7/R3K3 w - - 3+3"),
        ("kingofthehill", "4k3/p7/8/8/8/4K3/P7/8 b", "4k3/p7/8/8/8/8/P7/4K3 b"),
        ("racingkings", "8/8/7K/8/8/8/kn6/6N1 w", "8/8/8/8/7K/8/kn6/6N1 w"),
        ("antichess", "rn6/pp6/8/8/8/8/7P/8 w", "rn6/pp6/8/8/8/8/5PPP/6NR w"),
        ("crazyhouse", "4k3/p7/8/8/8/8/P7/4K3[N] w", "4k3/p7/8/8/8/8/P7/4K3[n] w"),
        ("kinglet", "4k3/p7/8/8/8/8/PPP5/4K3 w", "4k3/pp6/8/8/8/8/PPP5/4K1N1 w"),
        ("misere", "4k3/p7/8/8/8/8/P7/Q3K3 w", "4k3/p7/8/8/8/8/P7/4K3 w"),
        ("losers", "4k3/p7/8/8/8/8/P7/4K3 w", "4k3/p7/8/8/8/8/P7/1Q2K3 w"),
        ("atomic", "4k3/5p2/8/6N1/8/8/P7/4K3 b", "4k3/5p2/8/1N6/8/8/P7/4K3 b"),
    ] {
        let (game, _) = fairy::<u64>(name);
        let weights = game.weights();
        let for_white = |fen: &str| {
            let position = position(&game, fen);
            game.handcrafted(&weights, &position) * position.state.side.sign()
        };
        assert!(for_white(better) > for_white(worse), "{name}");
    }
}

fn has_own_network(catalog: &Catalog, name: &str) -> bool {
    catalog.variant(name).unwrap().embedded_network(&nnue::linked).is_some()
}

#[test]
fn a_child_keeps_a_network_unless_its_play_differs() {
    let mut catalog = Catalog::new();
    for (lines, keeps) in [
        ("nMoveRule = 30", true),
        ("startFen = m8m/5k4/10/10/10/10/10/10/5K4/M8M w - - 0 1", true),
        ("flagRegion = e5", false),
        ("stalemateValue = loss", false),
    ] {
        catalog
            .load(&format!("[child:euchess]\n{lines}\n[grandchild:child]\nnFoldRule = 2"))
            .unwrap();
        for name in ["child", "grandchild"] {
            assert_eq!(has_own_network(&catalog, name), keeps, "{lines}");
        }
    }
    catalog.load("[euchess:euchess]\ncheckCounting = true").unwrap();
    assert!(!has_own_network(&catalog, "euchess"));
}

fn check_equal<G: Evaluated>(game: &G, fens: [&str; 2]) {
    let (weights, network) = (game.weights(), random_network(game));
    let fitted = Nnue::new(network, game, Cpu::detect()).unwrap();
    for network in [None, Some(&fitted)] {
        let scores = fens
            .map(|fen| position(game, fen))
            .map(|it| Evaluator::new(game, &weights, network, &it).evaluate(&it));
        assert_eq!(scores[0], scores[1], "{fens:?}");
    }
}

#[test]
fn colour_and_mirror_image_make_no_difference() {
    let (chess, _) = grid::<u64>("chess", Cpu::detect());
    check_equal(&chess, ["6k1/5pp1/2n5/8/8/1Q6/P7/6K1 w", "6k1/p7/1q6/8/8/2N5/5PP1/6K1 b"]);
    check_equal(&chess, ["6k1/5pp1/2n5/8/8/1Q6/P7/6K1 w", "1k6/1pp5/5n2/8/8/6Q1/7P/1K6 w"]);
    let stations = Stations { cpu: Cpu::detect() };
    let original = "****4k/***6/**7/*8/4d4/8*/4B2**/6***/K4**** w";
    check_equal(&stations, [original, "****4k/***6/**2e4/*8/4A4/8*/7**/6***/K4**** b"]);
    check_equal(&stations, [original, "****5/***6/**7/*8/k3d3K/8*/4F2**/6***/5**** w"]);
}

#[test]
fn a_network_file_round_trips_and_damage_is_named() {
    let network = random_network(&Stations { cpu: Cpu::detect() });
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), *network);
    let refusal = |change: fn(&mut Vec<u8>)| {
        let mut bytes = bytes.clone();
        change(&mut bytes);
        Network::from_bytes(&bytes).unwrap_err().to_string()
    };
    assert!(refusal(|bytes| bytes[5000] ^= 1).contains("checksum"));
    assert!(refusal(|bytes| bytes.truncate(20)).contains("ends too soon"));
    assert!(refusal(|bytes| bytes[8] = 9).contains("version 9"));
    assert!(refusal(|bytes| bytes[0] = 0).contains("not a Circlet network"));
}

#[test]
fn a_network_sees_as_many_of_its_games_motifs_as_it_knows() {
    let (game, whole) = (Stations { cpu: Cpu::detect() }, embedded("stations").unwrap());
    let (start, width) = (position(&game, stations::START), whole.biases.len());
    let evaluate = |motifs: usize, rows_of_zeros: usize| {
        let mut network = Network::from_bytes(&whole.to_bytes()).unwrap();
        network.inputs.truncate(network.domain.motif_inputs(motifs).end * width);
        network.inputs.extend(vec![Block([0; BLOCK]); rows_of_zeros * width]);
        let bytes = network.to_bytes();
        let fitted = Nnue::new(Network::from_bytes(&bytes).unwrap().into(), &game, Cpu::detect());
        let score = fitted.map(|it| Evaluator::new(&game, &(), Some(&it), &start).evaluate(&start));
        (bytes[8], score.map_err(|error| error.to_string()))
    };
    let (version, blind) = evaluate(0, 0);
    assert_eq!((version, blind.is_ok()), (1, true));
    assert_eq!(evaluate(0, 2 * game.motifs().count), (3, blind.clone()));
    assert_ne!(evaluate(game.motifs().count, 0).1, blind);
    assert_eq!(evaluate(900, 0), evaluate(900, 2 * (game.motifs().count - 900)));
    assert_ne!(evaluate(900, 0).1, blind);
    assert!(evaluate(game.motifs().count, 2).1.unwrap_err().contains("it knows 967 motifs"));
}

#[test]
fn an_embedded_network_serves_only_the_game_that_it_learnt() {
    let mut catalog = Catalog::new();
    let learnt = ["euchess", "stations", "capablanca", "grand", "shogi", "shatranj", "extinction"];
    let of_lichess =
        ["crazyhouse", "atomic", "kingofthehill", "3check", "antichess", "horde", "racingkings"];
    let heirs = ["chess", "fischerandom", "sloppyslippers", "gothic", "caparandom"];
    let armies = ["fide", "clobberers", "nutters", "rookies", "slippers"];
    for name in catalog.names() {
        let is_of_armies = name.split('-').all(|army| armies.contains(&army));
        let has_one = [&learnt[..], &of_lichess, &heirs].concat().contains(&name) || is_of_armies;
        assert_eq!(has_own_network(&catalog, name), has_one, "{name}");
    }
    catalog.load("[euchess:euchess]\ncustomPiece1 = m:RD").unwrap();
    let error =
        catalog.variant("euchess").unwrap().game().fit(embedded("euchess").unwrap()).err().unwrap();
    assert!(error.to_string().contains("its piece M moves as 'RN', not 'RD'"), "{error}");
}

#[test]
fn a_guess_follows_captures_until_the_board_empties() {
    let (chess, _) = grid::<u64>("chess", Cpu::detect());
    let weights = chess.weights();
    for (fen, is_crowded) in [
        ("4k3/pppp1ppp/8/4q3/8/5N2/PPPP1PPP/3K4 w", true),
        ("3k4/pppp1ppp/5n2/8/4Q3/8/PPPP1PPP/4K3 b", true),
        ("4k3/pp6/8/4q3/8/5N2/PP6/3K4 w", false),
    ] {
        let before = position(&chess, fen);
        let mut evaluator = Evaluator::new(&chess, &weights, None, &before);
        assert_eq!(evaluator.guess(&before), None);
        let evaluation = evaluator.evaluate(&before);
        evaluator.note(&before, evaluation);
        let capture = chess.legal_moves(&before).into_iter().find(|it| it.is_capture()).unwrap();
        let after = chess.play(&before, capture);
        evaluator.push(&before, capture, &after);
        let error = evaluator.guess(&after).map(|guess| guess.abs_diff(evaluator.evaluate(&after)));
        let is_near = |error| error < chess.value(capture.victim()) as u32 / 5;
        assert_eq!(error.map(is_near), is_crowded.then_some(true), "{error:?}");
        evaluator.pop();
        assert_eq!(evaluator.guess(&before), is_crowded.then_some(evaluation));
    }
}

#[test]
fn two_knights_are_no_win_but_three_are() {
    let evaluate = |name: &str, fen: &str| {
        Engine::new().evaluate(&Catalog::new().variant(name).unwrap().position(fen).unwrap())
    };
    assert!(evaluate("chess", "8/8/8/4k3/8/8/8/1NN1K3 w").abs() < 50);
    assert!(evaluate("euchess", "1nn1k5/10/10/10/10/4K5/10/10/10/10 w").abs() < 50);
    for won in ["8/8/8/4k3/8/8/8/NNN1K3 w", "8/8/8/4k3/8/8/8/1NB1K3 w", "8/8/8/4k3/8/8/8/1BB1K3 w"]
    {
        assert!(evaluate("chess", won) > 700, "{won}");
    }
}

#[test]
fn bishop_and_knight_drive_the_king_to_a_corner_of_the_bishops_colour() {
    let chess = Catalog::new().variant("chess").unwrap();
    let evaluate = |fen: &str| Engine::new().evaluate(&chess.position(fen).unwrap());
    // The bishop on d3 has the colour of a8, and that on e3 the colour of h8.
    assert!(evaluate("k7/8/2K5/8/8/3B4/8/4N3 w") > evaluate("k7/8/2K5/8/8/4B3/8/4N3 w") + 300);
    assert!(evaluate("7k/8/5K2/8/8/4B3/8/4N3 w") > evaluate("7k/8/5K2/8/8/3B4/8/4N3 w") + 300);
}
