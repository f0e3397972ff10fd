"""The one way to the model of the future, which is worked out again only if it could differ."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from acme_tui.campaign.future.dates import Forecast
from acme_tui.campaign.future.promises import Work, unfinished
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Clock, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.words import fold

if TYPE_CHECKING:
    from acme_tui.campaign.future.trials.future import Future

T = TypeVar("T")


def _bearing(state: State) -> bytes:
    """All of a campaign that its future can depend on."""
    work = unfinished(state)
    needed = _stocks_needed(work)
    return msgspec.msgpack.encode(
        [
            state.settings,
            Clock(1, state.now),
            _sheets(state, work),
            [replace(project, notes="") for project in state.projects.values()],
            state.activities,
            state.labs,
            [stock for stock in state.party_stocks if fold(stock.name) in needed],
            [
                reminder
                for reminder in state.reminders.values()
                if any(fold(move.stock) in needed for move in reminder.stocks)
            ],
        ]
    )


def _stocks_needed(work: Sequence[Work]) -> set[str]:
    needs = [need for each in work if isinstance(each, Project) for need in each.needs]
    return {fold(need.stock) for need in needs if need.stock and not need.met}


def _sheets(state: State, work: Sequence[Work]) -> list[Persona]:
    """The personas, less what no forecast reads. Wounds matter only to an activity's rolls."""
    rollers = {persona for each in work if isinstance(each, Activity) for persona in each.personas}
    return [
        replace(
            each, exps=0, notes="", journal="", wounds=each.wounds if each.id in rollers else {}
        )
        for each in state.personas.values()
    ]


class Remembered(Generic[T]):
    """The latest few answers, each kept for as long as the campaign would give it again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, T] = {}

    def known(self, state: State, question: Hashable = None) -> T | None:
        return self._kept.get((_bearing(state), question))

    def answer(self, state: State, question: Hashable, work_out: Callable[[], T]) -> T:
        key = _bearing(state), question
        found = self._kept.get(key)
        if found is None:
            found = work_out()
        # A new dictionary, since another thread may be reading the old one.
        others = [(each, kept) for each, kept in self._kept.items() if each != key]
        self._kept = dict([*others, (key, found)][-self._most :])
        return found

    def forget(self) -> None:
        self._kept = {}


futures: "Remembered[Future]" = Remembered(4)


def future_of(state: State) -> "Future":
    from acme_tui.campaign.future.trials.future import Future

    return futures.answer(state, None, lambda: Future(state.copy()))


def with_projects(state: State, *projects: Project) -> State:
    """The state as it would be with those projects: a form's, a plan's or a what-if's."""
    changed = state.copy()
    changed.projects |= {project.id: project for project in projects}
    return changed


def forecast_of(progress: Progress) -> Forecast:
    state, project = progress.state, progress.project
    return future_of(with_projects(state, project)).forecast(project.id)


def known_forecast(progress: Progress) -> Forecast | None:
    """The forecast, if it needs no working out."""
    future = futures.known(progress.state)
    return future.forecasts.get(progress.project.id) if future else None
