"""A persona's sheet in the words that the app and the chronicle share."""

from collections.abc import Iterable

from msgspec.structs import replace

from acme_tui.campaign.future.occupations import occupations
from acme_tui.campaign.saved.persona import BLANK, FIELDS, Persona, SheetField
from acme_tui.campaign.saved.records import Stock
from acme_tui.campaign.saved.state import State
from acme_tui.parsing.sheets import CREDITS, show_field
from acme_tui.rules import experience
from acme_tui.rules.house import HouseRules
from acme_tui.rules.words import fold


def as_played(persona: Persona, house: HouseRules) -> Persona:
    """The persona with the other game's fields blank."""
    unplayed = [name for name, field in FIELDS.items() if not house.plays(field.game)]
    return replace(persona, **{name: getattr(BLANK, name) for name in unplayed})


def traits(persona: Persona) -> str:
    """What follows the Level."""
    managing = "project management" if persona.manager else ""
    competency = f"competency {persona.competency}"
    if not persona.competency and (persona.interests or persona.expertise):
        competency = ""  # theirs depends on the work
    return " · ".join(filter(None, [persona.vocation, competency, managing]))


def share_of_level(persona: Persona) -> float:
    """How far the EXPS have come from this Level to the next. It may be outside 0 to 1."""
    start = experience.threshold(persona.vocation, persona.level)
    end = experience.threshold(persona.vocation, persona.level + 1)
    return (persona.exps - start) / (end - start)


def next_level(persona: Persona) -> str:
    if persona.ready_for_level:
        return f"ready for Level {persona.ready_for_level}"
    end = experience.threshold(persona.vocation, persona.level + 1)
    return f"{end - persona.exps:,} to Level {persona.level + 1}"


def other_fields(persona: Persona) -> list[tuple[SheetField, str]]:
    """Those that are filled in, and that a sheet does not draw in a way of its own."""
    return [
        (field, show_field(getattr(persona, name)))
        for name, field in FIELDS.items()
        if field.own_line and getattr(persona, name) != getattr(BLANK, name)
    ]


def carried(stocks: Iterable[Stock]) -> list[tuple[Stock, str]]:
    """Cash first, and no gear that has run out."""
    found = []
    for stock in sorted(stocks, key=lambda each: fold(each.name) != CREDITS):
        text = stock.name if stock.amount == 1 else f"{stock.name} ×{stock.amount:,}"
        if fold(stock.name) == CREDITS:
            text = f"{'-' if stock.amount < 0 else ''}Cr{abs(stock.amount):,}"
        elif not stock.amount:
            continue
        found.append((stock, f"{text} (secret)" if stock.secret else text))
    return found


def doing(state: State, persona: Persona) -> list[str]:
    return [
        each.what.name + (f", next on {state.when(each.rolls[0])}" if each.rolls else "")
        for each in occupations(state, of=persona.id)[persona.id]
    ]
