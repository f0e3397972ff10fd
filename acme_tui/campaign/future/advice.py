"""The few single changes that bring a goal forward most."""

from msgspec import Struct

from acme_tui.campaign.future.changes import Changes
from acme_tui.campaign.future.dates import Dates
from acme_tui.campaign.future.forecasts import Remembered
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State


class Advice(Struct, frozen=True):
    words: str
    project: str  # the one that it helps, which is the goal or bears on it
    saves: float  # seconds off the goal's mean
    dates: Dates  # the goal's, once it is taken
    costs: list[str]  # sentences about other work
    changes: Changes

    @property
    def in_full(self) -> str:
        return " ".join([f"{self.words}.", *self.costs])


advice_given: Remembered[list[Advice]] = Remembered(32)


def advise(state: State, goal: Project) -> list[Advice]:
    """The best first. It refuses a goal that has no date."""
    from acme_tui.campaign.future.search.best_changes import best_changes

    return advice_given.answer(state, goal.id, lambda: best_changes(state.copy(), goal))
