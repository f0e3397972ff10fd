"""Who may be offered for a project, and the project with those people on it."""

from collections.abc import Collection, Iterable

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
        for each in (project, *beside)
        if project.secret or not each.secret
        for persona in each.personas
    }
    team = [state.personas[each] for each in project.personas]
    party_is_out = project.secret and bool(team) and all(each.npc for each in team)
    return [
        each
        for each in state.roster
        if each.id in asked or (each.id in seated if each.npc else not party_is_out)
    ]


def with_team(
    state: State, project: Project, personas: Collection[int], leader: int | None = None
) -> Project | None:
    """None if that team is not legal. The leader stays on, unless outranked or replaced."""
    seats = {seat.persona: seat for seat in project.team}
    if not personas or any(state.personas[each].retired for each in personas):
        return None
    if project.team_allowed and set(personas) == set(seats) and leader is None:
        return project
    order = [each for each in seats if each in personas]
    order += [each for each in personas if each not in seats]
    if leader is None:
        has_levels = state.house.plays("exp")
        leader = max(order, key=lambda each: state.personas[each].level) if has_levels else order[0]
    order.sort(key=lambda each: each != leader)
    if team_faults([researcher(state, state.personas[each], ()) for each in order], state.house):
        return None
    team = tuple(seats.get(each) or Member(each) for each in order)
    return replace(project, team=team, team_allowed=False)


def is_going(project: Project) -> bool:
    """Whether it has its people, or will take them with no word from the referee."""
    return project.stage == "started" or project.starts_by_itself


def following(project: Project, earlier: tuple[int, ...]) -> Project:
    """Waiting its turn, if there are any such."""
    stage = "paused" if earlier and project.stage == "started" else project.stage
    return replace(project, follows=earlier, stage=stage)
