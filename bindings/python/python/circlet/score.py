"""Evaluations, with python-chess's methods."""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering
from typing import overload

from .values import BLACK, WHITE, Color


@total_ordering
@dataclass(frozen=True, repr=False)
class Score:
    """Centipawns or the moves to a mate, for one side. `Cp` and `Mate` make them, and they can be sorted."""

    _amount: int
    _mate_sign: int
    """1 if the side mates, -1 if it is mated, and otherwise 0."""

    def is_mate(self) -> bool:
        return self._mate_sign != 0

    def mate(self) -> int | None:
        """The moves to mate, which are negative for the side that is mated."""
        return self._amount if self.is_mate() else None

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate has `mate_score` less its moves."""
        if not self.is_mate():
            return self._amount
        return None if mate_score is None else self._mate_sign * mate_score - self._amount

    def _rank(self) -> tuple[int, int]:
        return self._mate_sign, -self._amount if self.is_mate() else self._amount

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __neg__(self) -> Score:
        return Score(-self._amount, -self._mate_sign)

    def __str__(self) -> str:
        if self.is_mate():
            return f"#{'+' if self._mate_sign > 0 else '-'}{abs(self._amount)}"
        return f"{self._amount:+d}" if self._amount else "0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})" if self.is_mate() else f"Cp({self})"


def Cp(centipawns: int) -> Score:
    return Score(centipawns, 0)


def Mate(moves: int) -> Score:
    """With 0 or fewer moves, the side is mated."""
    return Score(moves, 1 if moves > 0 else -1)


@dataclass(frozen=True)
class PovScore:
    """A score for the side to move, which can be had for either side."""

    relative: Score
    turn: Color

    def pov(self, color: Color) -> Score:
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        return self.pov(WHITE)

    def black(self) -> Score:
        return self.pov(BLACK)

    def is_mate(self) -> bool:
        return self.relative.is_mate()
