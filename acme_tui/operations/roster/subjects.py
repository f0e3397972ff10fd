"""Lists of skills, interests and expertise as typed: a project's field, or what is learnt."""

import re
from collections.abc import Iterable, Sequence

from acme_tui.campaign.saved.state import State
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES, characteristic
from acme_tui.rules.competency import in_field
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import CLASSIC, likely_meant, skill_key


def read_subjects(state: State, text: str) -> tuple[str, ...]:
    """Interests, expertise or skills, in the spellings that the campaign already has."""
    names = [name.strip() for name in re.split("[,;]", one_line(text, "The list"))]
    limits.within("The number of names", len(names), 0, limits.TAGS)
    known = [*state.specialities, *state.skills]
    return tuple(_spelt(name, known) for name in names if name)


def _spelt(typed: str, known: list[str]) -> str:
    name = limits.no_longer("A name", typed.removesuffix(INSIST).strip(), limits.NAME)
    if not name[:1].isalnum() or re.search(r"[ +-]\d+$", name):
        raise Refusal(f"Give the name alone, such as Pilot, not {quoted(typed)}.", part=typed)
    same = (each for each in (*known, *CLASSIC) if skill_key(each) == skill_key(name))
    return characteristic(name) or next(same, name)


def unheld(state: State, names: Iterable[str]) -> list[str]:
    """A warning for each name that is on nobody's sheet."""
    known, warnings = [*state.specialities, *state.skills], []
    for name in names:
        if not in_field(name, known):
            meant = likely_meant(name, known)
            guess = f" Did you mean {meant}?" if meant else ""
            warnings.append(f"Nobody has {name} on their sheet.{guess}")
    return warnings


def refuse_slips(state: State, text: str, also: Sequence[str]) -> None:
    """Refuse a likely misspelling, which six weeks of study would otherwise teach."""
    classic = (*CLASSIC, *NAMES) if state.house.plays("traveller") else ()
    known = [*also, *state.specialities, *state.skills, *classic]
    for name in (each.strip() for each in re.split("[,;]", text)):
        sure = not name or name.endswith(INSIST) or characteristic(name) or in_field(name, known)
        if not sure and (meant := likely_meant(name, known)):
            raise Refusal(
                f"Did you mean {meant}? To keep {quoted(name)} as typed, write {name}{INSIST}",
                part=name,
                instead=meant,
            )
