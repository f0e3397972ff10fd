"""Text that no field takes: trivia, prose, and whatever looks as if a field should have."""

import re
from collections.abc import Iterator, Mapping

from acme_tui.exchange.characters.upps import stats_in
from acme_tui.parsing.text import has_writing
from acme_tui.rules import limits
from acme_tui.rules.characteristics import upp
from acme_tui.rules.skills import is_published, skill_key

_TRIVIA = re.compile(
    r"\bage:? ?\d+|\d{1,3} ?(?:yrs?\.?|years?)(?: old)?|\d\d? terms?|\bmorale \d+"
    r"|[km]?cr\.? ?[\d,.]+|[\d,.]{1,15} ?(?:cr|credits)\b|\b(?:[mf]|male|female)\b"
    r"|\b(?:low|mid|middle|high) ?(?:psg|passages?)(?: \(x\d+\))?"
    r"|\b(?:navy|army|marines?|scouts?|merchants?|other|none)\b|\d+",
    re.IGNORECASE,
)
_DEATH = r"(?:dead|died|deceased|kia|killed|slain)"
_DEATH_MARK = re.compile(
    rf"(?<!-\d)[†✝☠]|[(\[]{_DEATH}[^()\[\]]{{0,30}}[)\]]"
    r"|(?<!not )\b(?:deceased|(?-i:(?<=.)KIA|DEAD|DIED))\b"
    r"|(?:^|[,-] )(?:dead|(?:killed|died) in (?:action|service))\.?$",
    re.IGNORECASE,
)
_TALK_OF_DEATH = re.compile(
    rf"(?<!-\d)[†✝☠]|\b(?:{_DEATH}|death|r\.?i\.?p|executed|murdered|graveyard"
    r"|failed survival|survived:? (?:false|no))\b",
    re.IGNORECASE,
)
_LEVEL = re.compile(r"(?<=[a-zA-Z)])(?:[ \t:=(+–-]{1,9}(?:level |rank )?)?(\d\d?)(?![\w%]|[.,]\d)")


def without_trivia(text: str) -> str:
    return _TRIVIA.sub("", text)


def only_trivia(text: str) -> bool:
    """Age, terms, money and the like: understood, though the tracker has no field for them."""
    return not has_writing(without_trivia(text))


def is_prose(text: str) -> bool:
    small_words = re.findall(r"\b[a-z]+\b", without_trivia(re.sub(r"\([^()]*\)", "", text)))
    return len(small_words) > (1 if text.endswith((".", "!", "?")) else 2)


def without_death_mark(text: str) -> tuple[str, bool]:
    rest, marks = _DEATH_MARK.subn("", text)
    return rest.strip(), bool(marks)


def _skills_mentioned(text: str, held: Mapping[str, int]) -> Iterator[str]:
    for level in _LEVEL.finditer(text):
        before = text[max(level.start() - 60, 0) : level.start()]
        words = re.split(r"[,;:|·.]|\d\W*", before)[-1].split()[-5:]
        endings = (" ".join(words[start:]) for start in range(len(words)))
        name = next(filter(is_published, endings), "")
        if name and held.get(skill_key(name), -1) < int(level[1]):
            yield f"{name}{'-' if '-' in level[0] else ' '}{level[1]}"


def figures_in(text: str, scores: Mapping[str, int], skills: Mapping[str, int]) -> list[str]:
    """The scores and skills in it, apart from those that a sheet is given as having."""
    found = []
    for line in text[: limits.NOTE].splitlines():
        stats = stats_in(line)
        if stats and not stats.scores.items() <= scores.items():
            listed = ", ".join(f"{name} {score}" for name, score in stats.scores.items())
            found.append(f"UPP {upp(stats.scores)}" if stats.is_upp else listed)
        found += _skills_mentioned(line, skills)
    return list(dict.fromkeys(found))[: limits.SKILLS]


def deaths_in(text: str) -> list[str]:
    words = dict.fromkeys(_TALK_OF_DEATH.findall(text[: limits.NOTE]))
    return [f'perhaps a death ("{word}")' for word in words]


def lookalikes(text: str) -> list[str]:
    return figures_in(text, {}, {}) + deaths_in(text)


def unsaid(found: list[str], said: str) -> list[str]:
    """Those lookalikes that a warning does not already quote."""
    return [each for each in found if re.sub(r'^UPP |.*\("|"\)$', "", each) not in said]
