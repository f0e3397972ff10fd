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
    marked: bool = (
        False  # by a plus sign or a system's name, so it cannot be the start of a sentence
    )


def read_target(text: str, *, mt_shape: bool = False, lenient: bool = False) -> Target | None:
    """The target that `text` starts with, if any.

    When lenient, only whether there is one matters.
    """
    if match := _DD.match(text):
        dd = 1 if lenient else projects.dd_of(difficulty(match[1] or match[2]))
        return Target(dd, match.end(), percentile=True, marked=True)
    if match := _NUMBER.match(text):
        tn = 1 if lenient else limits.within("A TN", int(match[1]), 0, limits.TN)
        return Target(tn, match.end(), marked=bool(match[2]))
    if not lenient and (match := _MODIFIED.match(text)):
        fix = f"Give a TN, or one of {', '.join(DIFFICULTIES['Acme'])}."
        if match[0].title() in projects.DIFFICULTIES:
            fix += f" For EXP's d100 task, write DD {match[0].title()}."
        raise Refusal(f"{quoted(match[0])} is not a difficulty. {fix}", part=match[0])
    match = _NAMED.match(text)
    if not match:
        return None
    name, given = match[2].title(), _SYSTEMS.get((match[1] or match[3] or "").lower())
    if name not in _NAMES and not given:
        ends_section = text[match.end() :].lstrip()[:1] in (";", ",")
        if not lenient and ends_section and len(name) > 4 and (meant := likely_meant(name, _NAMES)):
            raise Refusal(
                f"{quoted(match[2])} is not a difficulty. Did you mean {meant}?",
                part=match[2],
                instead=meant,
            )
        return None
    if lenient:
        return Target(1, match.end(), marked=bool(given))
    system, why = given or "Acme", ""
    if not given and name not in DIFFICULTIES["Acme"]:
        system = "MT"
    elif not given and mt_shape and name in DIFFICULTIES["MT"]:
        system, why = "MT", ", by its shape"
    if name not in DIFFICULTIES[system]:
        names = ", ".join(DIFFICULTIES[system])
        raise Refusal(
            f"{system} has no difficulty {quoted(match[2])}. Its names are {names}.", part=match[2]
        )
    tn = DIFFICULTIES[system][name]
    return Target(
        tn,
        match.end(),
        remark=(
            f"Read as {'MegaTraveller (MT)' if system == 'MT' else system}{why}: {name} is {tn}+"
        ),
    )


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
