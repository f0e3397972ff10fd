"""Teams and an order for several projects, so that the last of them succeeds soonest."""

from msgspec import Struct

from acme_tui.campaign.future.changes import Changes
from acme_tui.campaign.future.dates import Dates
from acme_tui.campaign.future.forecasts import Remembered, future_of
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State


class Wanted(Struct, frozen=True):
    projects: tuple[int, ...]
    at_once: int = 1  # the most that one persona is on
    asked: tuple[int, ...] = ()  # referee personas who may be used
    pinned: tuple[tuple[int, tuple[int, ...]], ...] = ()  # a project, and its team, leader first


class Step(Struct, frozen=True):
    project: Project  # as the plan leaves it
    dates: Dates
    as_it_stands: Dates


class Plan(Struct, frozen=True):
    steps: list[Step]  # the first to start first
    outside: list[Step]  # other projects, whose people it waits for
    dates: Dates  # for the last success
    as_it_stands: Dates
    remarks: list[str]  # sentences: what it supposed, added and worked around
    changes: Changes


plans_made: Remembered[Plan] = Remembered(8)


def plannable(state: State) -> list[Project]:
    """The unfinished projects that have a date."""
    dates = future_of(state).dates
    return [
        project
        for project in state.projects.values()
        if project.id in dates and dates[project.id].mean is not None
    ]


def plan_for(state: State, wanted: Wanted) -> Plan:
    from acme_tui.campaign.future.search.best_plan import best_plan

    return plans_made.answer(state, wanted, lambda: best_plan(state.copy(), wanted))
