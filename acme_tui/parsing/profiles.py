"""Reading a task profile as referees write it: Acme's own form, shorthand, and MegaTraveller's."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.parsing.profile_terms import TIME_INCREMENT, Terms, take_terms
from acme_tui.parsing.published import read_published
from acme_tui.parsing.targets import Target, read_target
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


class Reading(Struct, frozen=True):
    profile: Profile
    remarks: tuple[str, ...] = ()  # how the line was understood, where that is not obvious
    insisted: frozenset[str] = frozenset()  # keys of the skills marked with INSIST
    doubt: str = ""  # why a plain 8+ may not be what was meant
    lost: tuple[str, ...] = ()  # the remarks that tell of something lost


def _is_published(name: str) -> bool:
    return skill_key(parent_of(name)) in PUBLISHED_KEYS and not name[-1:].isdigit()


def read_profile(text: str, campaign_skills: Iterable[str] = ()) -> Reading:
    line = one_line(text, "The task").removesuffix(".").strip()
    if not line:
        raise Refusal("Type a task, such as: 9+ pilot dex", field="task")
    line = _ONE_PER_LEVEL.sub(" ", line).strip()
    known = CLASSIC_KEYS | set(map(skill_key, campaign_skills))
    terms = Terms(lambda name: skill_key(name) in known and not name[-1:].isdigit())
    any_edition = Terms(lambda name: terms.is_skill(parent_of(name)) or _is_published(name))
    published = read_published(line, any_edition)
    if published:
        description, rest = published.description, published.terms
    else:
        description, rest = _split_description(line, terms)
    mt_shape = (
        ";" not in rest
        and "," in rest
        and any(TIME_INCREMENT.match(item.strip(" ([")) for item in rest.split(","))
    )
    if published:
        target: Target | None = Target(published.tn, 0, remark=published.remark)
        rest = rest.lstrip(", ")
    else:
        target = read_target(rest, mt_shape=mt_shape)
    take_terms(terms, rest[target.length :] if target else rest)
    if not description and terms.notes and terms.notes[0].lower().startswith("to "):
        description = f"T{terms.notes.pop(0)[1:]}"
    doubt = "" if target else _doubt(description, terms)
    target = target or Target(DEFAULT_TN, 0)
    if "uncertain" in terms.qualifiers and (target.percentile or terms.dice < 2):
        raise Refusal(
            "An uncertain task needs two or more d6. To hide this one, make it secret.",
            part="uncertain",
        )
    if target.percentile and terms.dice != 2:
        raise Refusal("A DD task rolls one d100. Leave the dice out.", part=f"{terms.dice}D")
    if {"safe", "hazardous"} <= terms.qualifiers:
        raise Refusal("A task cannot be both safe and hazardous. Leave one out.", part="safe")
    qualifiers = tuple(word for word in QUALIFIERS if word in terms.qualifiers)
    remarks, time = [target.remark] if target.remark else [], terms.time
    if mt_shape and time and not time.dice:
        time = replace(time, dice=3)
        remarks.append(f"In MegaTraveller's shape a time is an increment, so it takes {time}")
    profile = Profile(
        description=description,
        tn=target.number,
        percentile=target.percentile,
        assets=tuple(terms.assets),
        dice=terms.dice,
        qualifiers=qualifiers,
        dms=tuple(terms.dms),
        notes=tuple(terms.notes),
        time=time,
    )
    lost = unplayed(profile, any_edition.is_skill)
    last = "".join(description.split()[-1:])
    if last and not (doubt or lost or terms.assets) and terms.is_asset(last):
        remarks.append(
            f"No skill or characteristic counts: {last} was read as part of the description"
        )
    others = (each for each in lost if each.partition(" was ")[0] != doubt.partition(" was ")[0])
    lost = [*filter(None, [doubt]), *others]
    return Reading(profile, (*remarks, *lost), frozenset(terms.insisted), doubt, tuple(lost))


def _doubt(description: str, terms: Terms) -> str:
    """For a line with no TN: any word of it that looks as if it was meant to count."""
    words = [word.strip("()[],.") for text in (description, *terms.notes) for word in text.split()]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_number = re.search(r"\d", word) and not re.fullmatch(r"\d\d?:\d\d", word)
        marked = word[:1].isupper() or following.lower() in ("check", "roll", "skill", "throw")
        is_asset = characteristic(word) or skill_key(word) in PUBLISHED_KEYS or terms.is_skill(word)
        if (
            is_number
            or word.title() in _DIFFICULTY_WORDS
            or (marked and is_asset and not terms.assets)
            or (word[:1].isupper() and following == "check" and word not in ("A", "To"))
        ):
            return f"{quoted(word)} was read as part of the description, so this is a plain 8+"
    return ""


def _split_description(line: str, terms: Terms) -> tuple[str, str]:
    """The description, and the rest from the TN on."""
    opening = read_target(line, lenient=True)
    if opening and line[opening.length :].lstrip()[:1] in ("", ";"):
        return "", line
    if bracketed := _BRACKETED_TN.fullmatch(line):
        return bracketed[1], f"{bracketed[2]}; {bracketed[3]}"
    colons = [match.start() for match in _COLON.finditer(line)]
    for colon in colons:
        if read_target(line[colon + 1 : colon + 60].lstrip(), lenient=True):
            return line[:colon].strip(), line[colon + 1 :].strip()
    if before := [colon for colon in colons if colon < (line + ";").index(";")]:
        return line[: before[-1]].strip(), line[before[-1] + 1 :].strip()
    if opening and (line[opening.length :].lstrip()[:1] == "," or opening.marked):
        return "", line
    if marked := _MARKED_TN.search(line):
        ahead = line[: marked.start()].strip(" ,;")
        if terms.all_terms(listed := re.sub("(?i)^(?:roll|throw) ", "", ahead)):  # pilot dex 9+
            return "", f"{marked[0]}; {listed}, {line[marked.end() :]}"
        if ";" not in ahead:
            return ahead, line[marked.start() :]
    for stop in re.finditer(r"[,.;] ", line):
        target = read_target(line[stop.end() : stop.end() + 60], lenient=True)
        if target and line[stop.end() + target.length :][:1] in ("", ",", ";"):
            return line[: stop.start()], line[stop.end() :]
    head, _, tail = line.partition(";")
    if terms.all_terms(head[opening.length if opening else 0 :]):
        return "", line
    description, _, listed = head.partition(",")
    if listed.strip() and terms.all_terms(listed):
        return description, line.partition(",")[2]
    return head.strip(), tail.strip()
