"""The small pieces of a sentence."""

from collections.abc import Iterable

from acme_tui.campaign.saved.state import State

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def times(count: int) -> str:
    """`twice` or `three times`, for a count of more than one."""
    return "twice" if count == 2 else f"{number(count)} times"


def sentence(text: str) -> str:
    """It may end in someone's own words, which may have their own stop."""
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."


def because(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else text


def name(state: State, persona_id: int | None, otherwise: str = "") -> str:
    """The table's name for one of the party. Anyone else goes by all of theirs."""
    persona = state.personas.get(persona_id or 0)
    if persona is None:
        return otherwise
    if persona.npc:
        return otherwise or persona.name
    return state.short_names[persona.id]


def is_the_party(state: State, persona_ids: Iterable[int | None]) -> bool:
    party = {persona.id for persona in state.party}
    return len(party) > 2 and set(persona_ids) == party
