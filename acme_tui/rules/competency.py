"""Competency worked out from a sheet, for the field of a project or a DD task."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from acme_tui.rules.bonus import Bonus
from acme_tui.rules.profile import DM
from acme_tui.rules.sheet import Sheet
from acme_tui.rules.skills import skill_key


def level_bonus(level: int) -> int:
    return level * min((level - 1) // 4 + 1, 4)


def in_field(name: str, field: Sequence[str]) -> bool:
    return skill_key(name) in map(skill_key, field)


def _scores(held: Mapping[str, int], field: Sequence[str]) -> list[DM]:
    return [DM(score, name) for name, score in held.items() if score and in_field(name, field)]


def competency_terms(sheet: Sheet, field: Sequence[str], per_skill: int | None) -> tuple[DM, ...]:
    """The parts that add up to it, or none if the sheet's plain competency applies.

    With no `per_skill`, Traveller skills do not count.
    """
    skills = {} if per_skill is None else sheet.skills
    if not (field and (sheet.interests or sheet.expertise or skills)):
        return ()
    terms = [DM(level_bonus(sheet.level), "Level")]
    if interests := _scores(sheet.interests, field):
        terms.append(max(interests, key=attrgetter("value")))
    terms += [DM(sheet.level * dm.value, dm.label) for dm in _scores(sheet.expertise, field)]
    if per_skill and (held := _scores(skills, field)):
        best = max(held, key=attrgetter("value"))
        terms.append(DM(per_skill * best.value, f"{best.label}-{best.value}"))
    return tuple(terms)


def toys_for(toys: Sequence[Bonus], field: Sequence[str]) -> tuple[Bonus, ...]:
    """The toys that count in the field: those with none, and those that share a name with it."""
    return tuple(
        toy for toy in toys if not toy.field or any(in_field(name, field) for name in toy.field)
    )
