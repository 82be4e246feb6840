"""Searching, and how long work shares the interpreter."""

import signal
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import circlet
from circlet import Board, Engine, Limit, Move
from circlet.engine import Cp, Mate

MATE_IN_ONE = "7r/8/8/8/8/1k6/8/K7 b"


class EngineTest(unittest.TestCase):
    def test_it_plays_every_main_game(self) -> None:
        with Engine({"Hash": 1, "threads": 2}) as engine:
            for board in map(Board, ["euchess", "sloppyslippers", "stations"]):
                self.assertIn(engine.play(board, Limit(depth=2)).move, board.legal_moves)

    def test_a_score_has_both_points_of_view(self) -> None:
        info = Engine().analyse(Board(MATE_IN_ONE), Limit(depth=3))
        self.assertEqual((info["score"].relative, info["score"].white()), (Mate(1), Mate(-1)))
        self.assertEqual(info["pv"], [Move.from_uci("h8h1")])

    def test_scores_are_ordered_and_mates_have_numbers(self) -> None:
        scores = [Mate(0), Mate(-1), Mate(-5), Cp(-10), Cp(200), Mate(5), Mate(1), -Mate(0)]
        self.assertEqual(sorted(set(scores)), scores)
        self.assertEqual(
            [it.score(mate_score=999) for it in scores], [-999, -998, -994, -10, 200, 994, 998, 999]
        )

    def test_several_lines_among_some_moves(self) -> None:
        moves = {Move.from_uci("a2a3"), Move.from_uci("e2e4")}
        lines = Engine().analyse(Board(), Limit(depth=2), multipv=3, root_moves=moves)
        self.assertEqual(([it["multipv"] for it in lines], {it["pv"][0] for it in lines}), ([1, 2], moves))

    def test_a_finished_game_has_no_move(self) -> None:
        board = Board(MATE_IN_ONE)
        board.push_uci("h8h1")
        result = Engine().play(board, Limit(depth=1))
        self.assertEqual((result.move, result.info["score"].white()), (None, Mate(0)))

    def test_an_analysis_runs_until_it_is_stopped(self) -> None:
        engine = Engine()
        earlier, analysis = engine.analysis(Board()), engine.analysis(Board())
        earlier.stop()
        self.assertTrue(any(info["depth"] >= 3 for info in analysis))
        analysis.stop()
        self.assertIn(analysis.wait().move, Board().legal_moves)

    def test_threads_take_turns(self) -> None:
        analyse = partial(Engine().analyse, Board(), Limit(depth=4))
        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(list(pool.map(lambda _: analyse()["depth"], range(3))), [4] * 3)

    def test_bad_settings_name_their_cause(self) -> None:
        for name, value in [
            ("Hash", 0),
            ("Hash", -1),
            ("Threads", "two"),
            ("Colour", 1),
            ("EvalFile", "missing"),
        ]:
            with self.assertRaisesRegex(circlet.EngineError, name):
                Engine({name: value})  # type: ignore[dict-item]
        with self.assertRaisesRegex(ValueError, "time is nan"):
            Limit(time=float("nan"))
        with self.assertRaisesRegex(circlet.EngineError, "multipv"):
            Engine().analyse(Board(), Limit(nodes=1e3), multipv=0)
        with self.assertRaisesRegex(ValueError, "side to move"):
            Engine().play(Board(), Limit(black_clock=1))

    def assert_yields_to_ctrl_c(self, endless: Callable[[], object]) -> None:
        """Only a thread that gets the GIL can send the signal."""
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, handler)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            endless()

    def test_perft_yields_to_ctrl_c(self) -> None:
        self.assert_yields_to_ctrl_c(lambda: Board("euchess").perft(20))

    def test_a_search_yields_to_ctrl_c(self) -> None:
        engine = Engine()
        self.assert_yields_to_ctrl_c(lambda: engine.play(Board(), Limit(depth=200)))
        self.assertEqual(engine.play(Board(MATE_IN_ONE), Limit(depth=2)).move, Move.from_uci("h8h1"))
