"""What careful time stops for: a stock that goes below zero, and a persona ready for a Level."""

from acme_tui.campaign.saved.state import State
from acme_tui.rules.words import subject


def levels_reached(before: State, after: State) -> list[str]:
    """One line, or none, for all who have just become ready for a Level."""
    if not after.house.plays("exp"):
        return []
    ready: dict[int, list[str]] = {}
    for persona in after.listed:
        earlier, level = before.personas.get(persona.id, persona), persona.ready_for_level
        if level and persona.exps > earlier.exps and level != earlier.ready_for_level:
            ready.setdefault(level, []).append(after.short_names[persona.id])
    said = [
        f"{subject(names, 'is', 'are')} ready for Level {level}" for level, names in ready.items()
    ]
    return [f"{'; '.join(said)}."] if said else []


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
