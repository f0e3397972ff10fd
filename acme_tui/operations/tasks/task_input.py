"""From what was typed to a task ready to roll, using the campaign's names.

A misspelt skill stops here.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import NamedTask
from acme_tui.campaign.saved.state import State, named
from acme_tui.parsing import numbers
from acme_tui.parsing.profile_terms import INSIST, read_dms
from acme_tui.parsing.profiles import Reading, read_profile
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES, SPELLINGS
from acme_tui.rules.dice import Given, called_total, in_pairs
from acme_tui.rules.profile import QUALIFIERS, Profile
from acme_tui.rules.refusal import Ambiguous, NeedsUnmasking, Refusal, blame_field, quoted
from acme_tui.rules.skills import (
    CLASSIC,
    PUBLISHED_KEYS,
    likely_meant,
    parent_of,
    skill_key,
    stem,
)
from acme_tui.rules.tasks import Setup, prepare
from acme_tui.rules.words import fold

NO_SHEET = "@"
SOMEONE = "Someone"
_TN = r"(?<![^ ,;])(?:\d{1,4}\+|dd ?\d{1,4})(?![^ ,;])"
_ANOTHER_TN = re.compile(_TN, re.IGNORECASE)
_QUALIFIER = (
    rf"[,(]? ?(?:{'|'.join(QUALIFIERS)}|unskilled|\dd\d*|\d+ ?(?:sec|min|hour|day|week|month)\w*)\b"
)
_DM = r", ?[^,;]*[+-]\d|[+-] ?\d"
_APPENDED = re.compile(rf";|{_QUALIFIER}|{_DM}|,? ?{_TN}(?![^;]*;)", re.IGNORECASE)
Roller = Persona | str  # a name alone is someone with no sheet


class PlannedRoll(Struct, frozen=True):
    """Someone about to roll a task, with any dice already thrown."""

    who: Roller
    setup: Setup
    remarks: tuple[str, ...] = ()  # how the task was understood, where that is not obvious
    lost: tuple[str, ...] = ()  # those of them that tell of something that does not count
    check: Given = ()
    dice: Given = ()
    time_dice: Given = ()

    @property
    def secret(self) -> bool:
        return "secret" in self.setup.profile.qualifiers

    @property
    def name(self) -> str:
        return self.who.name if isinstance(self.who, Persona) else self.who

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.remarks + self.setup.warnings

    def short_name(self, state: State) -> str:
        return state.short_names[self.who.id] if isinstance(self.who, Persona) else self.who


def read_roller(draft: Draft, text: str) -> Roller:
    """A persona, or `@Guard` or `-` for someone with no sheet."""
    name = one_line(text, "The name")
    no_sheet = name in ("", "-") or name.startswith(NO_SHEET)
    if no_sheet and not named(draft.known.personas.values(), name):
        return limits.no_longer("The name", name.lstrip(NO_SHEET + "- "), limits.NAME) or SOMEONE
    try:
        return draft.persona(name)
    except (Ambiguous, NeedsUnmasking):
        raise
    except Refusal as refusal:
        hint = f"For someone with no sheet, put {NO_SHEET} before the name."
        raise Refusal(f"{refusal} {hint}") from None


def plan_roll(
    draft: Draft, who: str, task: str, *, dms: Sequence[str] = (), check: str = "", dice: str = ""
) -> PlannedRoll:
    with blame_field("who"):
        roller = read_roller(draft, who)
    with blame_field("task"):
        reading = read_task(draft.known, task, [roller], dms)
    planned = with_dice(draft.state, roller, reading.profile, check, dice)
    return replace(planned, remarks=reading.remarks, lost=reading.lost)


def read_task(
    state: State, text: str, rollers: Sequence[Roller] = (), dms: Sequence[str] = ()
) -> Reading:
    """A profile, or the name of a task in the library with any further terms after it."""
    own = [*state.skills, *state.specialities]
    kept, more = _kept_task(state, one_line(text, "The task"))
    reading = _with_terms(kept, more, own) if kept else read_profile(text, own)
    assets = _spelt_assets(reading, own, rollers, is_kept=bool(kept))
    added = [dm for typed in dms for dm in read_dms(typed)]
    profile = replace(reading.profile, assets=assets, dms=(*reading.profile.dms, *added))
    remarks = (*reading.remarks, *_library_remarks(state, text, kept))
    return replace(reading, profile=profile, remarks=remarks)


def _spelt_assets(
    reading: Reading, own: list[str], rollers: Sequence[Roller], *, is_kept: bool
) -> tuple[tuple[str, ...], ...]:
    sheets = [roller for roller in rollers if isinstance(roller, Persona)]
    as_typed = is_kept or reading.profile.percentile  # a field's slip costs no -5, and is named

    def spelt(name: str) -> str:
        return _spelt(name, own, sheets, as_typed or skill_key(name) in reading.insisted)

    return tuple(tuple(map(spelt, choice)) for choice in reading.profile.assets)


def _library_remarks(state: State, text: str, kept: NamedTask | None) -> list[str]:
    if kept:
        return [f"From the library: {kept.profile}"]
    if near := kept_task_starting(state, text):
        return [f"This is not the library's {near.name}; type all of its name for that"]
    return []


def _is_start_of(start: str, task: NamedTask) -> bool:
    name = fold(task.name)
    return name.startswith(start) or name.removeprefix("to ").startswith(start)


def kept_task_starting(state: State, text: str) -> NamedTask | None:
    start = fold(text.strip())
    if len(start) <= 2:
        return None
    return next((task for task in state.tasks.values() if _is_start_of(start, task)), None)


def _library_by_name(state: State) -> dict[str, NamedTask]:
    """Each task by its name, and without its `to` where no other is named so."""
    in_full = {fold(task.name): task for task in state.tasks.values()}
    return {name.removeprefix("to "): task for name, task in in_full.items()} | in_full


def _kept_task(state: State, line: str) -> tuple[NamedTask | None, str]:
    """The library's task that a line starts with, and whatever is appended to its name."""
    if not state.tasks:
        return None, ""
    by_name = _library_by_name(state)
    breaks = (match.start() for match in re.finditer("[;, (]", line))
    for end in sorted([len(line), len(line.rstrip(".")), *breaks], reverse=True):
        more = line[end:].strip(" .")
        if (task := by_name.get(fold(line[:end]))) and (not more or _APPENDED.match(more)):
            return task, more.lstrip(";, ")
    return None, ""


def _with_terms(kept: NamedTask, more: str, own: list[str]) -> Reading:
    """Another TN replaces the kept one; the rest adds to it."""
    tn = _ANOTHER_TN.search(more)
    reading = read_profile(f"{kept.profile}; {_ANOTHER_TN.sub('', more, count=1)}", own)
    if not tn:
        return reading
    other = read_profile(tn[0]).profile
    changed = replace(reading.profile, tn=other.tn, percentile=other.percentile)
    return replace(reading, profile=read_profile(str(changed), own).profile)


def _spelt(name: str, own: list[str], sheets: list[Persona], insisted: bool) -> str:
    """The usual spelling of an asset.

    A near miss is refused, so that it never becomes a silent -5.
    """
    if name in NAMES:
        return name
    known = _known_skill(name, own)
    if insisted or any(persona.sheet.skill_dm(name) for persona in sheets):
        return known or name
    held = [skill for persona in sheets for skill in persona.skills]
    if known is None:
        return _spelt_if_unknown(name, own, held)
    _refuse_near_miss(name, _unpublished(held))  # the slip may be on the sheet
    return known


def _known_skill(name: str, own: list[str]) -> str | None:
    key = skill_key(name)
    return next((skill for skill in (*CLASSIC, *own) if skill_key(skill) == key), None)


def _unpublished(skills: list[str]) -> list[str]:
    return [skill for skill in skills if skill_key(skill) not in PUBLISHED_KEYS]


def _spelt_if_unknown(name: str, own: list[str], held: list[str]) -> str:
    """A specialty of a known skill stays as typed, and another form of one becomes that skill."""
    parent = parent_of(name)
    if skill_key(parent) in PUBLISHED_KEYS | set(map(skill_key, own)):
        return name
    if forms := [skill for skill in (*own, *CLASSIC) if stem(skill) == stem(parent)]:
        return forms[0] if parent == name else name
    spelt_out = [word.title() for word in SPELLINGS if len(word) > 3]
    _refuse_near_miss(name, [*held, *own, *CLASSIC, *NAMES, *spelt_out])
    return name


def _refuse_near_miss(name: str, skills: list[str]) -> None:
    if meant := likely_meant(name, skills):
        raise Refusal(
            f"No skill {quoted(name)} here. "
            f"Did you mean {meant}? To keep it as typed, write {name}{INSIST}",
            field="task",
            part=name,
            instead=meant,
        )


def with_dice(state: State, who: Roller, profile: Profile, check: str, dice: str) -> PlannedRoll:
    with blame_field("check"):
        checks = numbers.dice(check, 6)
    with blame_field("dice"):
        given = numbers.dice(dice, 100 if profile.percentile else 6)
    setup = prepare(profile, who.sheet if isinstance(who, Persona) else None, state.house)
    if setup.checks and not checks:
        checks, given = _checks_and_dice(given, profile, len(setup.checks))
    return PlannedRoll(who, setup, check=checks, dice=given)


def _checks_and_dice(given: Given, profile: Profile, checks: int) -> tuple[Given, Given]:
    """Part the checks' dice from the task's, if they were all typed in one field."""
    if len(given) <= (1 if called_total(given[:1]) else profile.dice):
        return [], given
    pairs, rest = in_pairs(given, checks)
    own_only = "uncertain" in profile.qualifiers and len(rest) == profile.dice - 1
    if own_only or len(rest) == (1 if called_total(rest) else profile.dice):
        return [die for pair in pairs for die in pair], rest
    return [], given


def with_time_dice(planned: PlannedRoll, text: str) -> PlannedRoll:
    time = planned.setup.profile.time
    with blame_field("time_dice"):
        return replace(planned, time_dice=numbers.dice(text, time.sides if time else 6))


def _sets(text: str, *, percentile: bool) -> list[str]:
    """Each persona's dice: `3,4 / 2,5`, or `34 25` where each word is plainly one persona's."""
    words = one_line(text, "The dice").replace(";", "/")
    if not words:
        return []
    if "/" in words:
        return words.split("/")
    joined = words.replace(" + ", "+")
    if percentile:
        return re.split(", ?| ", joined)
    sets = re.split(",? ", joined)
    return sets if all(len(word) > 1 or word == "?" for word in sets) else [words]


def plan_party(
    state: State, party: Sequence[Persona], profile: Profile, checks: str = "", dice: str = ""
) -> list[PlannedRoll]:
    """A roll for each of the party, whose dice are typed in that order."""
    check_sets = _sets(checks, percentile=False)
    dice_sets = _sets(dice, percentile=profile.percentile)
    is_one_set = len(dice_sets) == 1 and len(party) > 1 and not profile.percentile
    if is_one_set and len(numbers.dice(dice, 6)) > profile.dice:
        raise Refusal("Put / between each persona's dice, such as 3,4 / 2,5.", field="dice")
    if max(len(check_sets), len(dice_sets)) > len(party):
        raise Refusal(
            f"The party has {len(party)} to roll. Type at most that many sets of dice.",
            field="dice",
        )
    typed = zip_longest(check_sets, dice_sets, fillvalue="")
    return [with_dice(state, persona, profile, *next(typed, ("", ""))) for persona in party]
