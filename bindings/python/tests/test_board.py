"""The board, in games of every family."""

import copy
import pickle
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import circlet
from circlet import BLACK, WHITE, Board, Move, Piece, Termination

FAMILIES = [
    "euchess",
    "sloppyslippers",
    "stations",
    "chess960",
    "glinski",
    "lion",
    "crazyhouse",
    "shogi",
    "janggi",
    "seirawan",
    "duck",
    "horde",
]


def after(variant: str, line: str, fen: str | None = None) -> Board:
    board = Board(variant, fen)
    for san in line.split():
        board.push_san(san)
    return board


def random_game(variant: str, plies: int) -> Board:
    board, generator = Board(variant), Random(variant)
    while board.ply() < plies and not board.is_game_over():
        board.push(generator.choice(list(board.legal_moves)))
    return board


class BoardTest(unittest.TestCase):
    def test_a_game_is_taken_back_and_read_again(self) -> None:
        for variant in FAMILIES:
            with self.subTest(variant):
                board = random_game(variant, 30)
                self.assertEqual(pickle.loads(pickle.dumps(board)).move_stack, board.move_stack)
                for played in reversed(board.move_stack):
                    self.assertEqual(Board(variant, board.fen()), board)
                    self.assertEqual(board.pop(), played)
                    self.assertEqual(board.parse_san(board.san(played)), played)
                    self.assertIn(Move.from_uci(played.uci()), board.legal_moves)
                self.assertEqual(board, Board(variant))

    def test_a_move_knows_its_squares(self) -> None:
        for variant, fen, san, expected in [
            ("chess", "8/P6k/8/8/8/8/8/K7 w", "a8=N", ("a7", "a8", "n", None)),
            ("shogi", "4k4/9/9/P8/9/9/9/9/4K4[] w", "a6a7+", ("a6", "a7", "+", None)),
            ("crazyhouse", "7k/8/8/8/8/8/8/K7[N] w", "N@e4", ("e4", "e4", None, "n")),
            ("euchess", None, "Nd4", ("c2", "d4", None, None)),
        ]:
            found = Board(variant, fen).parse_san(san)
            for move in (found, Move.from_uci(found.uci())):
                self.assertEqual((move.from_square, move.to_square, move.promotion, move.drop), expected)
        self.assertIsNone(Board("seirawan").parse_uci("b1c3h").promotion)

    def test_a_move_of_another_position_is_read_by_its_text(self) -> None:
        quiet = Board("7k/8/8/8/8/8/8/KR6 w").parse_uci("b1b5")
        self.assertTrue(Board("7k/8/8/1p6/8/8/8/KR6 w").is_capture(quiet))
        self.assertNotIn(quiet, Board().legal_moves)

    def test_the_pieces_are_on_the_board_or_in_hand(self) -> None:
        board = after("minishogi", "Rxe4 Kxe4")
        self.assertEqual((board.hand(WHITE), board.hand(BLACK)), ([Piece("p", WHITE)], [Piece("r", BLACK)]))
        self.assertEqual((board.piece_at("e4"), board.piece_at("e5")), (Piece("k", BLACK), None))
        self.assertEqual(len(board.piece_map()), 10)

    def test_endings(self) -> None:
        mated = after("chess", "f3 e5 g4 Qh4")
        self.assertEqual(mated.outcome(), circlet.Outcome(Termination.CHECKMATE, BLACK, "Black mates"))
        self.assertEqual((mated.is_checkmate(), mated.is_stalemate(), mated.result()), (True, False, "0-1"))
        repeated = after("chess", "Nf3 Nf6 Ng1 Ng8 " * 2)
        self.assertEqual((repeated.result(), repeated.result(claim_draw=False)), ("1/2-1/2", "*"))
        self.assertTrue(Board("7k/8/8/8/8/8/8/KN6 w").is_game_over(claim_draw=False))

    def test_every_ending_of_the_library_has_a_termination(self) -> None:
        source = (Path(__file__).parents[3] / "src/game/outcome.rs").read_text()
        listed = source.split("pub enum Ending {")[1].split("}")[0].splitlines()
        names = [line.strip(" ,") for line in listed if line.endswith(",") and "//" not in line]
        self.assertEqual(names, [termination.value for termination in Termination])

    def test_copies_are_independent(self) -> None:
        board = after("euchess", "f5")
        for other in (board.copy(), copy.copy(board), copy.deepcopy(board)):
            other.pop()
        self.assertEqual((len(board.move_stack), board.copy(stack=False).move_stack), (1, []))

    def test_perft(self) -> None:
        self.assertEqual([Board().perft(depth) for depth in range(4)], [1, 20, 400, 8902])
        self.assertEqual(Board().divide(3)[Move.from_uci("e2e4")], 600)

    def test_a_picture_has_every_piece(self) -> None:
        for variant in FAMILIES:
            board = random_game(variant, 30)
            count = len(board.piece_map()) + len({*board.hand(WHITE), *board.hand(BLACK)})
            for picture in (board._repr_svg_(), board.svg(orientation=BLACK)):
                self.assertEqual(len(ElementTree.fromstring(picture).findall("{*}g")), count, variant)

    def test_bad_input_names_its_cause(self) -> None:
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (circlet.VariantError, "euchess", lambda: Board("euches")),
            (circlet.VariantError, "two boards", lambda: Board("bughouse")),
            (circlet.FenError, "8 ranks", lambda: Board("euchess", Board().fen())),
            (circlet.FenError, "kings", lambda: Board("8/8/8/8/8/8/8/8 w")),
            (circlet.InvalidMoveError, "é2e4", lambda: Move.from_uci("é2e4")),
            (circlet.InvalidMoveError, "e2e4 e7e5", lambda: Move.from_uci("e2e4 e7e5")),
            (circlet.IllegalMoveError, "e5", lambda: Board().push_san("e5")),
            (circlet.IllegalMoveError, "0000", lambda: Board().push(Move.null())),
            (circlet.AmbiguousMoveError, "a1d1", lambda: Board("7k/8/8/8/8/8/7K/R5R1 w").push_san("Rd1")),
            (IndexError, "no move", Board().pop),
            (ValueError, "no square j9", lambda: Board().piece_at("j9")),
            (ValueError, "depth 65", lambda: Board().perft(65)),
            (ValueError, "depth -1", lambda: Board().perft(-1)),
            (circlet.VariantError, "missing.ini", lambda: circlet.load_variants("missing.ini")),
            (circlet.VariantError, "part of the program", circlet.Variant("stations").to_section),
        ]
        for exception, words, call in cases:
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                call()


class VariantsTest(unittest.TestCase):
    def test_a_section_replaces_its_namesake_for_new_boards(self) -> None:
        circlet.define_variants("[replaced:gardner]")
        old = Board("replaced")
        with self.assertWarnsRegex(circlet.VariantWarning, "replaces"):
            circlet.define_variants("[replaced:losalamos]")
        self.assertEqual((old.variant.files, Board("replaced").variant.files), (5, 6))
        self.assertNotIn(old.variant, {circlet.Variant("replaced")})
        self.assertIn(pickle.loads(pickle.dumps(old.variant)), {circlet.Variant("replaced")})

    def test_a_diagram_is_named_after_its_file(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "posted.html")
            path.write_text(circlet.Variant("capablanca").to_diagram())
            self.assertEqual(circlet.load_variants(path), ["posted"])
        self.assertEqual(Board("posted").perft(2), 784)

    def test_a_refused_section_warns_unless_it_is_the_only_one(self) -> None:
        with self.assertWarnsRegex(circlet.VariantWarning, "unsound.*line 3"):
            self.assertEqual(
                circlet.define_variants("[sound:chess]\n[unsound:chess]\nmaxRank = 99"), ["sound"]
            )
        with self.assertRaisesRegex(circlet.VariantError, "maxRank"):
            circlet.define_variants("[chess:gardner]\nmaxRank = 99")
        self.assertEqual(Board().perft(1), 20)
