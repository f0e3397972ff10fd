"""Comparing words the way people do."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_PIECE = 500  # normalising a run of accents takes quadratic time, so long text is folded in pieces


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    if len(text) > _PIECE:
        return "".join(fold(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))
    return _BEYOND_ASCII.sub(_plain_letters, unicodedata.normalize("NFKD", text.casefold()))


def _plain_letters(run: re.Match[str]) -> str:
    return "".join(
        PLAIN_LETTERS.get(letter, letter) for letter in run[0] if not unicodedata.combining(letter)
    )


def bare(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(text)))


def listed(items: Iterable[str], last: str = " and ") -> str:
    *others, final = items
    return f"{', '.join(others)}{last}{final}" if others else final


def subject(names: Sequence[str], one: str, several: str) -> str:
    """The names with the verb that agrees: `Lea is`, or `Lea and Max are`."""
    return f"{listed(names)} {one if len(names) == 1 else several}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


# Unicode does not decompose these.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'", "‘": "'"}


def has_words(text: str, words: str) -> bool:
    """Whether each of the words is somewhere in the text, whatever the case and accents."""
    folded = fold(text)
    return all(word in folded for word in fold(words).split())
