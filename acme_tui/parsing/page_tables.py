"""The numbered tables and lists in a page's Markdown, and the dice that each is rolled with."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from msgspec import Struct

from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.page_text import page_tree
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_RANGE = re.compile(r"([+-]?\d{1,4})(?: ?(?:-|to) ?(\d{1,4}))?\.?")
_LISTED = re.compile(r"\d{1,4}(?:, ?\d{1,4})+")
_OR_MORE = re.compile(r"(\d{1,4}) ?(?:\+|or (?:more|higher|over))|(?:≥|>=) ?(\d{1,4})")
_OR_LESS = re.compile(r"(-?\d{1,4}) ?(?:-|or (?:less|lower|under))|(?:≤|<=) ?(-?\d{1,4})")
_DICE = re.compile(r"\b(?!d\b(?!%))([1-9]?)d(%|\d{1,4})?(?!\w)(?: ?([+-]) ?(\d\d?)\b)?")
# The part of a title whose dice are the table's, and not those of `2D marines`.
_ASKED_FOR = re.compile(r"\(.*\)|\b(?:roll|throw)\b.*", re.IGNORECASE)
_ENDLESS = 10**9
_USUAL_DICE = {"1D": (1, 6), "2D": (2, 12), "3D": (3, 18), "D66": (11, 66)}


class TableRow(Struct, frozen=True):
    numbers: str  # as they were written
    low: int
    high: int
    text: str


class PageTable(Struct, frozen=True):
    title: str  # the heading or line above it, if there is one
    dice: str
    rows: tuple[TableRow, ...]


def tables_in(text: str) -> list[PageTable]:
    """Those that can be rolled on: every row has its numbers, and the dice can be told."""
    tree = page_tree(text)
    return list(_tables_under(tree)) if tree else []


def numbered_titles(tables: Iterable[PageTable]) -> list[str]:
    """What each is offered as: its number, and its title or else its dice."""
    return [f"{number} {table.title or table.dice}" for number, table in enumerate(tables, 1)]


def row_for(rows: Sequence[TableRow], total: int) -> TableRow:
    """The one row for a total. One that is past either end takes the row at that end."""
    lowest, highest = min(row.low for row in rows), max(row.high for row in rows)
    number = min(max(total, lowest), highest)
    found = [row for row in rows if row.low <= number <= row.high]
    if not found:
        raise Refusal(f"The table has no row for {number}.")
    if len(found) > 1:
        first, second = found[:2]
        raise Refusal(f"The table has two rows for {number}: {first.numbers} and {second.numbers}.")
    return found[0]


def write_rows(rows: Iterable[TableRow]) -> str:
    """The rows as a roll keeps them, so that it can be corrected after the page has changed."""
    return "\n".join(f"{row.numbers}\t{row.text}" for row in rows)


def read_rows(kept: str) -> list[TableRow]:
    lines = (line.partition("\t") for line in kept.split("\n"))
    return [row for numbers, _, text in lines if (row := _row(numbers, text))]


def _tables_under(parent: "SyntaxTreeNode") -> Iterator[PageTable]:
    title = ""
    for block in parent.children:
        if block.type == "table":
            yield from _rollable(title, *_table_cells(block))
        elif block.type == "ordered_list":
            yield from _rollable(title, "", _list_items(block))
        elif block.type in ("blockquote", "bullet_list", "list_item"):
            yield from _tables_under(block)
        title = _title_after(block, title)


def _title_after(block: "SyntaxTreeNode", title: str) -> str:
    """What a table beneath the block is called. A sentence leaves it under the last heading."""
    if block.type not in ("heading", "paragraph"):
        return ""
    last_line = _text_of(block).rpartition("\n")[2]
    if title and block.type == "paragraph" and last_line.endswith((".", "!", "?")):
        return title
    return shorten(last_line, limits.NAME, placeholder="…").rstrip(":. ")


def _text_of(block: "SyntaxTreeNode") -> str:
    """Its words without their markup, with a line for each line or paragraph."""
    lines = [
        "".join("\n" if part.type.endswith("break") else part.content for part in token.children)
        for token in block.to_tokens()
        if token.children
    ]
    return "\n".join(lines)


def _list_items(block: "SyntaxTreeNode") -> list[tuple[str, str]]:
    numbers = [item.info for item in block.children]
    if len(set(numbers)) == 1:  # written as 1. 1. 1., for Markdown to count
        numbers = [str(int(numbers[0]) + at) for at in range(len(numbers))]
    return list(zip(numbers, map(_text_of, block.children), strict=True))


def _table_cells(block: "SyntaxTreeNode") -> tuple[str, list[tuple[str, str]]]:
    """The first column's heading, and each row's numbers and text."""
    lines = [line for part in block.children for line in part.children]
    headings, *body = [list(map(_text_of, line.children)) for line in lines]
    starts = _places_of_numbers(headings)
    return headings[0], [
        (cells[start], _cells_as_text(headings[start + 1 : end], cells[start + 1 : end]))
        for start, end in zip(starts, [*starts[1:], len(headings)], strict=True)
        for cells in body
        if any(cells[start:end])
    ]


def _places_of_numbers(headings: list[str]) -> list[int]:
    """Where the first heading comes again, the table is printed in parts side by side."""
    if not headings[0]:
        return [0]
    return [at for at, heading in enumerate(headings) if heading == headings[0]]


def _cells_as_text(headings: list[str], cells: list[str]) -> str:
    """The first cell speaks for itself, and the others follow their headings."""
    others = [
        f"{heading}: {cell}" if heading else cell
        for heading, cell in zip(headings[1:], cells[1:], strict=True)
        if cell
    ]
    return "; ".join(filter(None, cells[:1] + others))


def _rollable(title: str, heading: str, cells: list[tuple[str, str]]) -> Iterator[PageTable]:
    rows = tuple(row for numbers, text in cells if (row := _row(numbers, text)))
    if len(rows) < 2 or len(rows) < len(cells):
        return
    asked_for = _ASKED_FOR.search(title)
    named = _dice_named(heading) or _dice_named(asked_for[0] if asked_for else "")
    if dice := named or _dice_covering(rows) or _dice_named(title):
        yield PageTable(title, dice, rows)


def _row(numbers: str, text: str) -> TableRow | None:
    numbers = " ".join(numbers.split())
    span = _span(numbers.lower().translate(DASHES))
    if span is None or span[0] > span[1]:
        return None
    return TableRow(numbers, *span, " ".join(text.split())[: limits.LINE])


def _span(numbers: str) -> tuple[int, int] | None:
    if match := _RANGE.fullmatch(numbers):
        return _face(match[1]), _face(match[2] or match[1])
    if _LISTED.fullmatch(numbers):
        faces = list(map(int, numbers.split(",")))
        return (faces[0], faces[-1]) if faces == list(range(faces[0], faces[-1] + 1)) else None
    if match := _OR_MORE.fullmatch(numbers):
        return _face(match[1] or match[2]), _ENDLESS
    if match := _OR_LESS.fullmatch(numbers):
        return -_ENDLESS, _face(match[1] or match[2])
    return None


def _face(number: str) -> int:
    return 100 if number == "00" else int(number)


def _dice_named(heading: str) -> str:
    named = _DICE.search(heading.lower().translate(DASHES))
    if not named:
        return ""
    count, sides = int(named[1] or 1), int((named[2] or "6").replace("%", "100"))
    if sides < 2 or count * sides > limits.SIDES:
        return ""
    return _dice_text(count, sides) + "".join(filter(None, named.group(3, 4)))


def _dice_text(count: int, sides: int) -> str:
    if sides == 6:
        return f"{count}D"
    if count > 1:
        return f"{count}d{sides}"
    return "D66" if sides == 66 else f"d{sides}"


def _dice_covering(rows: Sequence[TableRow]) -> str:
    """The dice whose least total is in the lowest row, and whose greatest is in the highest."""
    first, last = min(rows, key=lambda row: row.low), max(rows, key=lambda row: row.high)
    for dice, (least, most) in _USUAL_DICE.items():
        starts = first.low in (least, -_ENDLESS) and least <= first.high
        ends = last.high in (most, _ENDLESS) and last.low <= most
        if starts and ends:
            return dice
    sides = last.low if last.high == _ENDLESS else last.high
    # There is no die of 66 sides: that is how two d6 are asked for.
    return f"d{sides}" if first.low == 1 and 2 <= sides <= limits.SIDES and sides != 66 else ""
