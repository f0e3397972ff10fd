"""The team that would finish one project soonest."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from acme_tui.campaign.future.forecasts import with_projects
from acme_tui.campaign.future.promises import Promises
from acme_tui.campaign.future.staffing import in_each_seat
from acme_tui.campaign.future.trials.comparison import Comparison, cost
from acme_tui.campaign.future.trials.future import TRIALS
from acme_tui.campaign.future.watching import report_progress
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, researcher
from acme_tui.rules import teams


def soonest_team(
    state: State, project: Project, people: Sequence[Persona], seats: Mapping[int, Member]
) -> Project:
    """The strongest teams of today are played. Then whoever has a toy or a skill to come is tried
    in each seat of the best.
    """
    seat = {each.id: seats.get(each.id) or Member(each.id) for each in people}
    roster = [researcher(state, persona, project.field, seat[persona.id]) for persona in people]
    strong = [
        tuple(member.id for member in team) for team in teams.strong_teams(roster, state.house)
    ]

    def staffed(team: Sequence[int]) -> Project:
        return replace(project, team=tuple(seat[member] for member in team), team_allowed=False)

    comparison = Comparison(with_projects(state, staffed(strong[0])), [project.id], TRIALS)

    @cache
    def rank(team: tuple[int, ...]) -> tuple[float, float]:
        report_progress(min(rank.cache_info().currsize / len(strong), 0.99))
        board = comparison.play(with_projects(state, staffed(team)))
        return cost(board, [project.id]), -Progress(state, staffed(team)).chance

    best = min(strong, key=rank)
    promises = Promises(state).to(staffed(list(seat)))
    for gifted in dict.fromkeys(promise.persona for promise in promises):
        if gifted and gifted not in best:
            swaps = [swapped.personas for _, swapped in in_each_seat(state, staffed(best), gifted)]
            best = min([best, *swaps], key=rank)
    return staffed(best)
