"""A time with dice in it, or one that ends a task's profile."""

import re

from acme_tui.parsing import times
from acme_tui.parsing.numbers import DASHES
from acme_tui.rules import limits
from acme_tui.rules.task_time import TaskTime

_UNITS = "kilosecond|sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|fortnight|month|y(?:ea)?r"
_UNIT = rf" ?((?:{_UNITS})s?)\.?"
_DICE = re.compile(rf"(\d{{0,2}})d(\d{{0,3}})(?: ?[x×*] ?(\d{{1,7}}))?{_UNIT}")
_RANGE = re.compile(rf"(\d{{1,4}}) ?(?:-|to) ?(\d{{1,4}}){_UNIT}")
_PLAIN = re.compile(rf"(?:\d{{1,6}}(?:\.\d{{1,3}})?|an? |one ){_UNIT}")
# Whatever is meant as a time, whether or not it can be played.
TIME_LIKE = re.compile(
    r"(?<![\w.])(?:(?P<varies>(?:\d{0,2}d\d{0,3}|\d{1,4} ?(?:[–-]|to) ?\d{1,4})"
    r"(?: ?[x×*+-] ?\d{1,7})?)"
    rf"|\d{{1,6}}(?:\.\d{{1,3}})?) ?(?:{_UNITS}|(?:combat )?round|turn)s?\b",
    re.IGNORECASE,
)
_USUAL_MONTH = 28  # only a fraction of a month depends on it


def _of(count: str, unit: str, dice: int = 0, sides: int = 6) -> TaskTime:
    length = times.duration(f"{count} {unit}", _USUAL_MONTH)
    return TaskTime(length.count, length.unit, dice, sides)


def dice_time(text: str) -> TaskTime | None:
    """`1D days`, `1d6 minutes`, `1D x 10 minutes`, or such a roll's range: `10-60 minutes`."""
    line = text.lower().translate(DASHES)
    line = re.sub(r"^1 ?- ?6(?= ?[x×*])", "1d", line)
    if match := _DICE.fullmatch(line):
        dice = limits.within("The number of dice", int(match[1] or 1), 1, limits.FREE_DICE)
        sides = limits.within("A die's sides", int(match[2] or 6), 2, limits.SIDES)
        return _of(match[3] or "1", match[4], dice, sides)
    if (match := _RANGE.fullmatch(line)) and int(match[2]) == 6 * int(match[1]) > 0:
        least = int(match[1])
        return _of("1", match[3], least) if least <= 3 else _of(match[1], match[3], 1)
    return None


def task_time(text: str) -> TaskTime | None:
    if match := _PLAIN.fullmatch(text.lower()):
        return _of(text[: match.start(1)], match[1])
    return dice_time(text)
