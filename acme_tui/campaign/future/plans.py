"""Teams and an order for several projects, so that the last of them succeeds soonest."""

from acme_tui.campaign.future.answers import Plan, Wanted
from acme_tui.campaign.future.forecasts import Remembered, future_of
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State

plans_made: Remembered[Plan] = Remembered(8)


def plannable(state: State) -> list[Project]:
    """The unfinished projects that have a date."""
    future = future_of(state)
    return [project for project in state.projects.values() if future.has_date(project.id)]


def plan_for(state: State, wanted: Wanted) -> Plan:
    from acme_tui.campaign.future.search.best_plan import best_plan

    return plans_made.answer(state, wanted, lambda: best_plan(state.copy(), wanted))
