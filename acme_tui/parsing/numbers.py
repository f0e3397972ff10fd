"""Numbers, yes and no, and dice, as people type them."""

import re
from decimal import Decimal

from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.dice import Die, Given
from acme_tui.rules.refusal import Refusal, quoted

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))

_WHOLE = re.compile(
    r"([+-]?) ?(\d{1,3}(?:[, '’_]\d{3})+|\d{1,3}(?:\.\d{3}){2,}|\d{1,15})(?:[.,]0{1,2})?"
)
_GROUPED_WITH_CENTS = re.compile(r"\d{1,3}\.\d{3},0{1,2}")
_SCIENTIFIC = re.compile(r"\d(\.\d+)?[eE]\+?0?\d")  # as a spreadsheet may show it
_FIGURE = r"\d(?:[\d,.'’_ ]{0,20}\d)?"
# Traveller's money, with no sign: `Cr1,500`, `10KCr`, `MCr2.5`.
MONEY = rf"(?i:[km]?cr\.? ?{_FIGURE}|{_FIGURE} ?[km]?cr\b)"
_IN_CREDITS = re.compile(
    r"([+-]?) ?(?:([km]?)cr(?:\. | )?([+-]?)(.+)|(.+?) ?([km]?)cr\.?)", re.IGNORECASE
)
_TIMES = {"": 1, "k": 1_000, "m": 1_000_000}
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


def amount(text: str, low: int = -limits.STOCK) -> int:
    """Read an amount of a stock: a whole number, or money as Traveller writes it."""
    typed = one_line(text, "The amount", 40).translate(DASHES)
    if money := _IN_CREDITS.fullmatch(typed):
        sign, figure = money[1] + (money[3] or ""), money[4] or money[5]
        times = _TIMES[(money[2] or money[6] or "").lower()]
        typed = sign + _in_credits(figure, times, typed)
    return whole(typed, "The amount", low, limits.STOCK)


def _in_credits(figure: str, times: int, typed: str) -> str:
    """Read money. A point is a decimal one; so is a comma, unless three digits follow it."""
    if times == 1 and _WHOLE.fullmatch(plain := figure.removeprefix(".")):  # as in Cr.500
        return plain
    parts = re.fullmatch(r"(\d{1,3}(?:[, '’_]\d{3})+|\d{0,15})(?:[.,](\d{1,9}))?", figure)
    if not parts:
        raise Refusal(
            f"{quoted(typed)} is not an amount. Write it like 1500, Cr1,500 or MCr2.5.", part=typed
        )
    credits = Decimal(re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "0")) * times
    if credits % 1 or (times == 1 and len(parts[2] or "") == 3):
        raise Refusal(f"{quoted(typed)} must come to a whole number of credits.", part=typed)
    return str(int(credits))


def yes_or_no(text: str, what: str) -> bool:
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise Refusal(f"{what} must be yes or no, not {quoted(text)}.")
    return word in _YES


def _die(word: str, sides: int) -> Die | None:
    if word in _LEFT_OUT:
        return None
    if re.fullmatch(r"=\d{1,4}", word):
        return Die(int(word[1:]), typed=True, sum_of=2)  # the throw says of how many
    if not re.fullmatch(r"\d{1,4}", word):
        raise Refusal(
            f"{quoted(word)} is not a die. Type each face, such as 3,4, or ? to have one rolled.",
            part=word,
        )
    face = 100 if word == "00" and sides == 100 else int(word)
    if not 1 <= face <= sides:
        hint = _other_reading(face, sides)
        raise Refusal(
            f"A d{sides} cannot show {word}. Type each die, from 1 to {sides}{hint}.", part=word
        )
    return Die(face, typed=True)


def _other_reading(face: int, sides: int) -> str:
    if sides == 100:
        return "; 00 is 100"
    if face > 2 * sides:  # it may be more than the throw can total
        return ", or their total with = before it"
    return f", or their total as ={face}" if face else ""


def _words(text: str) -> list[str]:
    line = re.sub(r" ?\+ ?", "+", one_line(text, "The dice").lower().replace("= ", "=")).strip(
        ",;/ "
    )
    return re.split(r" ?[,;/] ?| ", line) if line else []


def dice(text: str, sides: int) -> Given:
    """`3,4`, `3 4`, `3+4` or `34`.

    `=7` is a total, and a `?` or an empty place leaves that die to the tracker.
    """
    faces = [face for word in _words(text) for face in word.split("+")]
    if sides <= 6 and len(faces) == 1 and re.fullmatch(f"[1-{sides}]{{2,}}", faces[0]):
        if faces[0] in ("11", "12"):
            raise Refusal(
                f"{faces[0]} could be a total or two dice. Type each die, as in 5,6, or "
                f"the total as ={faces[0]}.",
                part=faces[0],
            )
        faces = list(faces[0])
    return [_die(face, sides) for face in faces]


def team_dice(text: str) -> list[Given]:
    """A d100 for each member; `99+40` is a critical and its extra die."""
    return [[_die(face, 100) for face in word.split("+")] for word in _words(text)]
