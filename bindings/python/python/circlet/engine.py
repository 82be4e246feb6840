"""Circlet's engine within this process, with the methods of python-chess's `SimpleEngine`.

A search runs on threads of its own. Waiting for it releases the GIL, and Ctrl-C stops it.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, cast, overload

from . import _circlet
from ._circlet import Move
from .board import Board
from .errors import EngineError
from .score import Cp, Mate, PovScore, Score

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Analysis", "Cp", "Engine", "InfoDict", "Limit", "Mate", "PlayResult", "PovScore", "Score"]


@dataclass(frozen=True)
class Limit:
    """A search ends at the first of these that it reaches. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: float | None = None
    mate: int | None = None
    """Ends on finding a mate in at most so many moves, which may be never."""
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not value >= 0:
                raise ValueError(f"the limit {name} is {value}, and must be 0 or more")


class InfoDict(TypedDict, total=False):
    """One line of play. A position without moves gets only a score, a depth of 0 and an empty `pv`."""

    score: PovScore
    pv: list[Move]
    multipv: int
    depth: int
    seldepth: int
    lowerbound: bool
    upperbound: bool
    nodes: int
    nps: int
    time: float
    hashfull: int
    tbhits: int


@dataclass(frozen=True)
class PlayResult:
    move: Move | None
    """`None` only if there is no legal move."""
    ponder: Move | None
    """The reply that the engine expects."""
    info: InfoDict


class Analysis:
    """A search in the background. Iterating gives each line as it is found, until the search ends."""

    def __init__(self, search: _circlet.Search, board: Board):
        self._search = search
        self._turn = board.turn
        self._lines = {1: _verdict(board)}
        self._moves: list[Move] | None = None

    @property
    def multipv(self) -> list[InfoDict]:
        """The latest of each line that has been taken from the search, best first."""
        return [self._lines[rank] for rank in sorted(self._lines)]

    @property
    def info(self) -> InfoDict:
        return self._lines[1]

    def stop(self) -> None:
        self._search.stop()

    def wait(self) -> PlayResult:
        """Waits for the end of the search."""
        for _ in self:
            pass
        move, ponder, *_ = [*(self._moves or []), None, None]
        return PlayResult(move, ponder, self.info)

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> InfoDict:
        while self._moves is None:
            try:
                lines, self._moves = self._search.next()
            except BaseException:
                self.stop()
                raise
            infos = [self._info(line) for line in lines]
            self._lines.update((info["multipv"], info) for info in infos)
            if infos and self._moves is None:
                return infos[0]
        raise StopIteration

    def _info(self, line: dict[str, Any]) -> InfoDict:
        is_mate, amount = line["score"]
        return cast(InfoDict, line | {"score": PovScore(Mate(amount) if is_mate else Cp(amount), self._turn)})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __del__(self) -> None:
        self.stop()


class Engine:
    """Plays and analyses any game, one search at a time.

    Threads that share an engine take turns in `play` and `analyse`. Any new search stops an `analysis`.
    """

    def __init__(self, options: Mapping[str, int | str | os.PathLike[str] | None] | None = None):
        self._engine = _circlet.Engine()
        self._turn_to_search = threading.RLock()
        self.configure(options or {})

    def configure(self, options: Mapping[str, int | str | os.PathLike[str] | None]) -> None:
        """Sets `Hash`, `Threads`, `Skill Level`, `EvalFile` or `TablePath`, as under UCI."""
        setters: dict[str, Callable[[Any], None]] = {
            "Hash": self._engine.set_hash,
            "Threads": self._engine.set_threads,
            "Skill Level": self._engine.set_skill_level,
            "EvalFile": self._engine.set_network_file,
            "TablePath": self._engine.set_table_path,
        }
        for name, value in options.items():
            known = next((known for known in setters if known.lower() == name.lower()), None)
            if known is None:
                raise EngineError(f"there is no option {name!r}, only {', '.join(setters)}")
            try:
                with self._turn_to_search:
                    setters[known](value)
            except (EngineError, OverflowError, TypeError) as error:
                raise EngineError(f"{known}: {error}") from None

    def play(self, board: Board, limit: Limit, *, root_moves: Iterable[Move] = ()) -> PlayResult:
        """The engine's move. It is not played on the board."""
        return self._finished(board, limit, 1, root_moves).wait()

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: Iterable[Move] = ()
    ) -> InfoDict: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[Move] = ()
    ) -> list[InfoDict]: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: Iterable[Move] = ()
    ) -> InfoDict | list[InfoDict]:
        """The best line, or with `multipv` a list of so many."""
        analysis = self._finished(board, limit, 1 if multipv is None else multipv, root_moves)
        return analysis.info if multipv is None else analysis.multipv

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, root_moves: Iterable[Move] = ()
    ) -> Analysis:
        """Starts a search and returns at once. Without a limit it goes on until it is stopped."""
        limit = Limit() if limit is None else limit
        _check_types(board, limit)
        with self._turn_to_search:
            return Analysis(self._engine.start(board._game, limit, multipv, list(root_moves)), board)

    def _finished(self, board: Board, limit: Limit, multipv: int, root_moves: Iterable[Move]) -> Analysis:
        _check_types(board, limit)
        clock = limit.white_clock if board.turn else limit.black_clock
        if all(it is None for it in (limit.time, limit.depth, limit.nodes, limit.mate, clock)):
            raise ValueError("the limit has no time, depth, nodes, mate or clock for the side to move")
        with (
            self._turn_to_search,
            self.analysis(board, limit, multipv=multipv, root_moves=root_moves) as analysis,
        ):
            analysis.wait()
            return analysis

    def evaluate(self, board: Board) -> PovScore:
        """The static evaluation. It searches nothing, and so does not see a hanging piece."""
        with self._turn_to_search:
            return PovScore(Cp(self._engine.evaluate(board._game)), board.turn)

    def clear(self) -> None:
        """Forgets all that earlier searches have learnt, as before a new game."""
        with self._turn_to_search:
            self._engine.clear()

    def quit(self) -> None:
        """Stops any search. Nothing else needs closing."""
        self._engine.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.quit()


def _check_types(board: object, limit: object) -> None:
    if not isinstance(board, Board):
        raise TypeError(f"the engine needs a circlet.Board, and not {board!r}")
    if not isinstance(limit, Limit):
        raise TypeError(f"the engine needs a circlet.Limit, such as Limit(time=1), and not {limit!r}")


def _verdict(board: Board) -> InfoDict:
    """What is known before any search."""
    if board.legal_moves or (outcome := board.outcome()) is None:
        return {}
    score = Cp(0) if outcome.winner is None else -Mate(0) if outcome.winner == board.turn else Mate(0)
    return {"score": PovScore(score, board.turn), "depth": 0, "pv": []}
