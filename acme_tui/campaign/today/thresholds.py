"""What careful time stops for: a stock that goes below zero, and a persona ready for a Level."""

from acme_tui.campaign.saved.state import State


def levels_reached(before: State, after: State) -> list[str]:
    if not after.house.plays("exp"):
        return []
    said = []
    for persona in after.listed:
        earlier = before.personas.get(persona.id, persona)
        if persona.exps <= earlier.exps:
            continue
        if persona.ready_for_level not in (None, earlier.ready_for_level):
            said.append(f"{persona.name} is ready for Level {persona.ready_for_level}.")
    return said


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
