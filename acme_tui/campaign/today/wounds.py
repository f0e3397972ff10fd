"""What a wound or a healing does to a sheet, and how an entry says it."""

from msgspec.structs import replace

from acme_tui.campaign.saved.entries import WoundPoints
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.saved.state import State
from acme_tui.rules import characteristics
from acme_tui.rules.words import counted


def _full(persona: Persona) -> dict[str, int]:
    return characteristics.values(persona.upp) if persona.upp else {}


def wounded(persona: Persona, points: WoundPoints) -> Persona:
    """A characteristic goes no lower than 0, and heals no higher than its full value."""
    wounds = {}
    for name, full in _full(persona).items():
        lost = persona.wounds.get(name, 0)
        hit = points.hit.get(name, 0)
        healed = lost if points.heals_all else points.healed.get(name, 0)
        if hit or healed:
            lost = max(min(lost + hit, full) - healed, 0)
        if lost:
            wounds[name] = lost
    return replace(persona, wounds=wounds)


def characteristic_moves(before: Persona, after: Persona) -> str:
    was, now = before.characteristics, after.characteristics
    moves = [f"{name} {was[name]} → {now[name]}" for name in now if was[name] != now[name]]
    return ", ".join(moves) or "no change"


def wound_text(before: Persona, points: WoundPoints) -> str:
    verb = "is wounded" if points.hit else "heals"
    return f"{before.name} {verb}: {characteristic_moves(before, wounded(before, points))}"


def left_over_lines(before: Persona, points: WoundPoints) -> list[str]:
    lines = []
    for name, full in _full(before).items():
        left_over = before.wounds.get(name, 0) + points.hit.get(name, 0) - full
        if points.hit.get(name) and left_over > 0:
            lines.append(f"{name} is at 0, with {counted(left_over, 'point')} left over")
    return lines


def recovery_name(persona: Persona) -> str:
    return f"Recovery of {persona.name}"


def recovery_of(state: State, persona: Persona) -> Activity | None:
    """The one under way, or else the last."""
    own = [activity for activity in state.activities.values() if activity.personas == (persona.id,)]
    return max(
        filter(is_recovery, own),
        key=lambda activity: (activity.next_at or 0, activity.first_entry),
        default=None,
    )
