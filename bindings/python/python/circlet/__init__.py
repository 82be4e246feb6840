"""Boards, records and an engine for chess variants, in the manner of python-chess.

>>> import circlet
>>> board = circlet.Board("euchess")
>>> board.push_san("f5")
Move.from_uci('f3f5')
"""

from . import engine, pgn, pyffish
from ._circlet import VERSION, Move, Variant
from .board import Board, LegalMoves
from .catalog import define_variants, load_variants, variants
from .engine import Engine, Limit
from .errors import (
    AmbiguousMoveError,
    EngineError,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    PgnError,
    VariantError,
    VariantWarning,
)
from .values import BLACK, WHITE, Color, Outcome, Piece, Termination

__version__ = VERSION

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "Color",
    "Engine",
    "EngineError",
    "FenError",
    "IllegalMoveError",
    "InvalidMoveError",
    "LegalMoves",
    "Limit",
    "Move",
    "Outcome",
    "PgnError",
    "Piece",
    "Termination",
    "Variant",
    "VariantError",
    "VariantWarning",
    "define_variants",
    "engine",
    "load_variants",
    "pgn",
    "pyffish",
    "variants",
]
