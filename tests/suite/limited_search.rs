//! Searches that are cut short or weakened, and the thread that they run on.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use circlet::{Colour, Engine, Event, Game, Limits, Score};

use crate::variant;

fn game(name: &str, fen: &str) -> Game {
    Game::new(variant(name).position(fen).unwrap())
}

#[test]
fn no_limit_cuts_the_first_iteration() {
    for (name, fen) in [
        ("3check", "Q4br1/q4p2/2p1p1p1/1r1pk2p/P3PNnP/2P2BPR/1P1P1P2/RNB2K2 b - - 2+3 1 23"),
        ("chess", "6k1/5ppp/8/8/8/2n1b3/1P3PPP/R5K1 w - - 0 1"),
    ] {
        let game = game(name, fen);
        let mut engine = Engine::new();
        let mates = |conclusion: circlet::Conclusion| {
            let after = game.position().play(conclusion.best_move.unwrap()).unwrap();
            conclusion.lines[0].score == Score::Mate(1) && Game::new(after).outcome().is_some()
        };
        for limits in [Limits::nodes(1), Limits::nodes(100), Limits::move_time(Duration::ZERO)] {
            engine.clear();
            assert!(mates(engine.search(&game, limits)), "{name}");
        }
        let (sender, events) = mpsc::channel();
        engine.start(&game, Limits::infinite(), move |event| sender.send(event).unwrap());
        engine.stop();
        let Some(Event::Finished(conclusion)) = events.iter().last() else { panic!() };
        assert!(mates(conclusion), "{name}");
    }
}

#[test]
fn a_cut_iteration_announces_no_mate_that_another_move_avoids() {
    // One ply likes Rxa7, which leaves the back rank to Rd1+ and mate in three.
    let game = game("chess", "3r2k1/n4ppp/8/8/8/6N1/2N3PP/R6K w - - 0 1");
    let mut engine = Engine::new();
    engine.set_hash(1).unwrap();
    let greedy = game.position().parse_san("Rxa7").ok();
    assert_eq!(engine.search(&game, Limits::depth(1)).best_move, greedy);
    for nodes in 1..200 {
        engine.clear();
        let conclusion = engine.search(&game, Limits::nodes(nodes));
        let line = &conclusion.lines[0];
        assert!(matches!(line.score, Score::Centipawns(_)), "{nodes}");
        assert!(line.depth == 1 || conclusion.best_move != greedy, "{nodes}");
    }
}

#[test]
fn a_first_iteration_that_overruns_its_limit_ends_soon() {
    let fen = "kqqqqqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w";
    let conclusion = Engine::new().search(&game("chess", fen), Limits::nodes(1));
    assert!(conclusion.nodes < 10_000, "{}", conclusion.nodes);
}

#[test]
fn the_weakest_level_mates_a_bare_king() {
    for (name, fen) in [
        ("chess", "8/8/8/4k3/8/8/8/KR6 w"),
        ("euchess", "10/10/10/10/4K5/10/10/10/10/kq8 b"),
        ("sloppyslippers", "8/8/8/4k3/8/8/8/KV6 w"),
    ] {
        let mut game = game(name, fen);
        let attacker: Colour = game.position().side_to_move();
        let (mut weak, mut defender) = (Engine::new(), Engine::new());
        weak.set_skill_level(0).unwrap();
        while game.outcome().is_none() {
            let conclusion = match game.position().side_to_move() == attacker {
                true => weak.search(&game, Limits::nodes(1_000_000)),
                false => defender.search(&game, Limits::depth(4)),
            };
            game.play(conclusion.best_move.unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(attacker), "{fen}");
    }
}

#[test]
fn a_search_in_the_background_and_one_on_the_calling_thread_are_the_same() {
    let game = Game::new(variant("euchess").start());
    let (mut waiting, mut working) = (Engine::new(), Engine::new());
    // The second round depends on the histories that the first has left.
    for depth in [5, 6] {
        let (sender, events) = mpsc::channel();
        waiting.start(&game, Limits::depth(depth), move |event| sender.send(event).unwrap());
        let Some(Event::Finished(background)) = events.iter().last() else { panic!() };
        assert_eq!(working.search(&game, Limits::depth(depth)).nodes, background.nodes);
    }
}

#[test]
fn the_deepest_search_fits_the_stack_of_an_ordinary_thread() {
    let search = || {
        // Locked pawns leave so few positions that the last iteration is reached.
        let game = game("3check", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 3+3 0 1");
        Engine::new().search(&game, Limits::depth(100)).lines[0].depth
    };
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), 100);
}

#[test]
fn a_refused_hash_size_leaves_an_engine_that_searches() {
    let mut engine = Engine::new();
    engine.set_hash(2).unwrap();
    assert!(engine.set_hash(1 << 20).is_err());
    let game = Game::new(variant("chess").start());
    assert!(engine.search(&game, Limits::depth(2)).best_move.is_some());
}
