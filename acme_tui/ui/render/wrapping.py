"""Wrapping that keeps a date or a number on the same line as its label."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells
from rich.text import Text

_DATE = re.compile(r"\d{3}-\d{4}|\d{4}-\d\d-\d\d|Day \d")
# In cells: the longest clause that is kept whole if it has a date, and if it is one of a list.
_LONGEST_DATED, _LONGEST_ITEM = 48, 20
_FIGURE = r"[-+−(#]?\d"
_AFTER_CLAUSE = re.compile(r"(?<=[,.;] )(?=\S)|(?<= )(?=\([a-z])")
# Where a line may break within a clause. Each is tried on what the one before left too long.
_BREAKS = (
    re.compile(rf"(?<=[^\d%] )(?!{_FIGURE})(?=\S)|(?<=  )(?=\S)"),  # with no figure on either side
    re.compile(rf"(?<= )(?!{_FIGURE})(?=\S)"),  # not before a figure
    re.compile(r"(?<= )(?=\S)"),
)


def _pieces(text: str, width: int, level: int = 0) -> Iterator[str]:
    if level == len(_BREAKS):
        yield from chop_cells(text, width)
        return
    for piece in _BREAKS[level].split(text):
        if cell_len(piece.rstrip()) <= width:
            yield piece
        else:
            yield from _pieces(piece, width, level + 1)


def _unbroken(text: str, width: int) -> Iterator[str]:
    """The text in pieces that each stay on one line, with the spaces that follow them."""
    for clause in _AFTER_CLAUSE.split(text):
        longest = _LONGEST_DATED if _DATE.search(clause) else _LONGEST_ITEM
        if cell_len(clause.rstrip()) <= min(width, longest):
            yield clause
        else:
            yield from _pieces(clause, width)


def wrap(text: Text, width: int, indent: int = 0) -> list[Text]:
    """Wrap it to that width, with every line after the first indented."""
    starts, place, room = [], 0, width
    for piece in _unbroken(text.plain, max(width - indent, 1)):
        if place and piece.strip() and cell_len(piece.rstrip()) > room:
            starts.append(place)
            room = width - indent
        place += len(piece)
        room -= cell_len(piece)
    first, *rest = text.divide(starts)
    for part in (first, *rest):
        part.rstrip()
    return [first, *(Text.assemble(" " * indent, part) for part in rest)]
