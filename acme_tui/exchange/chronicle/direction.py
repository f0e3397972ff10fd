"""Right-to-left names and words within the app's own sentences, which run left to right."""

import re

from markupsafe import Markup

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their neighbours
_RUN = re.compile(f"({_LETTER}(?:[^A-Za-z:;\n]*{_LETTER})?)")


def isolated(text: str) -> str:
    """Each such run is set apart, or it would turn the line round and draw in the numbers by it."""
    if text.isascii() or not _RUN.search(text):
        return text
    pieces = _RUN.split(text)
    return Markup().join(
        Markup("<bdi>{}</bdi>").format(piece) if place % 2 else piece
        for place, piece in enumerate(pieces)
    )


def isolated_unless_most(text: str) -> str:
    """Set right-to-left words apart, unless they are most of the line."""
    if text.isascii():
        return text
    is_most = len(re.findall(_LETTER, text)) > len(re.findall("[A-Za-z]", text))
    return text if is_most else isolated(text)
