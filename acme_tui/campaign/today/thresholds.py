"""What careful time stops for: a stock that goes below zero, and a persona ready for a Level."""

from collections.abc import Iterable

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.rules.words import subject


def levels_reached(before: State, after: State) -> list[str]:
    """One line, or none, for all who have just become ready for a Level."""
    if not after.house.plays("exp"):
        return []
    newly = [persona for persona in after.listed if _is_newly_ready(before, persona)]
    said = ready_for_levels(after, newly)
    return [f"{said}."] if said else []


def _is_newly_ready(before: State, persona: Persona) -> bool:
    earlier = before.personas.get(persona.id, persona)
    return persona.exps > earlier.exps and persona.ready_for_level != earlier.ready_for_level


def ready_for_levels(state: State, personas: Iterable[Persona]) -> str:
    """`Lea and Max are ready for Level 4`, for those of them who are ready for one."""
    ready: dict[int, list[str]] = {}
    for persona in personas:
        if level := persona.ready_for_level:
            ready.setdefault(level, []).append(state.short_names[persona.id])
    return "; ".join(
        f"{subject(names, 'is', 'are')} ready for Level {level}" for level, names in ready.items()
    )


def overdrafts(before: State, after: State) -> dict[int, str]:
    """A warning for each stock that has just gone below zero, by its id."""
    overdrawn = {stock.id for stock in before.stocks.values() if stock.amount < 0}
    return {
        stock.id: (
            f"{after.stock_title(stock.name, stock.owner)} went below zero, to {stock.amount:,}"
        )
        for stock in after.stocks.values()
        if stock.amount < 0 and stock.id not in overdrawn
    }
