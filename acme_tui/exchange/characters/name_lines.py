"""Finding the line that names a character whose UPP or characteristics come on a later one."""

import re
from collections.abc import Sequence

from acme_tui.exchange.characters.imported import field_for
from acme_tui.exchange.characters.lines import is_title, name_in, only_trivia, skills_in, upp_in
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic
from acme_tui.rules.words import bare

_SCORE = re.compile(
    r"\b([a-z]{3,12}(?: standing)?)[ :=]{1,3}([0-2]?\d|[a-h])\b(?: ?\([+-]?\d\))?", re.IGNORECASE
)
_CAREER = re.compile(
    r"(?:(?:ex-|naval|imperial|military|merchant|medical|flight|college|academy|university|school"
    r"|service|retired|rogue|noble|belter|pirate|diplomat|bureaucrat|barbarian) ?)+",
    re.IGNORECASE,
)
_FIRST_NAME = re.compile(r", [A-ZÀ-Þ][\w'-]*(?: [A-ZÀ-Þ]\.?)?")
SECTION_TITLES = ("stats", "characteristics", "attributes", "profile", "statistics")
_FARTHEST = 4  # lines


def scores_in(line: str) -> dict[str, str]:
    """As UPP digits."""
    return {
        name: EXTENDED_HEX[int(score)] if score.isdecimal() else score.upper()
        for word, score in _SCORE.findall(line)
        if (name := characteristic(word))
    }


def without_scores(line: str) -> str:
    rest = _SCORE.sub(lambda match: "" if characteristic(match[1]) else match[0], line)
    return rest.strip(" ,;|\t/")


def with_upp_for_scores(line: str) -> str:
    """`Pell STR 9 DEX 6 …` reads as `Pell UPP 96…`."""
    scores = scores_in(line)
    if len(scores) < len(NAMES) or upp_in(line):
        return line
    start = next(match for match in _SCORE.finditer(line) if characteristic(match[1])).start()
    before, upp = line[:start].strip(" :,(-"), "".join(scores[name] for name in NAMES)
    if not before or field_for(before):
        return line
    return f"{before}    UPP {upp} {without_scores(line[start:])}"


def name_after(text: str) -> str:
    """The name in `779C99 Alexander Jamison, age 38`."""
    name = name_in(text)[0]
    is_other = only_trivia(name) or ":" in name or _CAREER.fullmatch(name) or is_title(name)
    return name if name and not skills_in(name)[0] and not is_other else ""


def lone_name(line: str) -> tuple[str, str] | None:
    """The name that a line is, and whatever follows it."""
    line = line.removesuffix(":")
    name, rest = name_in(line)
    if _FIRST_NAME.fullmatch(rest) and " " not in name and not is_title(rest[2:]):
        name, rest = name + rest, ""  # the family name comes first
    prose = len(name.split()) > 5 or ":" in line or line.endswith(".")
    if prose or not name[:1].isupper() or bare(name) in ("skills", *SECTION_TITLES):
        return None
    if only_trivia(line) or skills_in(line)[0] or scores_in(line) or upp_in(line):
        return None
    return name, rest


def _wants_a_name(line: str) -> bool:
    if upp := upp_in(line):
        return is_title(name_in(line[: upp[1]])[0]) and not name_after(line[upp[2] :])
    rest = without_scores(line).strip(": ")
    return "Str" in scores_in(line) and (not rest or bool(field_for(rest)))


def _names_above(lines: Sequence[tuple[int, str]], place: int) -> list[int]:
    """Nearest first, and no further back than the last character's own lines."""
    found = []
    for at in range(place - 1, max(place - 1 - _FARTHEST, -1), -1):
        text = lines[at][1]
        if ":" in text and field_for(text.partition(":")[0]) == "name":
            return []
        if upp_in(text) or scores_in(text) or skills_in(text)[0]:
            break
        found += [at] if lone_name(text) else []
    return found


def name_lines(lines: Sequence[tuple[int, str]]) -> set[int]:
    """By their numbers. The start of a paragraph is preferred to a description beneath it."""
    found: set[int] = set()
    for place in (at for at, (_, line) in enumerate(lines) if _wants_a_name(line)):
        above = _names_above(lines, place)
        capitalised = [at for at in above if name_in(lines[at][1])[0].split()[-1][0].isupper()]
        starts = [at for at in capitalised if at == 0 or lines[at][0] - lines[at - 1][0] > 1]
        is_indented = (
            capitalised and capitalised[0] == place - 1 and lines[place - 1][1].endswith(":")
        )
        found.update(
            lines[at][0] for at in ((not is_indented and starts) or capitalised or above)[:1]
        )
    return found
