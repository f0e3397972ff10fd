"""The skills in a piece of text, and what is left around them."""

import re
from functools import lru_cache

from acme_tui.exchange.characters.leftovers import only_trivia
from acme_tui.exchange.characters.names import FULL_NAME, is_role
from acme_tui.exchange.characters.vocabulary import meaning_of
from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.text import has_writing
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.skills import CLASSIC_KEYS, is_published, skill_key

_BREAKS = ",;:|·•\t\n"
_SKILL = re.compile(
    r"(?<=\S) ?\([^()]{0,200}\)"  # a remark, which is passed over
    rf"|(?<!\w)(?P<name>(?:[^\W\d]|0-?g)(?:(?!\d |  )[^()={_BREAKS}]){{0,60}}?"
    r"(?:\([^()]{1,40}\))?)"
    r"(?:(?P<dash> ?- ?)|[ \t]{0,20}[:=][ \t]{0,20}|[ \t.]{1,40}\+?|\+)(?:level |lvl )?"
    r"(?P<level>\d\d?)[*†]{0,3}(?=$|[\s(),;|·•'\"\]]|[./](?!\d))(?! (?:terms?|years?)\b(?!:? \d))",
    re.IGNORECASE,
)
_BRACKETED_LEVEL = re.compile(r"(?<=[a-zA-Z)]) ?[(\[](?:level |\+)?(\d\d?)[)\]]")
_AT_ONE_LEVEL = re.compile(r"(?i)\b(?:level|rank)[ -]?(\d)(?: skills)?: ?([^;:\n\d]*)(?![^;\n])")
_BEFORE_A_SKILL = re.compile(
    rf"(?i:.*\b(?:terms?|years|old|cr|[mf]|navy|army|marine|scout|learned|gained)|.*\w\.)"
    rf"|{FULL_NAME.pattern}"
)
_COUNTED = re.compile(r" (?!and\b)[a-z]+\b(?![ -]{1,3}\d)")  # the fingers of `Lost 2 fingers`
_HIGHEST_LIKELY = 5  # the 8 of `Rifle-1 Leader 8` is more likely a morale than a level


def _spelt_out(match: re.Match[str]) -> str:
    """`Level 0: Drive, Recon` is two skills."""
    names = re.split(r",(?![^(]{0,80}\))| and ", match[2])
    return ", ".join(f"{name.strip(' .')}-{match[1]}" for name in names if name.strip(" ."))


def _own_name(text: str, labelled: bool) -> str:
    """The `Pilot` of `4 terms Navy Pilot-1`, and the `Medic` of `Cutlass Medic-1`."""
    words = re.sub(r"^(?:[a-z&]+ )+(?=[A-Z])", "", text).split()
    for start in range(len(words)):
        ahead, name = " ".join(words[:start]), " ".join(words[start:])
        is_apart = not ahead or skill_key(ahead) in CLASSIC_KEYS
        if is_published(name) and (is_apart or (not labelled and _BEFORE_A_SKILL.fullmatch(ahead))):
            return name
    return " ".join(words)


def _is_skill(name: str, match: re.Match[str], before: str, labelled: bool) -> bool:
    if labelled and match["dash"]:
        return not characteristic(name)
    if meaning_of(name):
        return False
    if is_published(name):
        return bool(match["dash"]) or _is_level(match, any_height=labelled)
    return bool(labelled or match["dash"]) and _is_level(match) and _stands_alone(name, before)


def _is_level(match: re.Match[str], *, any_height: bool = False) -> bool:
    is_likely = any_height or int(match["level"]) <= _HIGHEST_LIKELY
    return is_likely and not _COUNTED.match(match.string, match.end())


def _stands_alone(name: str, before: str) -> bool:
    """A skill that no edition has must stand alone: `Model-1` and `Cloth-5` are seldom skills."""
    is_first = only_trivia(re.split(f"[{_BREAKS}]", before)[-1])
    return is_first and len(name.split()) <= 4 and not is_role(name)


def _left_over(pieces: list[str]) -> str:
    pieces = [piece.strip(f" ./{_BREAKS}") for piece in pieces]
    return ", ".join(piece for piece in pieces if has_writing(piece) and piece != "and")


@lru_cache(maxsize=256)
def skills_in(text: str, *, labelled: bool = False) -> tuple[tuple[tuple[str, int], ...], str]:
    """The skills, and the text that is left. It is `labelled` if known to be a list of skills."""
    listed = _BRACKETED_LEVEL.sub(r" \1", text[: limits.NOTE].translate(DASHES))
    listed = _AT_ONE_LEVEL.sub(_spelt_out, listed).strip()
    skills, rest, place, has_signs = [], [], 0, re.search(r" \+\d", listed)
    for match in (each for each in _SKILL.finditer(listed) if each["name"]):
        name = _own_name(match["name"], labelled)
        start = match.start() + max(match["name"].rfind(name), 0)
        is_below_0 = has_signs and re.fullmatch(r" -", match["dash"] or "")  # as untrained is
        before = listed[max(place, start - 80) : start]
        if not is_below_0 and _is_skill(name, match, before, labelled):
            name = re.sub(r"(?<=\w)\((?=[a-z])", " (", re.sub(" ?[,;] ?", "/", name))
            skills.append((name, int(match["level"])))
            rest.append(listed[place:start])
            place = match.end()
    rest.append(listed[place:] + text[limits.NOTE :])
    return tuple(skills), _left_over(rest) if skills else text
