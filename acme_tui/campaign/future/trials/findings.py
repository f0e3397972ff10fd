"""What the trials of a board say of one project: its dates, and what they hang on."""

from collections import Counter

import numpy as np

from acme_tui.campaign.future.dates import NO_DATES, Dates, Finish
from acme_tui.campaign.future.promises import Promise
from acme_tui.campaign.future.trials.board import BoardTrials, StockNeed
from acme_tui.campaign.future.trials.dice import Array, by_odds
from acme_tui.campaign.future.trials.project import Odds
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.waiting import earliest_first

_WORTH_TELLING = 0.02  # of the trials


def odds_of(board: BoardTrials, project: Project) -> Odds:
    """The odds of its rolls; with today's bonuses, if there is no telling when it rolls."""
    trials = board.dice.project(board.state, project)
    if trials is None or np.isinf(board.succeeds[project.id]).all():
        return Odds([Progress(board.state, project).prospect])
    return trials.odds(board.starts[project.id], board.arrivals(project))


def dates_of(board: BoardTrials, project: Project) -> Dates:
    """Exact if the day on which its work starts is certain, and the date is within this run."""
    schedule, ends = Progress(board.state, project).schedule, board.succeeds[project.id]
    if schedule is None or np.isinf(ends).all():
        return NO_DATES
    starts = board.starts[project.id]
    start, exact = by_odds(starts, 0.5), []
    if (starts == start).all():
        exact = odds_of(board, project).exact(len(schedule.waits))
    rolls = [(start or 0) + wait for wait in schedule.waits[: len(exact)]]

    def finish(odds: float) -> Finish | None:
        for wait, chance in zip(rolls, exact, strict=True):
            if chance >= odds:
                return Finish(wait, simulated=False)
        wait_in_trials = by_odds(ends, odds)
        if wait_in_trials is None:
            return None
        return Finish(max([wait_in_trials, *rolls]), simulated=True)

    return Dates(start, finish(0.5), finish(0.9), board.mean([project.id]), tuple(rolls))


def dates_of_all(board: BoardTrials, goals: list[int]) -> Dates:
    """When the last of the goals succeeds."""
    if len(goals) == 1:
        return dates_of(board, board.state.projects[goals[0]])
    last = board.last(goals)
    if np.isinf(last).all():
        return NO_DATES
    waits = [by_odds(last, odds) for odds in (0.5, 0.9)]
    likely, safe = (None if wait is None else Finish(wait, simulated=True) for wait in waits)
    return Dates(0, likely, safe, board.mean(goals))


def _share(trials: Array) -> float:
    return float(trials.mean())


def promises_kept(board: BoardTrials, work_id: int) -> list[Promise]:
    """Those that come in time to help it."""
    ends = board.ends[work_id]
    return [
        promise
        for promise, arrival in board.arrivals(board.work[work_id])
        if _share((arrival <= ends) & (ends < np.inf)) >= _WORTH_TELLING
    ]


def suppliers(board: BoardTrials, need: StockNeed) -> list[int]:
    """The projects and activities that add to the stock before the need is met."""
    if need in board.supposed:
        return []
    met = board.met[need]
    return [
        giver
        for giver, amount in board.promises.stocks[board.stock_needs[need[0]][need]]
        if amount > 0 and _share((board.succeeds[giver] <= met) & (met < np.inf)) >= _WORTH_TELLING
    ]


def chance_never_met(board: BoardTrials, need: StockNeed) -> float:
    return _share(np.isinf(board.met[need]))


def waited_for(board: BoardTrials, work_id: int) -> list[int]:
    stock = [giver for need in board.stock_needs[work_id] for giver in suppliers(board, need)]
    return [*board.awaited.get(work_id, ()), *stock]


def bearing_on(board: BoardTrials, goals: list[int]) -> list[int]:
    """The goals, and all the work that they wait for or are helped by."""

    def earlier(work_id: int) -> list[int]:
        if work_id not in board.work:
            return []
        givers = [promise.giver.id for promise in promises_kept(board, work_id)]
        return [*waited_for(board, work_id), *givers]

    return earliest_first(goals, earlier)


def time_spent(board: BoardTrials, goal: int) -> Counter[int]:
    """The time spent on each link. Each trial is walked back through its longest waits."""
    spent: Counter[int] = Counter()
    critical = {goal: board.succeeds[goal] < np.inf}
    for link in reversed(earliest_first([goal], lambda each: waited_for(board, each))):
        if link not in critical:
            continue
        trials, starts = critical[link], board.starts.get(link, board.dice.today)
        spent[link] = int((board.succeeds[link][trials] - starts[trials]).sum())
        for earlier in waited_for(board, link):
            decides = trials & (board.succeeds[earlier] == starts)
            critical[earlier] = critical.get(earlier, decides) | decides
    return spent
