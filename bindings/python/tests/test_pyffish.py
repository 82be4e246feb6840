"""What tools/against_pyffish.py cannot compare: Circlet's own games, options and errors."""

import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

from test_board import random_game

import circlet
import circlet.pyffish as sf


class PyffishTest(unittest.TestCase):
    def test_circlets_own_games_are_played_from_fen_to_fen(self) -> None:
        for variant in ["euchess", "sloppyslippers", "stations", "glinski", "lion", "omega"]:
            end, fen = random_game(variant, 30), sf.start_fen(variant)
            board = end.root()
            for move in end.move_stack:
                self.assertEqual(sf.validate_fen(fen, variant), sf.FEN_OK, fen)
                self.assertCountEqual(sf.legal_moves(variant, fen, []), map(str, board.legal_moves))
                self.assertEqual(sf.get_san(variant, fen, move.uci()), board.san(move))
                fen = sf.get_fen(variant, fen, [move.uci()])
                board.push(move)

    def test_the_variant_path_loads_a_file(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "variants.ini")
            path.write_text("[frompath:gardner]\n")
            sf.set_option("VariantPath", path)
        self.assertIn("frompath", sf.variants())

    def test_an_answer_does_not_depend_on_the_calls_before(self) -> None:
        for moves in (["e2e4", "e7e5"], ["e2e4", "c7c5", "g1f3"], ["e2e4"], ["d2d4", "c7c5"], []):
            with self.assertRaises(sf.error):
                sf.get_fen("chess", "startpos", [*moves[:1], "a1a8"])
            board = circlet.Board()
            for move in moves:
                board.push_uci(move)
            self.assertEqual(sf.get_fen("chess", "startpos", moves), board.fen())

    def test_a_file_may_define_a_game_that_only_circlet_has(self) -> None:
        self.assertEqual(sf.get_fen("shafran", "startpos", []), sf.start_fen("shafran"))
        sf.load_variant_config("[shafran:gardner]")
        self.assertEqual(sf.get_fen("shafran", "startpos", []), sf.start_fen("gardner"))

    def test_any_object_serves_as_a_flag(self) -> None:
        self.assertIn(" HAha ", sf.get_fen("chess", "startpos", [], 1, None))  # type: ignore[arg-type]

    def test_what_is_not_offered_says_so(self) -> None:
        cases: list[tuple[str, Callable[[], object]]] = [
            ("two boards", lambda: sf.two_boards("bughouse")),
            ("unknown variant", lambda: sf.start_fen("nonesuch")),
            ("TsumeMode", lambda: sf.set_option("TsumeMode", "true")),
            ("no option", lambda: sf.set_option("Nonesuch", 1)),
            ("notation number 10", lambda: sf.get_san("chess", "startpos", "e2e4", False, 10)),
            ("only in SAN", lambda: sf.get_san("glinski", "startpos", "f5f6", False, sf.NOTATION_LAN)),
            ("illegal move 'e2e5'", lambda: sf.legal_moves("chess", "startpos", ["e2e5"])),
            ("bad FEN", lambda: sf.legal_moves("chess", "8/8", [])),
        ]
        for words, call in cases:
            with self.subTest(words), self.assertRaisesRegex(sf.error, words):
                call()
