"""Teams and shares as typed."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State, find, named
from acme_tui.campaign.today.progress import Progress
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.sheets import read_toys
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.refusal import Refusal, blame_field, quoted

EVERYONE = ("party", "all", "everyone")
TypedList = str | tuple[str, ...]  # one text with commas in it, or the items apart


def _awkward_names(names: Iterable[str]) -> str:
    """A pattern for the names that hold a list's own punctuation, such as `Anselm Voy, Jr.`"""
    awkward = [name for name in names if re.search("[,;=]", name)]
    return "|".join(map(re.escape, sorted(awkward, key=len, reverse=True))) or "(?!)"


def items_of(state: State, typed: TypedList) -> Sequence[str]:
    return items_among((persona.name for persona in state.personas.values()), typed)


def items_among(names: Iterable[str], typed: TypedList) -> Sequence[str]:
    if not isinstance(typed, str):
        return typed
    whole_name = rf"(?:{_awkward_names(names)})(?= ?(?:[,;=]|$))"
    line = one_line(typed, "The list", limits.NOTE)
    items = re.findall(rf" ?{whole_name}[^,;]*|[^,;]+", line, re.IGNORECASE)
    return [item.strip() for item in items if item.strip()]


def read_personas(draft: Draft, text: str) -> list[Persona]:
    """Names, or `party` for every player's persona. A persona called that is `party,`."""
    if text.strip().lower() in EVERYONE:
        return draft.state.party
    personas = [draft.persona(name) for name in items_of(draft.known, text)]
    return list({persona.id: persona for persona in personas}.values())


def read_each(draft: Draft, names: Sequence[str]) -> list[Persona]:
    """Each is one persona's name, or else a list as `read_personas` takes it."""
    personas = [
        persona
        for name in names
        for persona in read_personas(draft, as_list(name) if _is_exact(draft, name) else name)
    ]
    return list({persona.id: persona for persona in personas}.values())


def _is_exact(draft: Draft, name: str) -> bool:
    return bool(named(draft.known.personas.values(), name))


def as_list(name: str) -> str:
    """What `read_personas` reads as that one persona."""
    return f"{name}," if name.lower() in EVERYONE else name


def _assigned(item: str, among: Sequence[Persona], example: str) -> tuple[Persona, str]:
    pattern = rf"({_awkward_names(each.name for each in among)}|.+?) ?= ?(.*)|(.+) ([+-]?\d+)"
    match = re.fullmatch(pattern, item.strip(), re.IGNORECASE)
    if not match:
        raise Refusal(f"{quoted(item)} needs a name and a number, like {example}.", part=item)
    return find(among, match[1] or match[3], "team member"), match[2] or match[4] or ""


def read_team(draft: Draft, leader: str, members: TypedList) -> list[Persona]:
    with blame_field("leader"):
        if not leader.strip():
            raise Refusal("Name a leader.")
        first = draft.persona(leader)
    with blame_field("members"):
        return [first, *map(draft.persona, items_of(draft.known, members))]


def change_team(
    draft: Draft,
    project: Project,
    *,
    leader: str | None,
    members: TypedList | None,
    joining: Sequence[str],
    leaving: Sequence[str],
) -> list[Persona]:
    """A replaced leader stays on as a member, unless they have retired."""
    if any(seat.persona not in draft.state.personas for seat in project.team):
        raise Refusal("One of that team was removed in another terminal. Open the form again.")
    seated = Progress(draft.state, project).personas
    first, *others = read_team(draft, seated[0].name if leader is None else leader, members or ())
    left = [draft.persona(name) for name in leaving]
    for persona in left:
        if persona == first or persona not in seated:
            raise Refusal(
                f"{persona.name} is not a member of {project.name}. To replace its "
                "leader, give --leader too."
            )
    if members is None:
        candidates = seated[1:] if seated[0].retired else seated
        others = [persona for persona in candidates if persona != first and persona not in left]
    return [first, *others, *map(draft.persona, joining)]


def with_stand_ins(
    state: State, team: Sequence[Member], toys: TypedList, competencies: TypedList
) -> tuple[Member, ...]:
    """Set toys (`Ysolde=book +10`) and competencies (`Marek=12`). `Marek=` clears one."""
    personas = [state.personas[seat.persona] for seat in team]
    seats = {seat.persona: seat for seat in team}
    given: dict[int, tuple[Bonus, ...]] = {}
    with blame_field("toys"):
        for item in items_of(state, toys):
            persona, text = _assigned(item, personas, "Ysolde=10")
            given[persona.id] = given.get(persona.id, ()) + read_toys(text) if text else ()
            seats[persona.id] = replace(seats[persona.id], toys=given[persona.id] or None)
    with blame_field("competencies"):
        for item in items_of(state, competencies):
            persona, text = _assigned(item, personas, "Marek=12")
            competency = whole(text, "The competency", 0, limits.BONUS) if text else None
            seats[persona.id] = replace(seats[persona.id], competency=competency)
    return tuple(seats[persona.id] for persona in personas)


def read_shares(state: State, typed: TypedList, among: Sequence[Persona]) -> dict[int, int]:
    """`Marek=200`: EXPS by persona id."""
    pairs = [_assigned(item, among, "Marek=200") for item in items_of(state, typed)]
    return {persona.id: whole(text, "A share", 0, limits.EXPS) for persona, text in pairs}
