"""A page's Markdown as HTML. Raw HTML stays text, and nothing is loaded."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from acme_tui.rules import limits

_HEADINGS_ABOVE = 3  # the chronicle's own, down to the page's title
_LINK_STARTS = ("http://", "https://", "mailto:", "#")


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_LINK_STARTS)


@cache
def _reader() -> MarkdownIt:
    return _Reader("js-default", {"breaks": True})  # tables and strikethrough, and no HTML


def page_html(text: str) -> Markup:
    if text.count("[") > limits.BRACKETS:
        return Markup('<p class="text" dir="auto">{}</p>').format(text)
    reader = _reader()
    tokens = reader.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HEADINGS_ABOVE, 6)}"
        if token.nesting == 1 and token.level == 0:
            token.attrSet("dir", "auto")
        if token.type == "table_open":
            token.attrSet("tabindex", "0")  # a wide one scrolls, by keyboard too
        if token.children:
            token.children = _without_images(token.children)
    return Markup(reader.renderer.render(tokens, reader.options, {}))


def _without_images(tokens: list[Token]) -> list[Token]:
    """Each becomes a link to its picture, or just its words if it is within a link already."""
    found, is_in_link = [], False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            is_in_link = token.type == "link_open"
        if token.type != "image":
            found.append(token)
            continue
        words = Token("text", "", 0, content=token.content or "picture")
        link = Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
        found += [words] if is_in_link else [link, words, Token("link_close", "a", -1)]
    return found
