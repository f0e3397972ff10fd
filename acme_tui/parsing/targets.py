"""The number a task or a project has to reach: a TN, a DD, or a difficulty name from one of five
systems.
"""

import re

from msgspec import Struct

from acme_tui.parsing.numbers import whole
from acme_tui.rules import limits, projects
from acme_tui.rules.profile import DIFFICULTIES
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import likely_meant
from acme_tui.rules.words import bare

_SYSTEMS = {**{name.lower(): name for name in DIFFICULTIES}, "megatraveller": "MT"}
_SYSTEM = "|".join(_SYSTEMS)
_NAMES = sorted({name for table in DIFFICULTIES.values() for name in table})
_END = r"(?![^ ,;(\[.])"
_NUMBER = re.compile(
    r"(?:(?:tn|throw|roll) ?)?(\d{1,9})(?:( ?\+)(?!\d)|(?=$|[,;]| (?!\+)|( )\+\d))", re.IGNORECASE
)
_DD = re.compile(
    rf"(?:dd ?(\d{{1,9}}|{'|'.join(projects.DIFFICULTIES)})|(\d{{1,9}}) ?dd){_END}", re.IGNORECASE
)
_MODIFIED = re.compile(
    r"(?:very |quite |nearly )[a-z]+(?=[;,]|$)|(?:hard|tough|trivial|normal)(?=[;,]|$)",
    re.IGNORECASE,
)
_NAMED = re.compile(rf"(?:({_SYSTEM}) )?([a-z]+)(?: ?\(({_SYSTEM})\))?{_END}", re.IGNORECASE)


class Target(Struct, frozen=True):
    number: int
    length: int  # of the text it was read from
    percentile: bool = False
    remark: str = ""


class Spotted(Struct, frozen=True):
    """Text that is written as a target, and has yet to be read."""

    length: int
    marked: bool  # by a plus sign or a system's name, so it cannot be the start of a sentence


def spot_target(text: str) -> Spotted | None:
    """Find a target at the start of the text. It refuses nothing, since the text may be prose."""
    if match := _DD.match(text):
        return Spotted(match.end(), marked=True)
    if match := _NUMBER.match(text):
        return Spotted(match.end(), marked=bool(match[2]))
    if (match := _NAMED.match(text)) and _is_difficulty(match):
        return Spotted(match.end(), marked=bool(_system_given(match)))
    return None


def read_target(text: str, *, mt_shape: bool = False) -> Target | None:
    """The target that the text starts with, if any."""
    if match := _DD.match(text):
        dd = projects.dd_of(difficulty(match[1] or match[2]))
        return Target(dd, match.end(), percentile=True)
    if match := _NUMBER.match(text):
        return Target(limits.within("A TN", int(match[1]), 0, limits.TN), match.end())
    if match := _MODIFIED.match(text):
        fix = f"Give a TN, or one of {', '.join(DIFFICULTIES['Acme'])}."
        if match[0].title() in projects.DIFFICULTIES:
            fix += f" For EXP's d100 task, write DD {match[0].title()}."
        raise Refusal(f"{quoted(match[0])} is not a difficulty. {fix}", part=match[0])
    if match := _NAMED.match(text):
        if _is_difficulty(match):
            return _named_target(match, mt_shape)
        _refuse_misspelling(match[2], after=text[match.end() :])
    return None


def _system_given(named: re.Match[str]) -> str | None:
    return _SYSTEMS.get((named[1] or named[3] or "").lower())


def _is_difficulty(named: re.Match[str]) -> bool:
    return named[2].title() in _NAMES or bool(_system_given(named))


def _refuse_misspelling(word: str, after: str) -> None:
    ends_section = after.lstrip()[:1] in (";", ",")
    if ends_section and len(word) > 4 and (meant := likely_meant(word.title(), _NAMES)):
        raise Refusal(
            f"{quoted(word)} is not a difficulty. Did you mean {meant}?", part=word, instead=meant
        )


def _named_target(named: re.Match[str], mt_shape: bool) -> Target:
    name, why = named[2].title(), ""
    if given := _system_given(named):
        system = given
    elif name not in DIFFICULTIES["Acme"]:
        system = "MT"
    elif mt_shape and name in DIFFICULTIES["MT"]:
        system, why = "MT", ", by its shape"
    else:
        system = "Acme"
    if name not in DIFFICULTIES[system]:
        names = ", ".join(DIFFICULTIES[system])
        raise Refusal(
            f"{system} has no difficulty {quoted(named[2])}. Its names are {names}.", part=named[2]
        )
    tn = DIFFICULTIES[system][name]
    in_full = "MegaTraveller (MT)" if system == "MT" else system
    return Target(tn, named.end(), remark=f"Read as {in_full}{why}: {name} is {tn}+")


def difficulty(text: str) -> int | str:
    """A project's DD: a number, or a name from the table."""
    typed = re.sub(r"^dd ?| ?dd$", "", text.strip(), flags=re.IGNORECASE)
    if not typed[:1].isalpha():
        return whole(typed, "The DD", 1, limits.DD)
    for name in projects.DIFFICULTIES:
        if bare(name) == bare(typed):
            return name
    names = ", ".join(projects.DIFFICULTIES)
    raise Refusal(f"{quoted(typed)} is not a DD. Give a number, or one of {names}.", part=typed)
