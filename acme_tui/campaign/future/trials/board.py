"""The whole board: each project, activity and stock is played from those that bear on it."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import reduce

import numpy as np

from acme_tui.campaign.future.promises import Promise, Promises, Work, turn, unfinished
from acme_tui.campaign.future.trials.activity import later_periods, play_activity
from acme_tui.campaign.future.trials.dice import Array
from acme_tui.campaign.future.trials.project import Arrivals
from acme_tui.campaign.future.trials.same_dice import SameDice
from acme_tui.campaign.future.watching import report_progress
from acme_tui.campaign.saved.records import Activity, Need, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import awaited
from acme_tui.campaign.today.waiting import earliest_first
from acme_tui.rules.words import fold

Part = int | str  # the id of a project or an activity, or the folded name of a stock
StockNeed = tuple[int, int]  # a project's id, and the need's place in its list
_EFFORT_OF_A_PLAY = 8_000


class BoardTrials:
    def __init__(
        self,
        state: State,
        dice: SameDice,
        goals: Iterable[int] | None = None,
        supposed: Set[StockNeed] | None = None,
    ) -> None:
        """With `goals`, only what bears on those is played.

        The `supposed` needs count as met today. By default, they are those that nothing will meet.
        """
        self.state, self.dice, self.promises = state, dice, Promises(state)
        self.work = {work.id: work for work in unfinished(state)}
        self.awaited: dict[int, list[int]] = {}
        self.promised: dict[int, list[Promise]] = {}
        self.stock_needs: defaultdict[int, dict[StockNeed, str]] = defaultdict(dict)
        self._needs: defaultdict[str, list[StockNeed]] = defaultdict(list)
        self._list_stock_needs()
        self._users: defaultdict[Part, set[Part]] = defaultdict(set)
        wanted: list[Part] = list(self.work if goals is None else goals)
        parts = earliest_first(wanted, self._bearing_on)
        self._order = earliest_first(parts, self._waited_for)
        self._shows_progress = goals is None
        self.supposed = set(supposed or ())
        self._play()
        while supposed is None and (hopeless := self._hopeless_needs()):
            self.supposed |= hopeless
            self._play()

    def need(self, need: StockNeed) -> Need:
        return self.state.projects[need[0]].needs[need[1]]

    def _list_stock_needs(self) -> None:
        for project in (work for work in self.work.values() if isinstance(work, Project)):
            for place, need in enumerate(project.needs):
                if need.stock and not need.met:
                    self.stock_needs[project.id][project.id, place] = fold(need.stock)
                    self._needs[fold(need.stock)].append((project.id, place))
        for needs in self._needs.values():
            needs.sort(key=lambda need: self.need(need).order)

    def _waited_for(self, part: Part) -> list[Part]:
        if isinstance(part, str):
            payers = [activity.id for activity, _ in self.promises.costs[part]]
            return [*(giver for giver, _ in self.promises.stocks[part]), *payers]
        return [*self.awaited.get(part, ()), *self.stock_needs[part].values()]

    def _bearing_on(self, part: Part) -> list[Part]:
        givers: list[Part] = []
        if isinstance(part, int) and (work := self.work.get(part)):
            earlier = awaited(self.state, work) if isinstance(work, Project) else []
            self.awaited[part] = [project.id for project in earlier]
            self.promised[part] = self.promises.to(work)
            givers = [promise.giver.id for promise in self.promised[part]]
        found = [*self._waited_for(part), *givers]
        for each in found:
            self._users[each].add(part)
        return found

    def _play(self) -> None:
        """Two projects may each help the other, so a part is played again until nothing moves.

        What happens first is right after one round, what happens next after two, and so on.
        """
        never = self.dice.never
        self.starts: dict[int, Array] = {}
        self.succeeds: defaultdict[int, Array] = defaultdict(lambda: never)
        self.ends: defaultdict[Part, Array] = defaultdict(lambda: never)  # either way
        self.met: defaultdict[StockNeed, Array] = defaultdict(lambda: never)
        self._stale = set(self._order)
        for rounds in range(2 * len(self._order)):
            for place, part in enumerate(self._order):
                if part in self._stale:
                    self._stale.remove(part)
                    self._play_part(part)
                    is_told = self._shows_progress and not rounds
                    report_progress(place / len(self._order) if is_told else None)
            if not self._stale:
                return

    def _play_part(self, part: Part) -> None:
        self.dice.effort += _EFFORT_OF_A_PLAY
        if isinstance(part, str):
            self._play_stock(part)
            return
        work, before = self.work.get(part), self.succeeds[part]
        if isinstance(work, Activity):
            progress, order = ActivityProgress(self.state, work), self.dice.order(part)
            self.succeeds[part], self.ends[part] = play_activity(
                progress, self.arrivals(work), order
            )
            self.dice.effort += 20 * _EFFORT_OF_A_PLAY
        elif work:
            self.succeeds[part] = self.ends[part] = self._play_project(work)
        self._tell(self._users[part], before, self.succeeds[part])

    def _tell(self, users: Set[Part], before: Array, after: Array) -> None:
        """What comes after a part has ended cannot change it."""
        if told := users - self._stale:
            moved = np.where(before == after, np.nan, np.minimum(before, after))
            self._stale.update(user for user in told if (moved <= self.ends[user]).any())

    def arrivals(self, work: Work) -> Arrivals:
        found = []
        for promise in self.promised[work.id]:
            giver = promise.giver
            if (arrival := self.succeeds[giver.id]) is self.dice.never:
                continue
            if turn(giver) > turn(work) and giver.id not in self.awaited[work.id]:
                arrival = arrival + 0.5  # too late for a roll at the same moment
            found.append((promise, arrival))
        return found

    def _play_project(self, project: Project) -> Array:
        waits = [self.succeeds[earlier] for earlier in self.awaited[project.id]]
        waits += [self.met[need] for need in self.stock_needs[project.id]]
        starts = self.starts[project.id] = reduce(np.maximum, waits, self._first_day(project))
        trials = self.dice.project(self.state, project)
        if trials is None or any(wait is self.dice.never for wait in waits):
            return self.dice.never
        ends = trials.ends(starts, self.arrivals(project))
        self.dice.effort, trials.effort = self.dice.effort + trials.effort, 0
        return ends

    def _first_day(self, project: Project) -> Array:
        """Today, or the last date that it waits for."""
        dates = [need.on for need in project.needs if need.on is not None and not need.met]
        return self.dice.today + (max([self.state.now, *dates]) - self.state.now)

    def _play_stock(self, name: str) -> None:
        needs = [need for need in self._needs[name] if need not in self.supposed]
        met = dict.fromkeys(self._needs[name], self.dice.today)
        if needs:
            amounts = [self.need(need).amount for need in needs]
            moves = self._gifts_and_costs(name)
            times = self.dice.stock(name).met(amounts, moves, self.dice.trials)
            met |= zip(needs, times, strict=True)
            self.ends[name] = times.max(axis=0)
            self.dice.effort += 4 * len(needs) * _EFFORT_OF_A_PLAY
        for need, times in met.items():
            self._tell(self._users[name] & {need[0]}, self.met[need], times)
            self.met[need] = times

    def _gifts_and_costs(self, stock: str) -> list[tuple[int, Array]]:
        """Each amount by which work will move the stock, and when."""
        moves = [(amount, self.succeeds[giver]) for giver, amount in self.promises.stocks[stock]]
        for activity, cost in self.promises.costs[stock]:
            progress = ActivityProgress(self.state, activity)
            moves += [(cost, at) for at in later_periods(progress, self.ends[activity.id])]
        return moves

    def _hopeless_needs(self) -> set[StockNeed]:
        """The needs that no trial meets, less those that merely wait for another such."""
        unmet = {
            need: name
            for name in self._order
            if isinstance(name, str)
            for need in self._needs[name]
            if np.isinf(self.met[need]).all()
        }
        stuck = {project_id for project_id, _ in unmet}
        first = {
            need
            for need, name in unmet.items()
            if stuck.isdisjoint(earliest_first([name], self._waited_for))
        }
        return first or set(sorted(unmet, key=lambda need: self.need(need).order)[:1])

    def dependents(self, work_ids: Iterable[int]) -> list[int]:
        """Those, and all the projects that they bear on."""
        parts: list[Part] = [*work_ids]
        found = earliest_first(parts, lambda part: self._users.get(part, ()))
        return sorted(
            each for each in found if isinstance(each, int) and each in self.state.projects
        )

    def mean(self, goals: Iterable[int]) -> float:
        """The time to the last of them, in the trials where they all succeed."""
        last = self.last(goals)
        return float(last[last < np.inf].mean()) if last.min() < np.inf else np.inf

    def last(self, goals: Iterable[int]) -> Array:
        last = self.dice.today
        for goal in goals:
            last = np.maximum(last, self.succeeds[goal])
        return last
