"""The dice of the trials. They are fixed, so two choices are compared on the same luck."""

from functools import cache, lru_cache
from math import ceil
from typing import Any

import numpy as np
from numpy.random import RandomState  # the one generator whose numbers NumPy promises to keep
from numpy.typing import NDArray

from acme_tui.rules.forecast import drop_odds
from acme_tui.rules.odds import PERCENTILE_WAYS, percentile_misses

Array = NDArray[Any]
_ROLLS_AT_ONCE = 48


@lru_cache(maxsize=1_024)
def shuffle(place: int, trials: int) -> Array:
    """The order in which one project or activity takes the trials' dice.

    It goes by the place in a list, since an id would tell players of secret entries.
    """
    return RandomState(place + 1).permutation(trials)


@cache
def luck(trials: int) -> Array:
    """A trial ends when the chance of success so far reaches its luck.

    The values are evenly spaced, so what has exact odds comes out at exactly those odds.
    """
    values = np.arange(1, trials + 1) / trials - 1e-9
    values[-1] = 1 - 0.5 / trials
    return values


@cache
def _evenly_spread(trials: int) -> Array:
    generator = RandomState(0)
    rows = [generator.permutation(trials) for _ in range(_ROLLS_AT_ONCE)]
    return (np.array(rows) + 0.5) / trials


@cache
def total_drops(team_size: int, trials: int) -> Array:
    """How far the DD has dropped in all, after each of a few dozen failures."""
    drops, odds = zip(*sorted(drop_odds(team_size).items()), strict=True)
    thrown = np.searchsorted(np.cumsum(odds), _evenly_spread(trials))
    totals: Array = np.array(drops).take(thrown, mode="clip").cumsum(axis=0)
    return totals


@cache
def misses(critical_from: int | None) -> Array:
    """The chance that a d100 falls short, by what it needs."""
    ways = [percentile_misses(need, critical_from) for need in range(202)]
    chances: Array = np.array(ways) / PERCENTILE_WAYS
    return chances


def by_odds(times: Array, odds: float) -> int | None:
    """The earliest time that this share of the trials do not pass."""
    place = ceil(odds * len(times) - 1e-9) - 1
    time = np.partition(times, place)[place]
    return None if np.isinf(time) else int(time)
