"""Numbers, yes and no, and dice, as people type them."""

import re

from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.dice import Die, FreeDice, Given
from acme_tui.rules.refusal import Refusal, quoted

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))

_WHOLE = re.compile(
    r"([+-]?) ?(\d{1,3}(?:[, '’_]\d{3})+|\d{1,3}(?:\.\d{3}){2,}|\d{1,15})(?:[.,]0{1,2})?"
)
_GROUPED_WITH_CENTS = re.compile(r"\d{1,3}\.\d{3},0{1,2}")
_SCIENTIFIC = re.compile(r"\d(\.\d+)?[eE]\+?0?\d")  # as a spreadsheet may show it
_YES = ("yes", "y", "on", "true", "1", "x", "✓")
_NO = ("no", "n", "off", "false", "0", "-", "")
_LEFT_OUT = ("", "?", "-", "_", "r")


def whole(text: str, what: str, low: int, high: int) -> int:
    typed = one_line(text, what, 40).translate(DASHES)
    if _GROUPED_WITH_CENTS.fullmatch(typed):
        typed = typed.replace(".", "")
    elif _SCIENTIFIC.fullmatch(typed) and float(typed).is_integer():
        typed = str(int(float(typed)))
    match = _WHOLE.fullmatch(typed)
    if not match:
        raise Refusal(
            f"{what} must be a whole number in plain digits, not {quoted(typed)}.", part=typed
        )
    return limits.within(what, int(match[1] + re.sub(r"\D", "", match[2])), low, high)


def yes_or_no(text: str, what: str) -> bool:
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise Refusal(f"{what} must be yes or no, not {quoted(text)}.")
    return word in _YES


def _die(word: str, sides: int) -> Die | None:
    if word in _LEFT_OUT:
        return None
    if not re.fullmatch(r"\d{1,4}", word):
        raise Refusal(
            f"{quoted(word)} is not a die. Type each face, such as 3,4, or ? to have one rolled.",
            part=word,
        )
    face = 100 if word == "00" and sides == 100 else int(word)
    if not 1 <= face <= sides:
        hint = "; 00 is 100" if sides == 100 else ", not their total" if face else ""
        raise Refusal(
            f"A d{sides} cannot show {word}. Type each die, from 1 to {sides}{hint}.", part=word
        )
    return Die(face, typed=True)


def _words(text: str) -> list[str]:
    line = re.sub(r" ?\+ ?", "+", one_line(text, "The dice").lower()).strip(",;/ ")
    return re.split(r" ?[,;/] ?| ", line) if line else []


def dice(text: str, sides: int) -> Given:
    """`3,4`, `3 4`, `3+4` or `34`. A `?` or an empty place leaves that die to the tracker."""
    faces = [face for word in _words(text) for face in word.split("+")]
    if sides <= 6 and len(faces) == 1 and re.fullmatch(f"[1-{sides}]{{2,}}", faces[0]):
        if faces[0] in ("11", "12"):
            raise Refusal(
                f"{faces[0]} could be a total or two dice. Type each die, such as 5,6 or 1,1.",
                part=faces[0],
            )
        faces = list(faces[0])
    return [_die(face, sides) for face in faces]


def team_dice(text: str) -> list[Given]:
    """A d100 for each member; `99+40` is a critical and its extra die."""
    return [[_die(face, 100) for face in word.split("+")] for word in _words(text)]


def free_dice(text: str) -> tuple[FreeDice, str]:
    """`2D+1`, `3d6`, `d100`, `d%` or `D66`, and whatever follows as a label."""
    line = one_line(text, "The dice").translate(DASHES)
    match = re.match(
        r"(\d{0,6}) ?d(\d{0,6}|%)(?: ?([+-]) ?(\d{1,6}))?(?: (?:for )?(.*))?$", line, re.IGNORECASE
    )
    if not match:
        raise Refusal(
            f"{quoted(line)} is not dice. Write them like 2D+1, 3d6, d100 or D66.", part=line
        )
    count, sides, sign, plus, label = match.groups("")
    added = limits.within("The DM", int(sign + plus or 0), -limits.DM, limits.DM)
    if sides == "66" and count in ("", "1"):
        return FreeDice(2, 6, added, d66=True), label
    many = limits.within("The number of dice", int(count or 1), 1, limits.FREE_DICE)
    faces = limits.within(
        "A die's sides", 100 if sides == "%" else int(sides or 6), 2, limits.SIDES
    )
    return FreeDice(many, faces, added), label
