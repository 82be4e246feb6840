"""What bad input raises. Each message names the cause."""


class VariantError(ValueError):
    """A game is unknown or refused, or a variant file cannot be used."""


class VariantWarning(UserWarning):
    """A variant file has loaded, but a section is refused or may not mean what it seems to."""


class FenError(ValueError):
    """A FEN is unreadable, or its position is impossible."""


class InvalidMoveError(ValueError):
    """A text does not have the form of a move."""


class IllegalMoveError(ValueError):
    """A move is not legal in the position."""


class AmbiguousMoveError(ValueError):
    """A text fits several legal moves."""


class PgnError(ValueError):
    """A game cannot be read or written."""


class EngineError(ValueError):
    """The engine refuses a setting."""


class PyffishError(ValueError, SystemError):
    """Any refusal of `circlet.pyffish`. pyffish raises one base class or the other for an illegal move."""
