"""Games as PGN, with their comments and variations, in the manner of `chess.pgn`."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import IO, Any

from . import _circlet
from ._circlet import Move, Variant
from .board import Board, _rules
from .errors import PgnError

__all__ = ["ChildNode", "Game", "GameNode", "read_game", "read_games"]

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
_PIECE_SIZE = 1 << 16


class GameNode:
    """A position in a game. The first of its `variations` continues the line."""

    parent: GameNode | None = None
    move: Move | None = None

    def __init__(self) -> None:
        self.variations: list[ChildNode] = []
        self.comments: list[str] = []
        self._position: Board | None = None

    @property
    def comment(self) -> str:
        """All of the `comments` as one text."""
        return " ".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = [text] if text else []

    def _known_position(self) -> Board | None:
        """The root has one, and so has a null move, which no board can play."""
        return self._position

    def board(self) -> Board:
        """A new board with this position, and the moves since the start or the last null move."""
        node, moves = self, []
        while (start := node._known_position()) is None:
            assert isinstance(node, ChildNode)
            moves.append(node.move)
            node = node.parent
        board = start.copy()
        for move in reversed(moves):
            board.push(move)
        return board

    def game(self) -> Game:
        node = self
        while node.parent is not None:
            node = node.parent
        assert isinstance(node, Game)
        return node

    def next(self) -> ChildNode | None:
        return self.variations[0] if self.variations else None

    def mainline(self) -> list[ChildNode]:
        """The nodes that follow this one."""
        nodes, node = [], self.next()
        while node is not None:
            nodes.append(node)
            node = node.next()
        return nodes

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline()]

    def end(self) -> GameNode:
        return [self, *self.mainline()][-1]

    def is_end(self) -> bool:
        return not self.variations

    def add_variation(
        self, move: Move, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move after those that this node has. Whether it is legal shows when it is played or written."""
        node = ChildNode(self, move)
        node.comment, node.starting_comment, node.nags = comment, starting_comment, set(nags)
        return node

    def add_main_variation(self, move: Move, *, comment: str = "", nags: Iterable[int] = ()) -> ChildNode:
        node = self.add_variation(move, comment=comment, nags=nags)
        self.variations.insert(0, self.variations.pop())
        return node

    def add_line(self, moves: Iterable[Move]) -> GameNode:
        """Adds moves one after another, and returns the last node."""
        node = self
        for move in moves:
            node = node.add_variation(move)
        return node

    def _repr_svg_(self) -> str:
        return self.board().svg()


class ChildNode(GameNode):
    """The position after a move."""

    parent: GameNode
    move: Move

    def __init__(self, parent: GameNode, move: Move):
        if not isinstance(move, Move):
            raise TypeError(f"a node needs a Move, such as from Board.parse_san, and not {move!r}")
        super().__init__()
        self.parent, self.move = parent, move
        self.starting_comments: list[str] = []
        self.nags: set[int] = set()
        parent.variations.append(self)

    @property
    def starting_comment(self) -> str:
        """What stands before the move, if that opens a variation."""
        return " ".join(self.starting_comments)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self.starting_comments = [text] if text else []

    def san(self) -> str:
        return self.parent.board().san(self.move) if self.move else "--"

    def __repr__(self) -> str:
        return f"<ChildNode {self.move}>"


class Game(GameNode):
    """The root of a game. `str` gives its PGN.

    Its `Variant` and `FEN` headers say where it starts. `setup` sets both from a board.
    """

    def __init__(self, headers: Mapping[str, str] | None = None):
        super().__init__()
        self.headers = {**_ROSTER, **(headers or {})}
        self._described = self._description()

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """A board's moves and its result."""
        game = cls({"Result": board.result()})
        game.setup(board.root())
        game.add_line(board.move_stack)
        return game

    def setup(self, board: Board) -> None:
        """Starts the game from a board's present position."""
        self.headers.update(Variant=board.variant.name, FEN=board.fen())
        if board == Board() and not board.chess960:
            del self.headers["Variant"], self.headers["FEN"]
        self._start_from(board.copy(stack=False))

    def _start_from(self, board: Board) -> None:
        self._position, self._described = board, self._description()

    def _description(self) -> tuple[str, str | None]:
        return self.headers.get("Variant", "chess"), self.headers.get("FEN")

    def _known_position(self) -> Board | None:
        if self._position is None or self._described != self._description():
            self._start_from(Board(*self._description()))
        return self._position

    def __str__(self) -> str:
        nodes, waiting = [], list[GameNode]([self])
        for number, parent in enumerate(waiting):
            for node in parent.variations:
                if not all(0 <= nag <= 255 for nag in node.nags):
                    raise PgnError(f"the glyphs of {node.move} are {node.nags}, and must be from 0 to 255")
                notes = (node.starting_comments, node.comments, sorted(node.nags))
                nodes.append((number, node.move.uci() if node.move else "--", notes))
                waiting.append(node)
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return _circlet.write_pgn(self.board()._game, tags, self.comments, nodes).rstrip()

    def __repr__(self) -> str:
        return f"<Game {self.headers.get('White')!r} against {self.headers.get('Black')!r}>"


class _Games(Iterator[Game]):
    """The games of an open file. It does not keep the file alive."""

    def __init__(self, handle: IO[Any], variant: str | Variant | None):
        read = _piecewise(weakref.proxy(handle))
        self._reader = _circlet.Reader(read, None if variant is None else _rules(variant))
        self.offset = _offset(handle)

    def __next__(self) -> Game:
        if (found := self._reader.next()) is None:
            raise StopIteration
        tags, ((_, _, (_, comments, _), start), *children) = found
        assert start is not None
        game = Game(dict(tags))
        game.comments = comments
        game._start_from(Board._of(start))
        nodes: list[GameNode] = [game]
        for parent, move, (preface, comments, glyphs), position in children:
            node = ChildNode(nodes[parent], move)
            node.starting_comments, node.comments, node.nags = preface, comments, set(glyphs)
            node._position = None if position is None else Board._of(position)
            nodes.append(node)
        return game


def _piecewise(handle: IO[Any]) -> Callable[[], bytes]:
    def read() -> bytes:
        piece: str | bytes = handle.read(_PIECE_SIZE)
        return piece.encode(errors="surrogateescape") if isinstance(piece, str) else piece

    return read


def _offset(handle: IO[Any]) -> int | None:
    return handle.tell() if handle.seekable() else None


_open_files: weakref.WeakKeyDictionary[IO[Any], _Games] = weakref.WeakKeyDictionary()


def read_game(handle: IO[str] | IO[bytes], variant: str | Variant | None = None) -> Game | None:
    """The next game of an open file, or `None` at its end. `variant` is for games that name none.

    A bad game raises `PgnError`, and the next call reads the one after it. The file is read ahead, so
    its `tell` is not where a game starts.
    """
    if not hasattr(handle, "read"):
        raise TypeError("read_game needs an open file or an io.StringIO; read_games also takes a path")
    games = _open_files.get(handle)
    if games is None or games.offset != _offset(handle):
        games = _open_files[handle] = _Games(handle, variant)
    try:
        return next(games, None)
    finally:
        games.offset = _offset(handle)


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str | Variant | None = None,
    *,
    on_error: Callable[[PgnError], object] | None = None,
) -> Iterator[Game]:
    """The games of a file, one in memory at a time. A path or a binary file may have any usual encoding.

    A bad game raises `PgnError`. With `on_error`, that is given the error instead, and reading goes on.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as handle:
            yield from read_games(handle, variant, on_error=on_error)
        return
    while True:
        try:
            game = read_game(source, variant)
        except PgnError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if game is None:
            return
        yield game
