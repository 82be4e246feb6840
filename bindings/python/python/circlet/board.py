"""A position of any game, with the moves that have led to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ._circlet import Game, Move, Variant
from .values import BLACK, WHITE, Color, Outcome, Piece, Termination


class Board:
    """A game in progress. It only ever holds legal positions, and plays only legal moves.

    Squares go by their names, such as `"e4"`. A lone FEN, as in `Board(fen)`, means chess.
    """

    def __init__(self, variant: str | Variant = "chess", fen: str | None = None, *, chess960: bool = False):
        if fen is None and isinstance(variant, str) and "/" in variant:
            variant, fen = "chess", variant
        self._game = Game(_rules(variant), fen, chess960)

    @classmethod
    def _of(cls, game: Game) -> Board:
        board = cls.__new__(cls)
        board._game = game
        return board

    @property
    def variant(self) -> Variant:
        return self._game.variant()

    @property
    def chess960(self) -> bool:
        """Whether castling is written as the king taking its partner."""
        return self._game.is_chess960()

    def fen(self) -> str:
        return self._game.fen()

    def set_fen(self, fen: str) -> None:
        """Sets up a position of the same game, and forgets the moves."""
        self._game = Game(self.variant, fen, self.chess960)

    def reset(self) -> None:
        """Sets up the game's start position, and forgets the moves."""
        self._game = Game(self.variant, None, self.chess960)

    def copy(self, *, stack: bool = True) -> Board:
        return self._of(self._game.copy() if stack else self._game.restarted(False))

    def root(self) -> Board:
        """A copy from before the first move."""
        return self._of(self._game.restarted(True))

    @property
    def turn(self) -> Color:
        return self._game.turn()

    @property
    def fullmove_number(self) -> int:
        return self._game.move_number()

    @property
    def halfmove_clock(self) -> int:
        return self._game.halfmove_clock()

    def ply(self) -> int:
        """The plies since the start of the game, to judge by the move number."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def zobrist_hash(self) -> int:
        """A hash of all but the counters. It has a meaning only within one game and one release."""
        return self._game.key()

    def piece_at(self, square: str) -> Piece | None:
        symbol = self._game.piece_on(square)
        return None if symbol is None else Piece.from_symbol(symbol)

    def piece_map(self) -> dict[str, Piece]:
        return {square: Piece.from_symbol(symbol) for square, symbol in self._game.pieces()}

    def hand(self, color: Color) -> list[Piece]:
        """What a side could drop or gate, once for each piece."""
        return [Piece.from_symbol(symbol) for symbol in self._game.hand(color)]

    def walls(self) -> list[str]:
        """The squares that hold a wall or the duck."""
        return self._game.walls()

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self)

    def is_legal(self, move: Move) -> bool:
        return self._game.is_legal(move)

    def is_capture(self, move: Move) -> bool:
        return self._game.traits(move)[0]

    def is_en_passant(self, move: Move) -> bool:
        return self._game.traits(move)[1]

    def is_castling(self, move: Move) -> bool:
        return self._game.traits(move)[2]

    def gives_check(self, move: Move) -> bool:
        return self._game.traits(move)[3]

    def parse_uci(self, uci: str) -> Move:
        return self._game.parse_uci(uci)

    def parse_san(self, san: str) -> Move:
        """Also reads long algebraic notation, coordinates, and the notations of shogi and Xiangqi."""
        return self._game.parse_san(san)

    def uci(self, move: Move) -> str:
        return self.parse_uci(move.uci()).uci()

    def san(self, move: Move) -> str:
        return self._game.san(move)

    def variation_san(self, moves: Iterable[Move]) -> str:
        """A line from this position with its numbers, such as `1...e5 2. Nf3`."""
        board, words = self.copy(stack=False), list[str]()
        for move in moves:
            number = board.fullmove_number
            prefix = f"{number}. " if board.turn == WHITE else "" if words else f"{number}..."
            words.append(prefix + board.san(move))
            board.push(move)
        return " ".join(words)

    def push(self, move: Move) -> None:
        self._game.push(move)

    def push_uci(self, uci: str) -> Move:
        self.push(move := self.parse_uci(uci))
        return move

    def push_san(self, san: str) -> Move:
        self.push(move := self.parse_san(san))
        return move

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""
        return _existing(self._game.pop())

    def peek(self) -> Move:
        return _existing(self._game.peek())

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves so far."""
        return self._game.moves()

    def outcome(self, *, claim_draw: bool = True) -> Outcome | None:
        """How the rules end the game in this position, if they do.

        Without `claim_draw`, play goes on past a repetition, the move rule and makruk's count.
        """
        if (found := self._game.outcome()) is None:
            return None
        ending, winner, reason, leaves_moves = found
        termination = Termination(ending)
        needs_claim = leaves_moves and termination is not Termination.INSUFFICIENT_MATERIAL
        return None if needs_claim and not claim_draw else Outcome(termination, winner, reason)

    def is_game_over(self, *, claim_draw: bool = True) -> bool:
        return self.outcome(claim_draw=claim_draw) is not None

    def result(self, *, claim_draw: bool = True) -> str:
        outcome = self.outcome(claim_draw=claim_draw)
        return "*" if outcome is None else outcome.result()

    def is_check(self) -> bool:
        return bool(self._game.checked_pieces())

    def is_checkmate(self) -> bool:
        return self._has_ended_by(Termination.CHECKMATE, Termination.MATED)

    def is_stalemate(self) -> bool:
        return self._has_ended_by(Termination.STALEMATE)

    def _has_ended_by(self, *terminations: Termination) -> bool:
        outcome = self.outcome()
        return outcome is not None and outcome.termination in terminations

    def has_insufficient_material(self, color: Color) -> bool:
        return self._game.has_insufficient_material(color)

    def is_insufficient_material(self) -> bool:
        return all(map(self.has_insufficient_material, (WHITE, BLACK)))

    def is_repetition(self, count: int = 3) -> bool:
        """Whether the position has occurred so many times."""
        return self._game.occurrences() >= count

    def perft(self, depth: int) -> int:
        """The number of move sequences of this length."""
        return self._game.perft(depth)

    def divide(self, depth: int) -> dict[Move, int]:
        """Each legal move with its share of `perft`."""
        if depth < 1:
            raise ValueError(f"the depth {depth} is less than 1")
        board, counts = self.copy(stack=False), {}
        for move in self.legal_moves:
            board.push(move)
            counts[move] = board.perft(depth - 1)
            board.pop()
        return counts

    def svg(self, *, orientation: Color = WHITE, squares: Iterable[str] | None = None) -> str:
        """A picture, in which `squares` are tinted. By default those are the last move's."""
        if squares is None:
            last = self._game.peek()
            squares = filter(None, {last.from_square, last.to_square} if last else ())
        return self._game.svg(orientation, sorted(squares))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._game.diagram().rstrip()

    def __repr__(self) -> str:
        return f"Board({self.variant.name!r}, {self.fen()!r}{', chess960=True' * self.chess960})"

    def __eq__(self, other: object) -> bool:
        """Boards are equal if they have the same rules and the same FEN."""
        return self._game.has_position_of(other._game) if isinstance(other, Board) else NotImplemented

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[str, str, bool, list[Move]]]:
        return _replayed, (self.variant.name, self.root().fen(), self.chess960, self.move_stack)


class LegalMoves:
    """The legal moves of a board as it is now. `len` and `in` do not list them."""

    def __init__(self, board: Board):
        self.board = board

    def __iter__(self) -> Iterator[Move]:
        return iter(self.board._game.legal_moves())

    def __len__(self) -> int:
        return self.board._game.count_moves()

    def count(self) -> int:
        return len(self)

    def __contains__(self, move: Move) -> bool:
        return self.board.is_legal(move)

    def __repr__(self) -> str:
        return f"<LegalMoves ({', '.join(map(self.board.san, self))})>"


def _rules(variant: str | Variant) -> Variant:
    return variant if isinstance(variant, Variant) else Variant(variant)


def _existing(last: Move | None) -> Move:
    if last is None:
        raise IndexError("no move has been played")
    return last


def _replayed(variant: str, fen: str, chess960: bool, moves: list[Move]) -> Board:
    board = Board(variant, fen, chess960=chess960)
    for move in moves:
        board.push(move)
    return board
