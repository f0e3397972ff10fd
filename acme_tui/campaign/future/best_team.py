"""Who should do one project."""

from collections.abc import Sequence

from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import busy, researcher
from acme_tui.rules import teams
from acme_tui.rules.refusal import Refusal


def suggest_team(
    state: State,
    dd: int,
    lab: int = 0,
    *,
    field: Sequence[str] = (),
    free_only: bool = False,
    project: int | None = None,
) -> tuple[list[teams.Researcher], float]:
    taken = busy(state, project) if free_only else {}
    roster = [researcher(state, each, field) for each in state.roster if each.id not in taken]
    if not roster:
        raise Refusal(
            "Everyone is busy on another project."
            if taken
            else "The roster is empty. Add a persona first."
        )
    team = teams.best_team(dd, roster, lab, state.house)
    return team, teams.team_chance(dd, team, lab, state.house)
