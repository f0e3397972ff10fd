"""Words in a task that look as if they count, and do not. Its notes are all warned of anyway."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from msgspec.structs import replace

from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.task_times import TIME_LIKE
from acme_tui.rules.characteristics import NAMES, characteristic
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import quoted
from acme_tui.rules.skills import parent_of, skill_key

# These change the odds in other games.
OTHER_RULE = re.compile(
    r"\b(?:(?:with|at) )?(?:an? )?(?P<word>(?:dis)?advantage|boons?|banes?|flux)\b", re.IGNORECASE
)
# So do these, but in a description they are only words.
_OTHER_TERM = re.compile(
    r"\b(?:cautious|teamwork|confrontation|opposed|explod\w+|re-?roll\w*)\b", re.IGNORECASE
)
_DM = re.compile(r"\bdm ?[+-] ?\d+|(?<![\w)+-])[+-]\d\d?(?: ?dm)?\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:if|unless|when|without|against|per|each|every|next|further|suffers?|gives?|to$|or$)\b",
    re.IGNORECASE,
)
_SPAN_BEFORE = re.compile(r"\b(?:for|in|within|after|of|every) $")  # `To hold out for 3 days`
_FIRST_WORD = re.compile(r"^[A-Z][a-z]+ (?=[a-z])(?!or |check)")  # `Pilot the ship`
_NOT_A_SKILL = re.compile(r"(?i) (?:roll|throw|task|check|test)$")
_LONGEST_NAME = 3  # words


def is_own_specialty(skill: str, word: str) -> bool:
    """Whether a characteristic in brackets is the skill's specialty, as Mongoose has it."""
    return skill_key(skill).endswith("athletics") and len(word) > len("Str")


def _capitalised(text: str, is_asset: Callable[[str], object]) -> Iterator[str]:
    words = re.findall(r"\w[\w'’]*", text)
    place = 0
    while place < len(words):
        names = (" ".join(words[place : place + size]) for size in range(_LONGEST_NAME, 0, -1))
        name = next(filter(is_asset, names), "") if words[place][0].isupper() else ""
        if name:
            yield name
        place += len(name.split()) or 1


def _assets(profile: Profile, is_skill: Callable[[str], bool]) -> Iterator[str]:
    """The assets that a description or a DM's label names, if none of their kind counts."""
    used = {name for choice in profile.assets for name in choice}
    words = [_FIRST_WORD.sub("", profile.description), *(dm.label for dm in profile.dms)]
    if used <= {*NAMES}:
        yield from _capitalised("; ".join(words), is_skill)
    for skill, _, specialty in (name.partition("(") for name in sorted(used)):
        if not is_own_specialty(skill, specialty.strip(")")):
            words.append(specialty)
    if not used & {*NAMES}:
        yield from _capitalised("; ".join(words), characteristic)


def _is_no_skill(name: str) -> bool:
    has_check = any(map(characteristic, parent_of(name).split()[1:]))
    return has_check or any(sign.search(name) for sign in (TIME_LIKE, _OTHER_TERM, _NOT_A_SKILL))


def _times(profile: Profile) -> Iterator[str]:
    if not profile.time:
        for time in TIME_LIKE.finditer(profile.description):
            if time["varies"] or not _SPAN_BEFORE.search(profile.description[: time.start()]):
                yield time[0]
    for dm in profile.dms:
        yield from (time[0] for time in TIME_LIKE.finditer(dm.label))


def _other_rules(profile: Profile) -> list[str]:
    line = str(replace(profile, notes=()))
    rules = [rule["word"] for rule in OTHER_RULE.finditer(line)]
    return rules + _OTHER_TERM.findall(line.removeprefix(profile.description))


def _warnings(profile: Profile, is_skill: Callable[[str], bool]) -> Iterator[str]:
    for rule in _other_rules(profile):
        yield f"{quoted(rule)} is another game's rule, and changes nothing here. Give a DM for it"
    for dm in profile.dms:
        if _CONDITION.search(dm.label):
            yield f"{quoted(str(dm))} counts in this roll, once, whatever its words say"
    for name in chain(*profile.assets):
        if not is_skill(name) and _is_no_skill(name):
            yield f"{quoted(name)} was read as a skill"
    for time in _times(profile):
        yield f"{quoted(time)} was not read as the task's time"
    for part in (*_assets(profile, is_skill), *_DM.findall(profile.description.translate(DASHES))):
        yield f"{quoted(part)} was read only as words, and does not count"


def unplayed(profile: Profile, is_skill: Callable[[str], bool]) -> list[str]:
    """One warning for each word that looks as if it counts, and does not."""
    return list(dict.fromkeys(_warnings(profile, is_skill)))
