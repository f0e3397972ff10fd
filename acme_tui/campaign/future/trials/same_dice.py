"""What boards that differ only in teams, labs and order have in common, worked out once."""

from collections.abc import Hashable

import numpy as np

from acme_tui.campaign.future.trials.dice import Array, shuffle
from acme_tui.campaign.future.trials.project import ProjectTrials
from acme_tui.campaign.future.trials.runs import Runs, runs
from acme_tui.campaign.future.trials.stock import StockTrials
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress

_MOST_KEPT = 3_000


class SameDice:
    def __init__(self, state: State, trials: int) -> None:
        self.trials = trials
        self.today, self.never = np.zeros(trials), np.full(trials, np.inf)
        self.effort = 0  # as `ProjectTrials` counts it
        self._state = state
        self._places = {each: 2 * place for place, each in enumerate(state.projects)}
        self._places |= {each: 2 * place + 1 for place, each in enumerate(state.activities)}
        self._runs: dict[Hashable, Runs] = {}
        self._projects: dict[Hashable, ProjectTrials | None] = {}
        self._stocks: dict[str, StockTrials] = {}

    def order(self, work_id: int) -> Array:
        return shuffle(self._places[work_id], self.trials)

    def stock(self, name: str) -> StockTrials:
        if name not in self._stocks:
            self._stocks[name] = StockTrials(self._state, name)
        return self._stocks[name]

    def project(self, state: State, project: Project) -> ProjectTrials | None:
        """None if it has no duration, or a hidden sheet."""
        toys = tuple(state.personas[seat.persona].toys for seat in project.team)
        key = project.id, project.team, project.labs, project.quartiles, toys
        if len(self._projects) > _MOST_KEPT:
            self._projects = {}
        kept = self._projects  # another thread may forget them meanwhile
        if key not in kept:
            kept[key] = self._project(Progress(state, project))
        return kept[key]

    def _project(self, progress: Progress) -> ProjectTrials | None:
        schedule, project = progress.schedule, progress.project
        if schedule is None or progress.veiled:
            return None
        key, order = (project.id, len(project.team), schedule), self.order(project.id)
        found = self._runs.get(key) or runs(progress.prospect, schedule, order)
        self._runs[key] = found
        return ProjectTrials(progress, found, order)

    def forget(self) -> None:
        """Free the memory. Anything is worked out again if it is asked for."""
        self._runs, self._projects = {}, {}
