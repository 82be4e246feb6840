//! The values here are pyffish's. bindings/python compares far more of them with pyffish itself.

use super::*;
use crate::board::Colour;
use crate::engine::Ending;

fn board(name: &str, fen: &str, moves: &str) -> Board {
    let mut board = Board::new(&Variant::built_in(name).unwrap(), fen).unwrap();
    for text in moves.split_whitespace() {
        board.play(board.parse_move(text).unwrap()).unwrap();
    }
    board
}

#[test]
fn a_fen_has_fairy_stockfishs_fields() {
    for (name, fen, moves, written) in [
        // The pawn that could capture is pinned.
        ("chess", "4k3/3p4/8/K3P2r/8/8/8/8 b", "d7d5", "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2"),
        ("berolina", "4k3/8/8/8/8/8/P7/4K3 w", "a2c4", "4k3/8/8/8/2P5/8/8/4K3 b - b3c4 0 1"),
        ("chess960", "1r2k3/8/8/8/8/8/8/4K1R1 w Kq", "", "1r2k3/8/8/8/8/8/8/4K1R1 w Gb - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 4 9", "", "4k3/8/8/8/8/8/8/R3K3 w - - 1+1 4 9"),
        ("minishogi", "4k/5/5/5/K4 b -", "", "4k/5/5/5/K4[] b - - 0 1"),
    ] {
        assert_eq!(board(name, fen, moves).fen(FenStyle::default()), written);
    }
}

#[test]
fn a_promoted_pawn_is_followed_until_it_is_captured() {
    let style = FenStyle { shows_promoted: true, ..FenStyle::default() };
    let mut board = board("chess", "8/P6k/1r6/8/8/8/8/7K w", "a7a8q h7h6 a8b8");
    assert_eq!(board.fen(style), "1Q~6/8/1r5k/8/8/8/8/7K b - - 2 2");
    board.play(board.parse_move("b6b8").unwrap()).unwrap();
    assert_eq!(board.piece_to_partner(), Some(Piece::new(Colour::White, 'P')));
    board.undo();
    assert_eq!(
        (board.piece_to_partner(), board.sfen(style)),
        (None, "1Q~6/8/1r5k/8/8/8/8/7K w - 4".into())
    );
}

#[test]
fn each_notation_is_written_and_read() {
    let board = board("shogi", "startpos", "");
    let played = board.parse_move("d1e2").unwrap();
    let texts = [
        "G69-58",
        "Gde2",
        "Gd1-e2",
        "G69-58",
        "G6i-5h",
        "G69-58",
        "G94-85",
        "G6+5",
        "Xง-จ๒",
        "X ง๑-จ๒",
    ];
    for (number, text) in (0..).zip(texts) {
        let notation = Notation::try_from(number).unwrap();
        assert_eq!(board.notate(played, notation).unwrap(), text);
        assert_eq!(board.parse_notated(text, notation), Ok(played));
    }
    assert_eq!(Notation::try_from(10), Err(NotationError::Unknown(10)));
}

#[test]
fn a_stale_en_passant_field_puts_off_a_repetition() {
    let line = "d7d5 a5a6 e8e7 a6a5 e7e8 a5a6 e8e7 a6a5 e7e8";
    let fen = "4k3/3p4/8/K3P2r/8/8/8/8 b";
    assert_eq!(board("chess", fen, line).optional_end(0), None);
    let ending = board("chess", fen, &format!("{line} a5a6")).optional_end(0).map(|it| it.ending);
    assert_eq!(ending, Some(Ending::Repetition));
}

#[test]
fn a_king_that_is_left_in_check_cannot_be_taken() {
    for name in ["chess", "kingofthehill"] {
        let board = board(name, "4k3/8/8/8/8/8/8/K3R3 w", "");
        assert!(board.parse_move("e1e8").is_err());
        assert_eq!(board.legal_moves().len(), 15);
    }
}

#[test]
fn a_name_keeps_its_first_meaning() {
    let mut variants = Variants::new();
    let text = "[chess:gardner]\n[omega:gardner]\n[mine:losalamos]";
    variants.load(text).and_then(|()| variants.load("[mine:gardner]")).unwrap();
    assert_eq!(
        ["chess", "omega", "mine"].map(|name| variants.get(name).unwrap().files()),
        [8, 5, 6]
    );
}

#[test]
fn every_start_is_valid_and_reads_as_the_games_own() {
    let mut variants = Variants::new();
    for name in variants.clone().names() {
        let variant = variants.get(name).unwrap();
        assert_eq!(validate_fen(&variant, &start_fen(&variant)), Ok(()), "{name}");
        assert_eq!(Board::new(&variant, "startpos").unwrap().position(), &variant.start());
    }
}
