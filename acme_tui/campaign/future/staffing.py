"""Who may be offered for a project, and the project with those people on it."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import researcher
from acme_tui.rules.teams import team_faults


def on_offer(
    state: State, project: Project, beside: Iterable[Project] = (), asked: Collection[int] = ()
) -> list[Persona]:
    """The party, with the referee personas who are `asked` for or on one of those projects.

    A secret project's people stay off open ones, and the party stays off one that it is not on.
    """
    seated = {
        persona
        for other in (project, *beside)
        if project.secret or not other.secret
        for persona in other.personas
    }
    party_is_out = _is_kept_from_party(state, project)
    return [
        persona
        for persona in state.roster
        if persona.id in asked or (persona.id in seated if persona.npc else not party_is_out)
    ]


def _is_kept_from_party(state: State, project: Project) -> bool:
    team = [state.personas[member] for member in project.personas]
    return project.secret and bool(team) and all(member.npc for member in team)


def with_team(
    state: State, project: Project, personas: Collection[int], leader: int | None = None
) -> Project | None:
    """The project with those people on it, or None if that team is not legal."""
    if not personas or any(state.personas[member].retired for member in personas):
        return None
    if project.team_allowed and set(personas) == set(project.personas) and leader is None:
        return project
    team = _seated(state, project, personas, leader)
    researchers = [researcher(state, state.personas[seat.persona], ()) for seat in team]
    if team_faults(researchers, state.house):
        return None
    return replace(project, team=team, team_allowed=False)


def _seated(
    state: State, project: Project, personas: Collection[int], leader: int | None
) -> tuple[Member, ...]:
    """Whoever stays keeps their seat. The leader stays on, unless outranked or replaced."""
    team = [seat for seat in project.team if seat.persona in personas]
    seated = project.personas
    team += [Member(joiner) for joiner in personas if joiner not in seated]
    if leader is None and state.house.plays("exp"):
        leader = max(team, key=lambda seat: state.personas[seat.persona].level).persona
    return tuple(sorted(team, key=lambda seat: seat.persona != leader))


def in_each_seat(state: State, project: Project, joiner: int) -> Iterator[tuple[int, Project]]:
    """Each member whom the joiner may legally replace, with the project as it would then be."""
    for out in project.personas:
        staying = [member for member in project.personas if member != out]
        if swapped := with_team(state, project, [*staying, joiner]):
            yield out, swapped


def is_going(project: Project) -> bool:
    """Whether it has its people, or will take them with no word from the referee."""
    return project.stage == "started" or project.starts_by_itself


def following(project: Project, earlier: tuple[int, ...]) -> Project:
    """Waiting its turn, if there are any such."""
    stage = "paused" if earlier and project.stage == "started" else project.stage
    return replace(project, follows=earlier, stage=stage)
