"""A project's team as typed."""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.typed_lists import TypedList, items_of, read_assigned
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.sheets import read_toys
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.refusal import Refusal, blame_field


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
    """The team with those changes, leader first."""
    if any(seat.persona not in draft.state.personas for seat in project.team):
        raise Refusal("One of that team was removed in another terminal. Open the form again.")
    seated = Progress(draft.state, project).personas
    first = seated[0] if leader is None else read_team(draft, leader, ())[0]
    with blame_field("members"):
        others = [draft.persona(name) for name in items_of(draft.known, members or ())]
    staying = _staying(draft, project, first, leaving)
    return [first, *(staying if members is None else others), *map(draft.persona, joining)]


def _staying(
    draft: Draft, project: Project, leader: Persona, leaving: Sequence[str]
) -> list[Persona]:
    """Who is left under that leader. A replaced leader stays on, unless they have retired."""
    seated = Progress(draft.state, project).personas
    left = [draft.persona(name) for name in leaving]
    for persona in left:
        if persona == leader or persona not in seated:
            raise Refusal(
                f"{draft.state.short_names[persona.id]} is not a member of {project.name}. "
                "To replace its leader, give --leader too."
            )
    candidates = seated[1:] if seated[0].retired else seated
    return [persona for persona in candidates if persona not in (leader, *left)]


def with_stand_ins(
    state: State, team: Sequence[Member], toys: TypedList, competencies: TypedList
) -> tuple[Member, ...]:
    """Set toys (`Ysolde=book +10`) and competencies (`Marek=12`). `Marek=` clears one."""
    personas = [state.personas[seat.persona] for seat in team]
    seats = {seat.persona: seat for seat in team}
    given: dict[int, tuple[Bonus, ...]] = {}
    with blame_field("toys"):
        for item in items_of(state, toys):
            persona, text = read_assigned(item, personas, "Ysolde=10")
            given[persona.id] = given.get(persona.id, ()) + read_toys(text) if text else ()
            seats[persona.id] = replace(seats[persona.id], toys=given[persona.id] or None)
    with blame_field("competencies"):
        for item in items_of(state, competencies):
            persona, text = read_assigned(item, personas, "Marek=12")
            competency = whole(text, "The competency", 0, limits.BONUS) if text else None
            seats[persona.id] = replace(seats[persona.id], competency=competency)
    return tuple(seats[persona.id] for persona in personas)
