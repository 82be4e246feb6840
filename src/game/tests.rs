use std::collections::HashSet;

use super::stations::{self, Stations};
use super::*;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Bits128, Bits256, Square};
use crate::game::fixtures::{fairy, grid, placing, position, random_game};

/// Placements come a batch at a time.
fn all_forms<G: Ruleset>(game: &G, position: &G::Position, listed: Move) -> Vec<Move> {
    let mut turns = Vec::new();
    loop {
        let batch = game.forms(position, listed, turns.len());
        turns.extend(batch.iter().map(|&(turn, _)| turn));
        if !G::PLACES || batch.is_empty() {
            return turns;
        }
    }
}

/// Everything that is kept incrementally, or computed in more than one way, must agree.
fn check_consistency<G: Ruleset>(game: &G, fen: &str) {
    let games = match (G::PLACES, G::IS_FAIRY) {
        (true, _) => 1,
        (_, true) => 3,
        _ => 12,
    };
    for seed in 0..games {
        let mut strangers = vec![Move::NONE, Move::from_bits((1 << Move::BITS) - 1)];
        // A FEN does not tell that the last move was a pass.
        let mut follows_pass = false;
        for (now, played) in random_game(game, fen, seed) {
            let fen = game.setup(&now).to_string();
            assert!(follows_pass || position(game, &fen) == now, "keys or sets differ in {fen}");
            follows_pass = played.is_pass();

            let legal = game.legal_moves(&now);
            let set: HashSet<Move> = legal.iter().copied().collect();
            assert_eq!(
                (set.len(), game.count_moves(&now)),
                (legal.len(), legal.len() as u64),
                "{fen}"
            );
            if let Some(winning) = game.winning_move(&now) {
                let winner = game.outcome(&game.play(&now, winning)).and_then(|it| it.winner);
                assert!(set.contains(&winning) && winner == Some(now.as_ref().side), "{fen}");
            }
            let mut staged = Vec::new();
            for stage in [Stage::Noisy, Stage::Quiet] {
                let mut slides = MoveList::new();
                game.generate(&now, stage, &mut slides);
                staged.extend(slides.iter().flat_map(|&slide| all_forms(game, &now, slide)));
            }
            assert_eq!(
                (staged.len(), &staged.iter().copied().collect()),
                (legal.len(), &set),
                "{fen}"
            );

            strangers.extend((0..Move::BITS).map(|bit| Move::from_bits(played.bits() ^ 1 << bit)));
            strangers.extend(&legal);
            for &candidate in strangers.iter().rev().take(700) {
                assert_eq!(
                    game.is_legal(&now, candidate),
                    set.contains(&candidate),
                    "{candidate:?} in {fen}"
                );
            }
        }
    }
}

#[test]
fn small_boards_are_consistent() {
    for name in
        ["sloppyslippers", "clobberers-nutters", "gryphons", "knightmate", "newzealand", "gardner"]
    {
        let (game, fen) = grid::<u64>(name, Cpu::detect());
        check_consistency(&game, &fen);
    }
}

#[test]
fn large_boards_are_consistent() {
    for name in ["euchess", "grand", "slips", "zoo"] {
        let (game, fen) = grid::<u128>(name, Cpu::detect());
        check_consistency(&game, &fen);
    }
}

#[test]
fn games_with_fairy_rules_are_consistent() {
    let names = "crazyhouse placement shogi dobutsu atomic giveaway losers 3check racingkings horde \
                 coregal berolina slippers-drops gryphons-blasts zoo-turns odd-pawns duple";
    for (game, fen) in names.split_whitespace().map(fairy::<Bits128>) {
        check_consistency(&game, &fen);
    }
}

#[test]
fn regional_games_are_consistent() {
    for (game, fen) in ["xiangqi", "manchu", "janggi"].map(fairy::<Bits128>) {
        check_consistency(&game, &fen);
    }
    for (game, fen) in ["makpong", "karouk", "sittuyin", "petrified"].map(fairy::<u64>) {
        check_consistency(&game, &fen);
    }
}

#[test]
fn games_with_placements_are_consistent() {
    let names = "seirawan shouse duck isolation snailtrail stone-or-move lion-arrows";
    for (game, fen) in names.split(' ').map(placing::<u64>) {
        check_consistency(&game, &fen);
    }
    let (game, fen) = placing::<Bits128>("amazons");
    check_consistency(&game, &fen);
    let (game, fen) = placing::<Bits256>("wide-gates");
    check_consistency(&game, &fen);
}

#[test]
fn boards_of_every_shape_and_width_are_consistent() {
    let cpu = Cpu::detect();
    for (game, fen) in ["glinski", "mccooey"].map(|name| grid::<Bits128>(name, cpu)) {
        check_consistency(&game, &fen);
    }
    let (game, fen) = grid::<Bits256>("glinski", cpu);
    check_consistency(&game, &fen);
    let (game, fen) = fairy::<Bits128>("shafran");
    check_consistency(&game, &fen);
    let (game, fen) = fairy::<Bits256>("shafran");
    check_consistency(&game, &fen);
    for (game, fen) in ["crazyhouse", "placement", "atomic"].map(fairy::<u64>) {
        check_consistency(&game, &fen);
    }
}

#[test]
fn a_goal_one_move_away_is_seen_by_both_sides() {
    for (name, fen, can_win, must_answer) in [
        ("kingofthehill", "k6r/8/8/8/8/4K3/8/7N w - -", true, false),
        ("kingofthehill", "k6r/8/8/8/8/4K3/8/7N b - -", false, true),
        ("kingofthehill", "k7/8/8/8/7r/4K3/8/7N w - -", false, false),
        ("kingofthehill", "k7/8/8/8/7r/4K3/8/7N b - -", false, false),
        ("3check", "k7/p7/8/8/8/8/8/K6R w - - 1+3 0 1", true, false),
        ("3check", "k7/p7/8/8/8/8/8/K6R b - - 1+3 0 1", false, true),
        ("3check", "k7/p7/8/8/8/8/8/K6R w - - 2+1 0 1", false, false),
        // Black would draw by arriving too.
        ("racingkings", "8/k6K/8/8/8/8/8/8 w - -", false, true),
        ("racingkings", "8/7K/k7/8/8/8/8/8 w - -", true, false),
    ] {
        let (game, _) = fairy::<u64>(name);
        let now = position(&game, fen);
        let found = (game.winning_move(&now).is_some(), game.is_forced(&now));
        assert_eq!(found, (can_win, must_answer), "{name} {fen}");
    }
}

#[test]
fn stations_is_consistent() {
    check_consistency(&Stations { cpu: Cpu::detect() }, stations::START);
}

fn check_threats<B: Bitboard>(name: &str) {
    let ((game, fen), mut threats) = (grid::<B>(name, Cpu::detect()), Threats::default());
    let mut checks = 0;
    for (now, _) in (0..6).flat_map(|seed| random_game(&game, &fen, seed)) {
        game.find_threats(&now, &mut threats);
        let (us, fen) = (now.state.side, game.setup(&now).to_string());
        for square in game.layout.all.squares() {
            let is_attacked = game.attackers(&now, square, !us, now.occupied).any();
            let found = [threats.attacked().has(square), threats.attackers().reach(square)];
            assert_eq!(found, [is_attacked; 2], "{square:?} in {fen}");
        }
        for candidate in game.legal_moves(&now) {
            if candidate.move_type() == MoveType::Plain {
                // With the piece left standing, so that it uncovers nothing.
                let after = game.play(&now, candidate);
                let checkers =
                    game.attackers(&after, now.kings[!us], us, now.occupied | after.occupied);
                let is_direct = checkers.has(candidate.to());
                assert_eq!(threats.is_check(candidate), is_direct, "{candidate:?} in {fen}");
                checks += usize::from(is_direct);
            }
        }
    }
    assert!(checks > 100, "{name}");
}

#[test]
fn threats_agree_with_the_attackers_of_each_square() {
    ["sloppyslippers", "clobberers-nutters", "gryphons"].into_iter().for_each(check_threats::<u64>);
    ["euchess", "slips"].into_iter().for_each(check_threats::<u128>);
    check_threats::<Bits128>("glinski");
}

#[test]
fn only_a_cheaper_attacker_is_a_danger() {
    let (chess, _) = grid::<u64>("chess", Cpu::detect());
    let mut threats = Threats::new(&chess);
    chess.find_threats(&position(&chess, "r3k3/8/8/8/6p1/8/8/4K3 w"), &mut threats);
    let [by_pawn, by_rook] = [(7, 2), (0, 2)].map(|(file, rank)| {
        let square = chess.layout.index(Square::new(file, rank));
        ['P', 'N', 'R', 'Q'].map(|letter| {
            let (kind, _) = chess.definition.kinds().find(|it| it.1.letter == letter).unwrap();
            threats.attackers().endanger(kind, square)
        })
    });
    assert_eq!((by_pawn, by_rook), ([false, true, true, true], [false, false, false, true]));
}

/// The most that the capture from one square to another wins, in its best orientation.
fn exchange_value<G: Ruleset>(game: &G, fen: &str, squares: &str) -> i32 {
    let position = position(game, fen);
    let is_meant = |it: &Move| {
        format!("{}{}", game.coordinate(it.from()), game.coordinate(it.to())) == squares
    };
    let moves: Vec<Move> = game.legal_moves(&position).into_iter().filter(is_meant).collect();
    (-2000..2000)
        .rfind(|&gain| moves.iter().any(|&it| game.exchange_reaches(&position, it, gain)))
        .unwrap()
}

#[test]
fn an_exchange_sees_a_slip_piece_behind_the_capturer() {
    let (game, _) = grid::<u64>("sloppyslippers", Cpu::detect());
    let value = |letter: char| game.kinds.iter().find(|kind| kind.letter == letter).unwrap().value;
    // The Panda on d2 reaches d7 over d3 and d5; the one on d1 never does.
    assert_eq!(exchange_value(&game, "3r3k/3n4/8/3R4/8/8/3Y4/K7 w", "d5d7"), value('N'));
    assert_eq!(
        exchange_value(&game, "3r3k/3n4/8/3R4/8/8/8/K2Y4 w", "d5d7"),
        value('N') - value('R')
    );
}

#[test]
fn a_ship_that_can_face_its_attackers_is_not_recaptured() {
    let game = Stations { cpu: Cpu::detect() };
    let [fighter, cutter] = [1, 2].map(|class| stations::ships::CLASSES[class].value);
    // A Cutter takes on e5. It can face the Fighter on e7, but not that one and the one on g7 too.
    let one = "****4k/***6/**2d4/*8/4a4/8*/4G2**/6***/K4**** w";
    let two = "****4k/***6/**2d1e2/*8/4a4/8*/4G2**/6***/K4**** w";
    assert_eq!(exchange_value(&game, one, "e3e5"), fighter);
    assert_eq!(exchange_value(&game, two, "e3e5"), fighter - cutter);
}

#[test]
fn an_exchange_counts_all_that_a_blast_takes() {
    let (game, _) = fairy::<u64>("atomic");
    let value =
        |letter: char| game.kinds.iter().find(|it| it.letter == letter).unwrap().worth.average();
    let fen = "7k/8/8/2rb4/3n4/8/4N3/K7 w";
    assert_eq!(exchange_value(&game, fen, "e2d4"), value('R') + value('B'));
}
