"""Reading a task profile as referees write it: Acme's own form, shorthand, and MegaTraveller's."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.parsing.profile_terms import TIME_INCREMENT, Terms, take_terms
from acme_tui.parsing.published import read_published
from acme_tui.parsing.targets import Target, read_target, spot_target
from acme_tui.parsing.text import one_line
from acme_tui.parsing.unplayed import unplayed
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.profile import (
    DEFAULT_TN,
    DIFFICULTIES,
    PRINTED_DIFFICULTIES,
    QUALIFIERS,
    Profile,
)
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import CLASSIC_KEYS, PUBLISHED_KEYS, parent_of, skill_key

_COLON = re.compile(r"(?<!\d):|:(?!\d\d(?![\d+]))")  # not the one in 06:00
_MARKED_TN = re.compile(r"(?<![^ ,;])(?:\d{1,9}\+(?![^ ,;])|dd ?\d{1,9}\b)", re.IGNORECASE)
_ONE_PER_LEVEL = re.compile(r"(?i)(?:\bDM ?)?\+1 (?:per|for each) level (?:of|in) (?=\w)")
_DIFFICULTY_WORDS = {*PRINTED_DIFFICULTIES, *DIFFICULTIES["Acme"]}
_BRACKETED_TN = re.compile(r"([^:;(]+) \((\d{1,9}\+)\)(?:[:;,] ?|$)(.*)")
_Split = tuple[str, str]  # the description, and the rest from the TN on


class Reading(Struct, frozen=True):
    profile: Profile
    remarks: tuple[str, ...] = ()  # how the line was understood, where that is not obvious
    insisted: frozenset[str] = frozenset()  # keys of the skills marked with INSIST
    doubt: str = ""  # why a plain 8+ may not be what was meant
    lost: tuple[str, ...] = ()  # the remarks that tell of something lost


def _is_published(name: str) -> bool:
    return skill_key(parent_of(name)) in PUBLISHED_KEYS and not name[-1:].isdigit()


def _blank_terms(campaign_skills: Iterable[str]) -> tuple[Terms, Terms]:
    """One that knows the campaign's skills, and one that knows those of every edition too."""
    known = CLASSIC_KEYS | set(map(skill_key, campaign_skills))
    terms = Terms(lambda name: skill_key(name) in known and not name[-1:].isdigit())
    return terms, Terms(lambda name: terms.is_skill(parent_of(name)) or _is_published(name))


def _parts(line: str, terms: Terms, any_edition: Terms) -> tuple[str, Target | None, str]:
    """The description, the target if there is one, and the text from the target on."""
    if published := read_published(line, any_edition):
        target = Target(published.tn, 0, remark=published.remark)
        return published.description, target, published.terms
    description, rest = _split_description(line, terms)
    return description, read_target(rest, mt_shape=_has_mt_shape(rest)), rest


def read_profile(text: str, campaign_skills: Iterable[str] = ()) -> Reading:
    line = one_line(text, "The task").removesuffix(".").strip()
    if not line:
        raise Refusal("Type a task, such as: 9+ to patch the hull", field="task")
    line = _ONE_PER_LEVEL.sub(" ", line).strip()
    terms, any_edition = _blank_terms(campaign_skills)
    description, target, rest = _parts(line, terms, any_edition)
    take_terms(terms, rest[target.length :] if target else rest)
    description = description or _description_from_notes(terms)
    doubt = "" if target else _doubt(description, terms)
    target = target or Target(DEFAULT_TN, 0)
    _refuse_clashes(target, terms)
    remarks = [target.remark]
    if _has_mt_shape(rest):
        remarks.append(_make_time_an_increment(terms))
    profile = _profile(description, target, terms)
    lost = _with_doubt_first(doubt, unplayed(profile, any_edition.is_skill))
    if not (lost or terms.assets):
        remarks.append(_asset_in_description(description, terms))
    said = (*filter(None, remarks), *lost)
    return Reading(profile, said, frozenset(terms.insisted), doubt, lost)


def _has_mt_shape(rest: str) -> bool:
    """Whether it is listed as in MegaTraveller: all between commas, with a time increment."""
    if ";" in rest or "," not in rest:
        return False
    return any(TIME_INCREMENT.match(item.strip(" ([")) for item in rest.split(","))


def _make_time_an_increment(terms: Terms) -> str:
    """Multiply a fixed time by 3D, and return a remark that says so."""
    if not terms.time or terms.time.dice:
        return ""
    terms.time = replace(terms.time, dice=3)
    return f"In MegaTraveller's shape a time is an increment, so it takes {terms.time}"


def _description_from_notes(terms: Terms) -> str:
    """Take out the `to land` of `Throw 8+ to land`."""
    if terms.notes and terms.notes[0].lower().startswith("to "):
        return f"T{terms.notes.pop(0)[1:]}"
    return ""


def _refuse_clashes(target: Target, terms: Terms) -> None:
    if "uncertain" in terms.qualifiers and (target.percentile or terms.dice < 2):
        raise Refusal(
            "An uncertain task needs two or more d6. To hide this one, make it secret.",
            part="uncertain",
        )
    if target.percentile and terms.dice != 2:
        raise Refusal("A DD task rolls one d100. Leave the dice out.", part=f"{terms.dice}D")
    if {"safe", "hazardous"} <= terms.qualifiers:
        raise Refusal("A task cannot be both safe and hazardous. Leave one out.", part="safe")


def _profile(description: str, target: Target, terms: Terms) -> Profile:
    return Profile(
        description=description,
        tn=target.number,
        percentile=target.percentile,
        assets=tuple(terms.assets),
        dice=terms.dice,
        qualifiers=tuple(word for word in QUALIFIERS if word in terms.qualifiers),
        dms=tuple(terms.dms),
        notes=tuple(terms.notes),
        time=terms.time,
    )


def _with_doubt_first(doubt: str, warnings: list[str]) -> tuple[str, ...]:
    """Put the doubt first, in place of any other warning about the same word."""
    if not doubt:
        return tuple(warnings)
    word = doubt.partition(" was ")[0]
    return (doubt, *(warning for warning in warnings if warning.partition(" was ")[0] != word))


def _asset_in_description(description: str, terms: Terms) -> str:
    last = "".join(description.split()[-1:])
    if last and terms.is_asset(last):
        return f"No skill or characteristic counts: {last} was read as part of the description"
    return ""


def _doubt(description: str, terms: Terms) -> str:
    """For a line with no TN: any word of it that looks as if it was meant to count."""
    words = [word.strip("()[],.") for text in (description, *terms.notes) for word in text.split()]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_number = re.search(r"\d", word) and not re.fullmatch(r"\d\d?:\d\d", word)
        if is_number or word.title() in _DIFFICULTY_WORDS or _seems_asset(word, following, terms):
            return f"{quoted(word)} was read as part of the description, so this is a plain 8+"
    return ""


def _seems_asset(word: str, following: str, terms: Terms) -> bool:
    is_capitalised = word[:1].isupper()
    if is_capitalised and following == "check" and word not in ("A", "To"):
        return True
    is_marked = is_capitalised or following.lower() in ("check", "roll", "skill", "throw")
    if terms.assets or not is_marked:
        return False
    return bool(characteristic(word)) or skill_key(word) in PUBLISHED_KEYS or terms.is_skill(word)


def _split_description(line: str, terms: Terms) -> _Split:
    """Try each way of parting a description from its terms, the surest first."""
    opening = spot_target(line)
    start = opening.length if opening else 0
    next_sign = line[start:].lstrip()[:1]
    if opening and next_sign in ("", ";"):
        return "", line
    if split := _split_at_bracket_or_colon(line):
        return split
    if opening and (next_sign == "," or opening.marked):
        return "", line
    return (
        _split_at_marked_tn(line, terms)
        or _split_at_stop(line)
        or _split_before_assets(line, start, terms)
    )


def _split_at_bracket_or_colon(line: str) -> _Split | None:
    if bracketed := _BRACKETED_TN.fullmatch(line):
        return bracketed[1], f"{bracketed[2]}; {bracketed[3]}"
    colons = [match.start() for match in _COLON.finditer(line)]
    for colon in colons:
        if spot_target(line[colon + 1 : colon + 60].lstrip()):
            return line[:colon].strip(), line[colon + 1 :].strip()
    if before := [colon for colon in colons if colon < (line + ";").index(";")]:
        return line[: before[-1]].strip(), line[before[-1] + 1 :].strip()
    return None


def _split_at_marked_tn(line: str, terms: Terms) -> _Split | None:
    marked = _MARKED_TN.search(line)
    if not marked:
        return None
    ahead = line[: marked.start()].strip(" ,;")
    if terms.all_terms(listed := re.sub("(?i)^(?:roll|throw) ", "", ahead)):  # pilot dex 9+
        return "", f"{marked[0]}; {listed}, {line[marked.end() :]}"
    return None if ";" in ahead else (ahead, line[marked.start() :])


def _split_at_stop(line: str) -> _Split | None:
    """Split at a stop that a target follows, as in `To land. Difficult, Pilot`."""
    for stop in re.finditer(r"[,.;] ", line):
        target = spot_target(line[stop.end() : stop.end() + 60])
        if target and line[stop.end() + target.length :][:1] in ("", ",", ";"):
            return line[: stop.start()], line[stop.end() :]
    return None


def _split_before_assets(line: str, start: int, terms: Terms) -> _Split:
    """Split a line with no sure TN. `start` is the end of what may be one."""
    head, _, tail = line.partition(";")
    if terms.all_terms(head[start:]):
        return "", line
    description, _, listed = head.partition(",")
    if listed.strip() and terms.all_terms(listed):
        return description, line.partition(",")[2]
    return head.strip(), tail.strip()
