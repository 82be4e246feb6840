"""Reading and writing games."""

import io
import tempfile
import unittest
from pathlib import Path

from test_board import FAMILIES, random_game

import circlet
from circlet import Board, Move, pgn

ANNOTATED = "{Before} 1. e4 $1 {One} {Two} ({Or} 1. d4 d5 (1... -- 2. c4)) 1... e5 *"


def read(text: str) -> pgn.Game:
    game = pgn.read_game(io.StringIO(text))
    assert game
    return game


class PgnTest(unittest.TestCase):
    def test_comments_glyphs_and_variations_are_kept(self) -> None:
        game = read(f'[White "Åsa"]\n\n{ANNOTATED}')
        main, other = game.variations
        self.assertEqual((game.comment, main.comments, main.nags), ("Before", ["One", "Two"], {1}))
        self.assertEqual((other.starting_comment, other.san(), game.headers["White"]), ("Or", "d4", "Åsa"))
        self.assertIn("/2PP4/", other.variations[1].end().board().fen())
        self.assertTrue(str(game).endswith(ANNOTATED))

    def test_every_family_is_written_and_read_back(self) -> None:
        for variant in FAMILIES:
            board = random_game(variant, 20)
            self.assertEqual(read(str(pgn.Game.from_board(board))).end().board(), board, variant)

    def test_the_headers_say_where_a_game_starts(self) -> None:
        game = pgn.Game()
        game.headers["Variant"] = "euchess"
        game.add_variation(Move.from_uci("f3f5"), comment="No } way out")
        self.assertTrue(str(game).endswith("1. f5 {No ) way out} *"))

    def test_a_long_game_needs_no_recursion(self) -> None:
        game = read("Nf3 Nf6 Ng1 Ng8 " * 300 + "*")
        self.assertEqual(len(read(str(game)).end().board().move_stack), 1200)

    def test_reading_goes_on_after_a_bad_game(self) -> None:
        handle = io.StringIO('[Round "1"]\n\n1. e5 *\n\n[Round "2"]\n\n1. e4 *\n')
        with self.assertRaisesRegex(circlet.PgnError, "line 3.*e5"):
            pgn.read_game(handle)
        self.assertEqual([game.headers["Round"] for game in pgn.read_games(handle)], ["2"])
        handle.seek(0)
        errors = list[circlet.PgnError]()
        self.assertEqual((len(list(pgn.read_games(handle, on_error=errors.append))), len(errors)), (1, 1))

    def test_a_file_has_any_encoding_and_may_name_no_variant(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "games.pgn")
            path.write_text('[White "Gliński"]\n\n1. f6 *', encoding="utf-16")
            (game,) = pgn.read_games(path, "glinski")
        self.assertEqual((game.headers["White"], game.board()), ("Gliński", Board("glinski")))

    def test_what_the_file_raises_is_passed_on(self) -> None:
        with self.assertRaises(UnicodeDecodeError):
            pgn.read_game(io.TextIOWrapper(io.BytesIO(b"{\xff} *"), encoding="utf-8"))

    def test_nothing_unreadable_is_written(self) -> None:
        for headers in ({"Two words": ""}, {"Result": "won"}):
            with self.assertRaises(circlet.PgnError):
                str(pgn.Game(headers))
        with self.assertRaisesRegex(circlet.IllegalMoveError, "e2e5"):
            str(pgn.Game().add_variation(Move.from_uci("e2e5")).game())
