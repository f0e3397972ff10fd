"""What a success gives, as changes to records; and those changes taken back."""

import msgspec
from msgspec.structs import replace

from acme_tui.campaign.saved.entries import Change
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Gifts, Lab
from acme_tui.campaign.saved.state import State, named
from acme_tui.rules import characteristics, limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.competency import in_field
from acme_tui.rules.skills import CLASSIC, skill_key


def with_point(scores: dict[str, int], name: str, points: int = 1) -> dict[str, int]:
    held = next((each for each in scores if skill_key(each) == skill_key(name)), name)
    return scores | {held: min(max(scores.get(held, 0) + points, 0), limits.SKILL_LEVEL)}


def _with_characteristic(persona: Persona, name: str, points: int) -> Persona:
    if not persona.upp:
        return persona
    values = characteristics.values(persona.upp)
    values[name] += points
    return replace(persona, upp=characteristics.upp(values))


def _is_expertise(state: State, persona: Persona, name: str) -> bool:
    """Whether the name is no skill but expertise, by their sheet or else by the campaign's."""
    if in_field(name, list(persona.skills)):
        return False
    if in_field(name, list(persona.expertise)):
        return True
    if state.house.game != "both":
        return state.house.game == "exp"
    if in_field(name, [*CLASSIC, *state.skills]):
        return False
    return bool(persona.interests or persona.expertise) or in_field(name, state.specialities)


def _taught(state: State, persona: Persona, name: str) -> tuple[Persona, str]:
    """The persona with a point more of that, and the gain in words if there is one."""
    if name in NAMES:
        return _with_characteristic(persona, name, 1), f"+1 {name}" if persona.upp else ""
    if _is_expertise(state, persona, name):
        expertise = with_point(persona.expertise, name)
        return replace(persona, expertise=expertise), f"+1 expertise in {name}"
    persona = replace(persona, skills=with_point(persona.skills, name))
    held = persona.sheet.skill_dm(name)
    return persona, f"{held.label}-{held.value}" if held else ""


def gifted(
    state: State, persona: Persona, gifts: Gifts, *, leads: bool
) -> tuple[Persona, list[str]]:
    """The persona afterwards, and what it gained in words."""
    gains = []
    for name in gifts.skills:
        persona, gain = _taught(state, persona, name)
        if gain:
            gains.append(gain)
    if leads and gifts.toys:
        persona = replace(persona, toys=persona.toys + gifts.toys)
        gains += map(str, gifts.toys)
    if gifts.heals and persona.wounds:
        persona = replace(persona, wounds={})
        gains.append("full health")
    return persona, gains


def gifted_lab(state: State, lab: Bonus, new_id: int) -> Lab:
    """A lab that is already kept under that name gains the bonus."""
    kept = named(state.labs.values(), lab.name) or Lab(new_id, lab.name, 0)
    return replace(kept, bonus=min(kept.bonus + lab.bonus, limits.BONUS))


def sides_of(change: Change) -> tuple[Persona, Persona]:
    """A change to a sheet as two sheets, which are blank where it made no difference."""
    blank = {"id": change.id, "name": ""}
    before, after = (blank | (side or {}) for side in (change.old, change.new))
    return msgspec.convert(before, Persona), msgspec.convert(after, Persona)


def with_upp_change(persona: Persona, was: str | None, became: str | None) -> Persona:
    """Raised or lowered by the points between two other UPPs."""
    if was and became:
        old, new = characteristics.values(was), characteristics.values(became)
        for name in NAMES:
            persona = _with_characteristic(persona, name, new[name] - old[name])
    return persona


def without_gift(persona: Persona, change: Change) -> Persona:
    """Today's sheet less what that change added. Wounds are for the caller to count again."""
    before, after = sides_of(change)
    persona = with_upp_change(persona, after.upp, before.upp)
    toys = list(persona.toys)
    for toy in after.toys[len(before.toys) :]:
        if toy in toys:
            toys.remove(toy)
    return replace(
        persona,
        skills=_less(persona.skills, before.skills, after.skills),
        expertise=_less(persona.expertise, before.expertise, after.expertise),
        toys=tuple(toys),
    )


def _less(today: dict[str, int], before: dict[str, int], after: dict[str, int]) -> dict[str, int]:
    for name in after.keys() & today.keys():
        today = with_point(today, name, before.get(name, 0) - after[name])
        if name not in before and not today[name]:
            del today[name]
    return today


def show_gifts(gifts: Gifts) -> str:
    shown = [
        *(f"+1 {name}" for name in gifts.skills),
        *map(str, gifts.toys),
        *(f"the lab {lab}" for lab in gifts.labs),
        *map(str, gifts.stocks),
    ]
    if gifts.heals:
        shown.append("healing")
    return ", ".join(shown)
