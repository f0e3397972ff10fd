"""Filling the seats that retired personas have left on a team."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, busy
from acme_tui.operations.projects.project_steps import log_project, team_names
from acme_tui.operations.projects.stages import ProjectOperation
from acme_tui.rules import teams
from acme_tui.rules.refusal import Refusal


class HandOver(ProjectOperation, frozen=True):
    """Give each retired member's seat to whoever helps most, free personas first."""

    def run(self, draft: Draft) -> ProjectReport:
        project = self.in_stage(draft, "planned", "started", "paused", verb="handed over")
        state, size = draft.state, len(project.team)
        seats = [seat for seat in project.team if not state.personas[seat.persona].retired]
        if len(seats) == size:
            raise Refusal(f"Nobody on {project.name} has retired. Edit its team instead.")
        leader_left = project.team[0] not in seats
        for _ in range(size - len(seats)):
            seats = _with_one_more(state, project, seats, new_leader=leader_left)
        if not seats:
            raise Refusal(f"Nobody is left to take over {project.name}. Add a persona first.")
        project = replace(project, team=_led(state, seats, new_leader=leader_left))
        return log_project(draft, project, f"handed over, now {team_names(state, project)}")


def _led(state: State, seats: list[Member], *, new_leader: bool) -> tuple[Member, ...]:
    if not new_leader:
        return tuple(seats)
    return tuple(sorted(seats, key=lambda seat: -state.personas[seat.persona].level))


def _with_one_more(
    state: State, project: Project, seats: list[Member], *, new_leader: bool
) -> list[Member]:
    """The seats with the best persona who can legally join, if there is one.

    Referee personas join only a team that had one.
    """
    had_npc = any(persona.npc for persona in Progress(state, project).personas)
    seated, taken = {seat.persona for seat in seats}, busy(state, project.id)
    merits = {}
    for persona in state.roster if had_npc else state.party:
        team = _led(state, [*seats, Member(persona.id)], new_leader=new_leader)
        case = Progress(state, replace(project, team=team))
        if persona.id not in seated and not teams.team_faults(case.team, state.house):
            merits[persona.id] = (persona.id not in taken, case.chance, sum(case.bonuses))
    return [*seats, Member(max(merits, key=merits.__getitem__))] if merits else seats
