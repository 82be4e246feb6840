"""The games that can be asked for by name."""

import os
import warnings

from . import _circlet
from .errors import VariantError, VariantWarning


def variants() -> list[str]:
    """The names of all games, the loaded ones included."""
    return _circlet.variant_names()


def load_variants(path: str | os.PathLike[str]) -> list[str]:
    """Adds the games of a variant file or of a page with Interactive Diagrams, and returns their names.

    A section replaces any game of the same name, though not on the boards that exist already. One that
    is refused causes a `VariantWarning`, or a `VariantError` if all are.
    """
    return _loaded_names(_circlet.load_file(path))


def define_variants(text: str) -> list[str]:
    """Like `load_variants`, for the text of such a file."""
    return _loaded_names(_circlet.load_text(text))


def _loaded_names(sections: list[tuple[str, list[str], list[str]]]) -> list[str]:
    names = [name for name, problems, _ in sections if not problems]
    refusals = [f"[{name}] is refused: {'; '.join(problems)}" for name, problems, _ in sections if problems]
    if not names:
        raise VariantError("\n".join(refusals))
    remarks = [f"[{name}] {remark}" for name, _, remarks in sections for remark in remarks]
    for message in refusals + remarks:
        warnings.warn(message, VariantWarning, stacklevel=3)
    return names
