"""The DD and the time of each of a project's rolls, if all before it fail.

Bonuses change neither, so this is worked out once for each size of team.
"""

from typing import get_args

import numpy as np
from msgspec import Struct

from acme_tui.campaign.future.trials.dice import Array, misses, total_drops
from acme_tui.rules.clock import SMALLER_UNIT, Unit, unit_seconds
from acme_tui.rules.forecast import Prospect, Schedule

_UNITS: tuple[Unit, ...] = get_args(Unit)
_SMALLER = np.array([_UNITS.index(SMALLER_UNIT.get(unit, "second")) for unit in _UNITS])
_QUARTERS = np.arange(1, 5)[:, None] / 4


class Runs(Struct, frozen=True):
    """A row for each roll, up to one by which every trial has succeeded."""

    dds: Array
    waits: Array  # seconds of work from now


class _Durations:
    """`rules.projects` has these steps for one duration. A test keeps the two alike."""

    def __init__(self, schedule: Schedule, trials: int) -> None:
        self.counts = np.full(trials, float(schedule.duration.count))
        self.units = np.full(trials, _UNITS.index(schedule.duration.unit))
        self.use_months_of(schedule.month_days)

    def use_months_of(self, days: int) -> None:
        self._seconds = np.array([float(unit_seconds(unit, days)) for unit in _UNITS])
        self.unit_seconds = self._seconds[self.units]

    def _restated(self, which: Array) -> tuple[Array, Array, Array]:
        units = np.where(which, _SMALLER[self.units], self.units)
        seconds = self._seconds[units]
        return self.counts * self.unit_seconds / seconds, units, seconds

    def restate(self, which: Array) -> None:
        self.counts, self.units, self.unit_seconds = self._restated(which)

    def shrink(self, dd_at_start: Array | int, dd_now: Array) -> None:
        while True:
            counts = np.minimum(np.floor(self.counts * dd_now / dd_at_start), self.counts - 1)
            if counts.all() or not (too_short := (counts == 0) & (self.units > 0)).any():
                self.counts = np.maximum(counts, 1)
                return
            self.restate(too_short)

    def roll_points(self, *, quartiles: bool) -> Array:
        """A run of under four seconds has one roll. Four come to the same, within seconds."""
        if not quartiles:
            whole: Array = self.counts * self.unit_seconds
            return whole[None]
        counts, seconds = self.counts, self.unit_seconds
        if counts.min() < 4:
            counts, _, seconds = self._restated(counts < 4)
        points: Array = np.ceil(counts * _QUARTERS) * seconds
        return points


def _falling_dds(prospect: Prospect, order: Array) -> Array:
    size, trials = len(prospect.bonuses), len(order)
    blocks = [np.full((1, trials), prospect.dd)]
    while blocks[-1][-1].max() > 1:
        drops = total_drops(size, trials).take((order + len(blocks)) % trials, axis=1)
        blocks.append(np.maximum(blocks[-1][-1] - drops, 1))
    dds = np.concatenate(blocks)
    # With no bonus at all, and the worst d4s.
    going = np.cumprod(misses(prospect.critical_from).take(dds.max(axis=1), mode="clip") ** size)
    return dds[: np.count_nonzero(going > 0.1 / trials) + 1].copy()


def runs(prospect: Prospect, schedule: Schedule, order: Array) -> Runs:
    dds, durations = _falling_dds(prospect, order), _Durations(schedule, len(order))
    waits = [np.repeat(np.array(schedule.waits, float)[:, None], len(order), axis=1)]
    made = len(schedule.waits)
    dd_at_start: Array | int = schedule.dd_at_start
    while made < len(dds):
        durations.shrink(dd_at_start, dds[made])
        if len(waits) == 1:
            _change_months(durations, schedule)
        waits.append(waits[-1][-1] + durations.roll_points(quartiles=schedule.quartiles))
        dd_at_start, made = dds[made], made + len(waits[-1])
    return Runs(dds, np.concatenate(waits)[: len(dds)])


def _change_months(durations: _Durations, schedule: Schedule) -> None:
    """Longer months must not make the next run longer than this one."""
    if schedule.duration.unit == "month" and schedule.later_month_days != schedule.month_days:
        days = schedule.duration.count * schedule.month_days
        longer = durations.counts * schedule.later_month_days >= days
        durations.restate(longer & (durations.units == _UNITS.index("month")))
    durations.use_months_of(schedule.later_month_days)
