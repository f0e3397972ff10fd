"""A page's Markdown as a tree, for drawing it and for finding its tables."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from acme_tui.rules import limits

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_ITEM = re.compile(r"\d{1,4}[.)] ")
_MARKS = "\n|*_~`"
_DEEPEST = 40


@lru_cache(maxsize=8)
def page_tree(text: str) -> "SyntaxTreeNode | None":
    """Read it, with HTML as plain text. None if it has too much markup to be read quickly."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    if text.count("[") > limits.BRACKETS or sum(map(text.count, _MARKS)) > limits.PAGE_MARKS:
        return None
    blocks = MarkdownIt("js-default").parse(_with_lists_set_apart(text))
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    if any(token.level > _DEEPEST for token in tokens):
        return None
    return SyntaxTreeNode(blocks)


def _with_lists_set_apart(text: str) -> str:
    """Put a blank line above each list, or one that starts at 2 would run on from its title."""
    lines, above = [], ""
    for line in text.splitlines():
        if _ITEM.match(line) and not _ITEM.match(above):
            lines.append("")
        lines.append(line)
        above = line
    return "\n".join(lines)
