"""A page's Markdown as lines. Its line breaks are kept, and HTML is only text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from acme_tui.parsing.page_text import page_tree
from acme_tui.ui.render.text import fitted, line, lines
from acme_tui.ui.render.wrapping import wrap

if TYPE_CHECKING:  # a screen with no page has no need of it
    from markdown_it.tree import SyntaxTreeNode as Node

_ROLES = {"strong": "bold", "em": "italic", "s": "strike", "code_inline": "warn"}
_GAP = 2  # between a table's columns
_NARROWEST = 8  # cells; what is nested deeper than this allows is indented no further


@lru_cache(maxsize=8)
def page_lines(text: str, width: int) -> list[Text]:
    tree = page_tree(text)
    return _blocks(tree.children, width, spaced=True) if tree else lines(text.splitlines())


def _blocks(blocks: Iterable["Node"], width: int, *, spaced: bool) -> list[Text]:
    found: list[Text] = []
    for block in blocks:
        if found and spaced:
            found.append(line())
        found += _block(block, width)
    return found


def _block(block: "Node", width: int) -> list[Text]:
    match block.type:
        case "heading" | "paragraph":
            return _words(block, width)
        case "bullet_list" | "ordered_list":
            return _list(block.children, width)
        case "blockquote":
            return _quotation(block, width)
        case "table":
            return _table(block, width)
        case "hr":
            return lines(["─" * width], "line")
    return lines(block.content.rstrip("\n").expandtabs(4).splitlines())


def _words(block: "Node", width: int) -> list[Text]:
    text = _inline(block)
    if block.type == "heading":
        text.stylize("key")
    return [part for typed in text.split() for part in wrap(typed, width)]


def _inline(node: "Node") -> Text:
    if node.type in ("softbreak", "hardbreak"):
        return line("\n")
    text = line(*map(_inline, node.children)) if node.children else line(_own_text(node))
    address = node.attrs.get("href") or node.attrs.get("src")
    if address and address != text.plain:
        text.append(f" ({address})", "faint")
    if role := _ROLES.get(node.type):
        text.stylize(role)
    return text


def _own_text(node: "Node") -> str:
    return "" if node.is_nested else node.content


def _quotation(block: "Node", width: int) -> list[Text]:
    quoted = _blocks(block.children, max(width - 2, _NARROWEST), spaced=True)
    return [line(("│ ", "line"), text) for text in quoted]


def _list(items: Sequence["Node"], width: int) -> list[Text]:
    """Each item keeps the number that was typed, since a table may skip some."""
    marks = [f"{item.info}. " if item.info else "· " for item in items]
    room, found = max(map(len, marks)), []
    for mark, item in zip(marks, items, strict=True):
        drawn = _blocks(item.children, max(width - room, _NARROWEST), spaced=False)
        found.append(line((mark.rjust(room), "key"), *drawn[:1]))
        found += [line(" " * room, part) for part in drawn[1:]]
    return found


def _column_widths(cells: list[list[Text]], width: int) -> list[int]:
    """The widest columns give way until all fit."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    most = width
    while most > 1 and sum(min(each, most) + _GAP for each in widths) - _GAP > width:
        most -= 1
    return [max(min(each, most), 1) for each in widths]


def _table(block: "Node", width: int) -> list[Text]:
    rows = [row for part in block.children for row in part.children]
    cells = [[_inline(cell) for cell in row.children] for row in rows]
    for heading in cells[0]:
        heading.stylize("underline")
    widths, found = _column_widths(cells, width), []
    for row in cells:
        for parts in zip_longest(*map(wrap, row, widths), fillvalue=line()):
            found.append(line(" " * _GAP).join(map(fitted, parts, widths)))
    return found
