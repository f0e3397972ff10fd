"""Users' text on its way in: no control characters, and a bounded length."""

import re
import unicodedata
from collections.abc import Iterable

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

# Colour codes, terminal controls, direction overrides, invisible spaces, and the halves left by
# undecodable bytes.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]{0,40}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def printable(text: str) -> str:
    """The text without control characters, apart from line breaks and tabs."""
    return _UNPRINTABLE.sub("", text)


def has_writing(text: str) -> bool:
    """Whether there is a letter or a digit in it."""
    return any(map(str.isalnum, text))


def one_line(text: str, what: str = "The text", limit: int = limits.LINE) -> str:
    words = printable(limits.no_longer(what, text, limit).replace("\r", " ")).split()
    return unicodedata.normalize("NFC", " ".join(words))


def required(text: str, what: str, limit: int = limits.LINE, field: str = "") -> str:
    if line := one_line(text, what, limit):
        return line
    raise Refusal(f"{what} is empty. Type one.", field=field)


def paragraphs(text: str, what: str = "The note", limit: int = limits.NOTE) -> str:
    lines = limits.no_longer(what, text, limit).splitlines()
    return "\n".join(one_line(line, what, limits.NOTE) for line in lines).strip()


def page_text(text: str) -> str:
    """Clean a page's text. Unlike a note, it keeps its indents."""
    lines = limits.no_longer("The page", text, limits.PAGE).splitlines()
    return "\n".join(printable(line).expandtabs(4).rstrip() for line in lines).strip("\n")


def read_tags(typed: Iterable[str]) -> tuple[str, ...]:
    tags = [one_line(tag, "A tag", limits.NAME) for text in typed for tag in text.split(",")]
    limits.within("The number of tags", len(tags), 0, limits.TAGS)
    return tuple(dict.fromkeys(filter(None, tags)))
