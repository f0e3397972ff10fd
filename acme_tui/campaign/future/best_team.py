"""Who should do one project."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from acme_tui.campaign.future.staffing import on_offer
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import researcher
from acme_tui.rules import teams
from acme_tui.rules.refusal import Refusal


def _busy_when_it_starts(state: State, project: Project) -> set[int]:
    """Those at work on other projects, apart from the ones that this one comes after."""
    return {
        persona
        for other in state.projects.values()
        if other.stage == "started" and other.id not in (project.id, *project.after)
        for persona in other.personas
    }


def _available(
    state: State, project: Project, people: Sequence[Persona], *, free_only: bool
) -> list[Persona]:
    if not people:
        raise Refusal("The roster is empty. Add a persona first.")
    taken = _busy_when_it_starts(state, project) if free_only else set()
    if all(persona.id in taken for persona in people):
        raise Refusal("Everyone is busy on another project.")
    return [persona for persona in people if persona.id not in taken]


def best_team(
    state: State,
    project: Project,
    seats: Mapping[int, Member] | None = None,
    *,
    free_only: bool = False,
) -> Project:
    """The project, which has a duration, with the team that finishes it soonest."""
    from acme_tui.campaign.future.search.soonest_team import soonest_team

    people = on_offer(state, project) or state.roster
    available = _available(state, project, people, free_only=free_only)
    return soonest_team(state, project, available, seats or {})


def best_for_first_roll(state: State, project: Project, *, free_only: bool = False) -> Project:
    """All that can be said with no duration."""
    people = _available(state, project, state.roster, free_only=free_only)
    roster = [researcher(state, persona, project.field) for persona in people]
    lab = state.lab_total(project.lab, project.labs).bonus
    team = teams.best_team(project.dd, roster, lab, state.house)
    return replace(project, team=tuple(Member(member.id) for member in team))
