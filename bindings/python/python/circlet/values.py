"""The small values that a board hands out."""

from dataclasses import dataclass
from enum import Enum

Color = bool
WHITE: Color = True
BLACK: Color = False


@dataclass(frozen=True)
class Piece:
    """A piece of one side. Its type is its lower-case letter in the game's FEN."""

    piece_type: str
    color: Color
    promoted: bool = False
    """Whether it is turned over as in shogi. It then keeps its letter."""

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        letter = symbol.removeprefix("+")
        if not (len(letter) == 1 and letter.isascii() and letter.isalpha()):
            raise ValueError(f"{symbol!r} is not the symbol of a piece")
        return cls(letter.lower(), letter.isupper(), letter != symbol)

    def symbol(self) -> str:
        """As in a FEN: `N` for White, `n` for Black, and `+P` if it is turned over."""
        return "+" * self.promoted + (self.piece_type.upper() if self.color else self.piece_type)

    def __str__(self) -> str:
        return self.symbol()


class Termination(Enum):
    """The rule that has ended a game."""

    CHECKMATE = "Checkmate"
    STALEMATE = "Stalemate"
    REPETITION = "Repetition"
    MOVE_RULE = "MoveRule"
    INSUFFICIENT_MATERIAL = "InsufficientMaterial"
    FLAG = "Flag"
    EXTINCTION = "Extinction"
    GIVEAWAY = "Giveaway"
    BARE_KING = "BareKing"
    EXPLOSION = "Explosion"
    CHECKS = "Checks"
    PERPETUAL_CHECK = "PerpetualCheck"
    MATED = "Mated"
    PAWN_DROP_MATE = "PawnDropMate"
    CASTLING = "Castling"
    CASTLING_LOST = "CastlingLost"
    PASSES = "Passes"
    FULL_BOARD = "FullBoard"
    PERPETUAL_CHASE = "PerpetualChase"
    MOVE_REPETITION = "MoveRepetition"
    BIKJANG = "Bikjang"
    COUNTING = "Counting"
    ONLY_PROMOTIONS = "OnlyPromotions"
    NIOL = "Niol"
    KNIGHT_MATE = "KnightMate"


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    termination: Termination
    winner: Color | None
    """`None` for a draw."""
    reason: str
    """In words, such as `Black mates`."""

    def result(self) -> str:
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]
