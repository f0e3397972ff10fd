"""The search for a plan. It is seeded and counts its effort, so a board always gets the same."""

from collections.abc import Hashable
from math import log
from random import Random

from acme_tui.campaign.future.forecasts import with_projects
from acme_tui.campaign.future.search.arrangements import Arrangement, Problem
from acme_tui.campaign.future.search.first_tries import first_tries
from acme_tui.campaign.future.search.moves import Moves
from acme_tui.campaign.future.trials.comparison import QUICK_TRIALS, Comparison, cost
from acme_tui.campaign.future.watching import report_progress

EFFORT = 270_000_000  # as `SameDice` counts it
_MOVES_FOR_A_PROJECT = 1_500  # a small board runs out of these first
# The share of the effort after which the search goes back to its best, and how much worse a move
# may be at first and still be taken. That falls to nothing by the end of each round.
_ROUNDS = ((0.3, 0.15), (0.6, 0.04), (1.0, 0.015))
_WEIGHT_OF_THE_OTHERS = 0.01  # of two plans that end alike, it favours one whose rest ends sooner


class Annealing:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._goals = problem, list(problem.projects)
        self._quick = Comparison(problem.state, self._goals, QUICK_TRIALS)
        self._tried: dict[Hashable, tuple[float, Arrangement]] = {}
        self._rng, self._moves_made = Random(0), 0
        self._moves = Moves(problem, self._rng)

    def best(self, count: int) -> list[Arrangement]:
        for arrangement in first_tries(self._problem, self._quick.as_it_stands):
            self._cost(arrangement)
        for until, leeway in _ROUNDS:
            self._round(until, leeway)
        return [arrangement for _, arrangement in self._ranked()[:count]]

    def _ranked(self) -> list[tuple[float, Arrangement]]:
        return sorted(self._tried.values(), key=lambda each: each[0])

    @property
    def _spent(self) -> float:
        most_moves = _MOVES_FOR_A_PROJECT * len(self._goals)
        return max(self._quick.dice.effort / EFFORT, self._moves_made / most_moves)

    def _round(self, until: float, leeway: float) -> None:
        (current_cost, current), start = self._ranked()[0], self._spent
        while (spent := self._spent) < until:
            report_progress(spent)
            self._moves_made += 1
            if moved := self._moves.next_to(current):
                allowed = -log(1 - self._rng.random()) * leeway * (until - spent) / (until - start)
                if (moved_cost := self._cost(moved)) <= current_cost * (1 + allowed):
                    current_cost, current = moved_cost, moved

    def _cost(self, arrangement: Arrangement) -> float:
        projects = self._problem.arranged(arrangement)
        key = frozenset((each.id, each.team, frozenset(each.follows)) for each in projects)
        if key not in self._tried:
            board = self._quick.play(with_projects(self._problem.state, *projects))
            others = sum(cost(board, [goal]) for goal in self._goals) / len(self._goals)
            self._tried[key] = (
                cost(board, self._goals) + _WEIGHT_OF_THE_OTHERS * others,
                arrangement,
            )
        return self._tried[key][0]
