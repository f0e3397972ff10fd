"""The few single changes that bring a goal forward most."""

from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.forecasts import Remembered
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State

advice_given: Remembered[list[Advice]] = Remembered(32)


def advise(state: State, goal: Project) -> list[Advice]:
    """The best first. It refuses a goal that has no date."""
    from acme_tui.campaign.future.search.best_changes import best_changes

    return advice_given.answer(state, goal.id, lambda: best_changes(state.copy(), goal))
