//! Xiangqi, Janggi, makruk, gating and walls under XBoard's protocol and before the referee.

use std::fs;

use crate::process::{CIRCLET, Dialogue, Scratch, has, succeeds};

/// What the engine says to `commands`, once XBoard has chosen the game.
fn xboard(variant: &str, commands: &str) -> String {
    let mut engine = Dialogue::start(&[]);
    engine.send(format!("xboard\nnew\nvariant {variant}\nforce\nsd 2\nping 1")).until("pong 1");
    engine.send(commands).send("ping 2").until("pong 2").replace("pong 2\n", "")
}

fn description(variant: &str) -> String {
    let mut engine = Dialogue::start(&[]);
    let said = engine.send(format!("xboard\nnew\nvariant {variant}\nping 1")).until("pong 1");
    said.replace("pong 1\n", "")
}

/// A rook checks twice round a cycle, by XBoard's ranks.
fn perpetual_check() -> String {
    "setboard 3k5/R8/9/9/9/9/9/9/9/5K3 w 0 1\n".to_owned() + &"a8a9\nd9d8\na9a8\nd8d9\n".repeat(2)
}

#[test]
fn every_game_is_offered_on_a_line_that_winboard_can_read() {
    let said = Dialogue::start(&[]).send("xboard\nprotover 2").until("feature done=1");
    let line = said.lines().find(|line| line.starts_with("feature variants=")).unwrap();
    let offered: Vec<&str> = line.split('"').nth(1).unwrap().split(',').collect();
    for name in succeeds(&["variants"]).lines().filter(|&name| name != "chess") {
        assert!(offered.contains(&name), "{name}");
    }
    assert!(line.len() < 3000, "{} of 4096 bytes leave too few for a user's games", line.len());
}

#[test]
fn only_the_games_that_xboard_lacks_are_described() {
    for own in ["xiangqi", "makruk", "asean", "seirawan", "spartan"] {
        assert_eq!(description(own), "", "{own}");
    }
    has(&description("manchu"), " 9x10+0_xiangqi ");
    has(&description("minixiangqi"), " 7x7+0_fairy ");
    has(&description("janggi"), "piece R RB\n");
    has(&description("cambodian"), "piece K& KifsmN\n");
    has(&description("sittuyin"), "piece P ");
    assert!(!description("duck").contains("setup"));
}

#[test]
fn xboards_own_fens_and_moves_are_read() {
    for (variant, fen, played) in [
        ("xiangqi", "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR w 0 1", "h2e2"),
        ("makruk", "4k3/8/8/P7/8/8/8/3K3R w 0 1", "a5a6m"),
        ("seirawan", "4k3/8/8/8/8/8/8/RN2K2R[HE] w KBQ - 0 1", "h1e1e"),
        ("cambodian", "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w EDed 0 1", "d1b2"),
        ("sittuyin", "k6r/8/8/8/4p3/8/8/1K6[-] b - - 0 1", "e4e4f"),
    ] {
        assert_eq!(xboard(variant, &format!("setboard {fen}\nusermove {played}")), "", "{variant}");
    }
}

#[test]
fn a_wall_is_a_second_move_line() {
    let said = xboard("duck", "setboard 7k/6P1/8/8/8/8/8/K7 w - - 0 1\ngo");
    assert!(said.starts_with("move g7h8,\nmove h8"), "{said}");
    has(&said, "\n1-0 {");
}

#[test]
fn a_position_that_xboard_sends_for_a_pass_is_that_pass() {
    // White passes while the kings face each other, and has more points.
    let board = "4k4/9/9/9/9/9/9/9/R3K4/9";
    let said = xboard(
        "janggi",
        &format!("setboard {board} w - - 0 1\nplayother\nsetboard {board} b - - 0 1"),
    );
    assert!(said.starts_with("1-0 {") && said.contains("bikjang"), "{said}");
}

#[test]
fn a_pass_in_xboards_records_may_have_a_check_sign() {
    let catalog = circlet::Catalog::new();
    let text = "[Variant \"janggi\"]\n\n1. --+ -- *\n";
    let record = circlet::pgn::Reader::new(text.as_bytes(), &catalog).next().unwrap().unwrap();
    assert_eq!(record.game().outcome().unwrap().ending, circlet::Ending::Passes);
}

#[test]
fn a_result_that_xboard_cannot_verify_is_claimed_only_where_it_would_not_try() {
    let counted = "setboard k7/8/8/8/8/8/8/1R5K w - 32 33 90\ngo";
    assert_eq!(xboard("makruk", counted), "1/2-1/2 {Draw by the counting rule}\n");
    assert!(xboard("makruk", &format!("computer\n{counted}")).starts_with("offer draw\nmove "));
    has(&xboard("makpong", &format!("computer\n{counted}")), "1/2-1/2 {");

    let conceded = xboard("xiangqi", &format!("computer\n{}go", perpetual_check()));
    assert_eq!(conceded, "0-1 {Black wins by the ban on perpetual check}\n");
    let won = xboard("xiangqi", &format!("computer\n{}a8a9\ngo", perpetual_check()));
    assert_eq!(won, "move d9d8\n");
    let late = "computer\nsetboard 3k5/9/9/9/9/P8/9/9/9/R4K3 w 100 90\ngo";
    assert!(xboard("xiangqi", late).starts_with("offer draw\nmove "));
}

#[test]
fn between_engines_a_bare_king_concedes_in_shatranj() {
    let baring = "setboard 7k/3n4/8/8/8/8/P7/K2R4 w - - 0 1";
    let result = "1-0 {White wins by baring the king}\n";
    assert_eq!(xboard("shatranj", &format!("{baring}\ngo")), format!("move d1d7\n{result}"));
    assert_eq!(xboard("shatranj", &format!("computer\n{baring}\ngo")), "move d1d7\n");
    assert_eq!(xboard("shatranj", &format!("computer\n{baring}\nd1d7\ngo")), result);
}

#[test]
fn a_move_that_completes_a_chase_is_not_searched() {
    // The rook has followed the cannon twice round, but for the last move.
    let moves = "a5c5 c8a8 c5a5 a8c8 a5c5 c8a8";
    let mut engine = Dialogue::start(&["--variant", "xiangqi"]);
    engine.send("setoption name MultiPV value 99");
    engine.send(format!("position fen 3k5/9/c8/9/9/R8/9/9/9/5K3 b - - 0 1 moves a8c8 {moves}"));
    has(&engine.send("go perft 1").until("Nodes"), "c5a5: 1");
    let lines = engine.send("go depth 1").until("bestmove");
    assert!(lines.contains(" pv c5b5") && !lines.contains(" pv c5a5"), "{lines}");
}

#[test]
fn the_referee_names_each_ending_over_both_protocols() {
    let scratch = Scratch::new();
    for (variant, fen, reason) in [
        ("makruk", "k7/8/8/8/8/8/8/1R5K w - 32 30 90", "Draw by the counting rule"),
        ("janggitraditional", "4k4/9/9/9/9/r7r/9/9/9/4K4 b - - 0 1", "Black mates"),
        ("janggi", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 99 90", "White wins on points after fifty"),
        ("duck", "7k/8/8/8/8/8/r7/K6r b - - 0 1", "Black wins by capturing the King"),
        (
            "isolation",
            "*1****/*p****/******/******/******/******/*1****/*P1*** w - - 0 1",
            "by stalemate",
        ),
    ] {
        let (book, games) =
            (scratch.file("start.epd", fen), scratch.path(&format!("{variant}.pgn")));
        let (book, command) = (format!("file={book}"), format!("cmd={CIRCLET}"));
        let engines = ["-engine", "name=A", "proto=uci", "-engine", "name=B", "proto=xboard"];
        let rest = ["-each", &command, "depth=3", "-openings", &book, "-repeat", "-pgnout", &games];
        let said = succeeds(
            &[&["match", "-variant", variant, "-games", "2"], &engines[..], &rest].concat(),
        );
        has(&said, reason);
        let written = fs::read_to_string(&games).unwrap().replace('\n', " ");
        assert_eq!(written.matches(reason).count(), 2, "{written}");
        assert_eq!(written.matches("[Termination \"normal\"]").count(), 2, "{written}");
    }
}
