"""The functions and constants of pyffish, Fairy-Stockfish's module, for every game that Circlet plays.

`import circlet.pyffish as sf` is the only change that a script needs. The games that it loads are not
those of `circlet.Board`.
"""

import os

from ._circlet import (
    VERSION,
    captures_to_hand,
    game_result,
    get_fen,
    get_fog_fen,
    get_san,
    get_san_moves,
    gives_check,
    has_insufficient_material,
    is_capture,
    is_immediate_game_end,
    is_optional_game_end,
    legal_moves,
    load_variant_config,
    load_variant_path,
    piece_to_partner,
    start_fen,
    validate_fen,
    variants,
)
from .errors import PyffishError

__all__ = [
    "FEN_INVALID_PROMOTED_PIECE",
    "FEN_OK",
    "NOTATION_DEFAULT",
    "NOTATION_JANGGI",
    "NOTATION_LAN",
    "NOTATION_SAN",
    "NOTATION_SHOGI_HODGES",
    "NOTATION_SHOGI_HODGES_NUMBER",
    "NOTATION_SHOGI_HOSKING",
    "NOTATION_THAI_LAN",
    "NOTATION_THAI_SAN",
    "NOTATION_XIANGQI_WXF",
    "VALUE_DRAW",
    "VALUE_MATE",
    "captures_to_hand",
    "error",
    "game_result",
    "get_fen",
    "get_fog_fen",
    "get_san",
    "get_san_moves",
    "gives_check",
    "has_insufficient_material",
    "info",
    "is_capture",
    "is_immediate_game_end",
    "is_optional_game_end",
    "legal_moves",
    "load_variant_config",
    "piece_to_partner",
    "set_option",
    "start_fen",
    "two_boards",
    "validate_fen",
    "variants",
    "version",
]

error = PyffishError

VALUE_DRAW = 0
VALUE_MATE = 32000

FEN_OK = 1
FEN_INVALID_PROMOTED_PIECE = -12

NOTATION_DEFAULT = 0
NOTATION_SAN = 1
NOTATION_LAN = 2
NOTATION_SHOGI_HOSKING = 3
NOTATION_SHOGI_HODGES = 4
NOTATION_SHOGI_HODGES_NUMBER = 5
NOTATION_JANGGI = 6
NOTATION_XIANGQI_WXF = 7
NOTATION_THAI_SAN = 8
NOTATION_THAI_LAN = 9

# pyffish accepts these, but none of its functions searches.
_IDLE_OPTIONS = {
    "clear hash",
    "debug log file",
    "evalfile",
    "hash",
    "move overhead",
    "multipv",
    "nodestime",
    "ponder",
    "skill level",
    "slow mover",
    "syzygy50moverule",
    "syzygypath",
    "syzygyprobedepth",
    "syzygyprobelimit",
    "threads",
    "uci_analysemode",
    "uci_chess960",
    "uci_elo",
    "uci_limitstrength",
    "uci_showwdl",
    "uci_variant",
    "use nnue",
    "usemillisec",
}


def version() -> tuple[int, int, int]:
    """The release of pyffish whose answers this module gives."""
    return 0, 0, 90


def info() -> str:
    return f"Fairy-Stockfish's Python interface, as offered by Circlet {VERSION}"


def set_option(name: str, value: object) -> None:
    """`VariantPath` loads variant files. As in pyffish, the options of the search have no effect."""
    option = name.lower()
    if option == "variantpath":
        for path in str(value).split(os.pathsep):
            if path not in ("", "<empty>"):
                load_variant_path(path)
    elif option == "tsumemode":
        if str(value) == "true":
            raise error("Circlet does not offer TsumeMode")
    elif option not in _IDLE_OPTIONS:
        raise error(f"there is no option {name!r}")


def two_boards(variant: str) -> bool:
    """False for every game that Circlet plays. Any other raises an error."""
    start_fen(variant)
    return False
