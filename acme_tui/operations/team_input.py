"""Teams and shares as typed."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import Member
from acme_tui.campaign.state import State, find, named
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.sheets import read_bonus
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field, quoted


def split_names(state: State, text: str) -> list[str]:
    """At commas, but not at one inside a name such as `Anselm Voy, Jr.`"""
    items: list[str] = []
    for piece in filter(str.strip, re.split("[,;]", one_line(text, "The list", limits.NOTE))):
        if items and named(state.personas.values(), f"{items[-1]},{piece}".partition("=")[0]):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
    return [item.strip() for item in items]


def read_personas(state: State, text: str) -> list[Persona]:
    """Names, or `party` for every player's persona."""
    if text.strip().lower() in ("party", "all", "everyone") and not named(
        state.personas.values(), text
    ):
        return state.party
    return list({each.id: each for each in map(state.persona, split_names(state, text))}.values())


def _assigned(item: str, among: Sequence[Persona], example: str) -> tuple[Persona, str]:
    match = re.fullmatch(r"(.+?) ?= ?(.*)|(.+) ([+-]?\d+)", item.strip())
    if not match:
        raise Refusal(f"{quoted(item)} needs a name and a number, like {example}.", part=item)
    return find(among, match[1] or match[3], "team member"), match[2] or match[4] or ""


def read_team(
    state: State,
    leader: str,
    members: Iterable[str],
    toys: Iterable[str] = (),
    competencies: Iterable[str] = (),
    keeping: Sequence[Member] = (),
) -> tuple[Member, ...]:
    """Toys (`Ysolde=book +10`) and competencies (`Marek=12`) are for this project.

    `Marek=` clears one.
    """
    with blame_field("leader"):
        personas = [state.persona(leader)]
    with blame_field("members"):
        personas += map(state.persona, members)
    kept = {seat.persona: seat for seat in keeping}
    seats = {persona.id: kept.get(persona.id, Member(persona.id)) for persona in personas}
    given: set[int] = set()
    for item in toys:
        with blame_field("toys"):
            persona, text = _assigned(item, personas, "Ysolde=10")
            earlier = (seats[persona.id].toys or ()) if persona.id in given else ()
            seats[persona.id] = replace(
                seats[persona.id], toys=(*earlier, read_bonus(text, "A toy")) if text else None
            )
        given.add(persona.id)
    for item in competencies:
        with blame_field("competencies"):
            persona, text = _assigned(item, personas, "Marek=12")
            competency = whole(text, "The competency", 0, limits.BONUS) if text else None
        seats[persona.id] = replace(seats[persona.id], competency=competency)
    return tuple(seats[persona.id] for persona in personas)


def show_toys(state: State, team: Sequence[Member]) -> str:
    return ", ".join(
        f"{state.personas[seat.persona].name}={toy}" for seat in team for toy in seat.toys or ()
    )


def show_competencies(state: State, team: Sequence[Member]) -> str:
    seats = [seat for seat in team if seat.competency is not None]
    return ", ".join(f"{state.personas[seat.persona].name}={seat.competency}" for seat in seats)


def read_shares(items: Iterable[str], among: Sequence[Persona]) -> dict[int, int]:
    """`Marek=200`: EXPS by persona id."""
    pairs = [_assigned(item, among, "Marek=200") for item in items]
    return {persona.id: whole(text, "A share", 0, limits.EXPS) for persona, text in pairs}
