"""When one project succeeds in each trial, given when its work starts and its gifts come."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from acme_tui.campaign.future.promises import Promise
from acme_tui.campaign.future.trials.dice import Array, luck, misses
from acme_tui.campaign.future.trials.runs import Runs
from acme_tui.campaign.future.trials.sheets import Given, from_sheet
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member
from acme_tui.campaign.today.progress import Progress, researcher
from acme_tui.rules.forecast import NEAR_CERTAIN, Prospect, success_by_roll

Arrivals = Sequence[tuple[Promise, Array]]  # each counts for a roll at or after its time
Bonus = Any  # a number, or an array if it differs by roll or by trial


class ProjectTrials:
    """With one team."""

    def __init__(self, progress: Progress, runs: Runs, order: Array) -> None:
        self._progress, self._runs = progress, runs
        self._prospect = progress.prospect
        self._going_until = 1 - luck(len(order))[order]
        self._columns = np.arange(len(order))
        self._lengths: dict[tuple[int, ...], Array] = {}
        self.effort = 0  # in cells of an array: a measure of time that is the same everywhere

    def ends(self, starts: Array, arrivals: Arrivals) -> Array:
        bonuses = self._bonuses(starts, arrivals)
        if not all(isinstance(bonus, int) for bonus in bonuses):
            lengths = self._length(bonuses)
        elif (known := self._lengths.get(tuple(bonuses))) is not None:
            lengths = known
        else:
            lengths = self._lengths[tuple(bonuses)] = self._length(bonuses)
        ends: Array = starts + lengths
        return ends

    def _length(self, bonuses: Sequence[Bonus]) -> Array:
        return self._runs.waits[self._failures(bonuses), self._columns]

    def _failures(self, bonuses: Sequence[Bonus]) -> Array:
        """How many rolls fail in each trial."""
        dds, by_need = self._runs.dds, misses(self._prospect.critical_from)
        self.effort += dds.size * (len(bonuses) + 2)
        missed = by_need.take(dds - bonuses[0], mode="clip")
        for bonus in bonuses[1:]:
            missed *= by_need.take(dds - bonus, mode="clip")
        failures: Array = (missed.cumprod(axis=0) > self._going_until).sum(axis=0)
        return failures

    def _given(self, starts: Array, arrivals: Arrivals) -> Given:
        given: list[tuple[Promise, Array | bool]] = []
        times = None
        for promise, arrival in arrivals:
            if (arrival <= starts).all():
                given.append((promise, True))
            elif (arrival <= starts + self._runs.waits[-1]).any():
                if times is None:
                    times = starts + self._runs.waits
                given.append((promise, arrival <= times))
                self.effort += times.size
        return given

    def _bonuses(self, starts: Array, arrivals: Arrivals) -> Sequence[Bonus]:
        given, progress = self._given(starts, arrivals), self._progress
        if not given:
            return self._prospect.bonuses
        added: dict[int | None, Bonus] = {member.id: member.toys for member in progress.team}
        added[None] = progress.lab.bonus
        for promise, has_come in given:
            if promise.bonus:
                added[promise.persona] = added[promise.persona] + promise.bonus.bonus * has_come
        shared = added[None] + _two_highest(self._competencies(given))
        return [shared + added[member.id] for member in progress.team]

    def _competencies(self, given: Given) -> list[Bonus]:
        progress = self._progress
        taught = {promise.persona for promise, _ in given if not promise.bonus}
        seats = zip(progress.team, progress.personas, progress.project.team, strict=True)
        return [
            from_sheet(progress.state, persona, given, partial(self._competency, seat))
            if persona.id in taught
            else member.competency
            for member, persona, seat in seats
        ]

    def _competency(self, seat: Member, persona: Persona) -> int:
        progress = self._progress
        return researcher(progress.state, persona, progress.project.field, seat).competency

    def odds(self, starts: Array, arrivals: Arrivals) -> "Odds":
        bonuses = self._bonuses(starts, arrivals)
        if all(isinstance(bonus, int) for bonus in bonuses):
            return Odds([replace(self._prospect, bonuses=tuple(bonuses))])
        failures, shape = self._failures(bonuses), self._runs.dds.shape
        by_seat = np.array([np.broadcast_to(bonus, shape) for bonus in bonuses])
        certain: list[Prospect] = []
        for roll in range(failures.max() + 1):
            made = by_seat[:, roll, failures >= roll]
            if (made != made[:, :1]).any():
                shares = np.bincount(failures).cumsum() / len(failures)
                usual = np.sort(by_seat[:, 0], axis=1)[:, shape[1] // 2]
                first = replace(self._prospect, bonuses=tuple(usual.tolist()))
                return Odds(certain, first, shares.tolist())
            certain.append(replace(self._prospect, bonuses=tuple(made[:, 0].tolist())))
        return Odds(certain)


class Odds:
    """Exact for as long as every trial has the same bonuses, and counted from trials after that."""

    def __init__(
        self, certain: list[Prospect], usual: Prospect | None = None, counted: Sequence[float] = ()
    ) -> None:
        self._certain, self._counted = certain, counted
        self.first = usual or certain[0]  # the next roll's prospect, in the middle trial

    def exact(self, rolls: int | None = None) -> list[float]:
        if self._counted:
            rolls = min(rolls or len(self._certain), len(self._certain))
        return success_by_roll(*self._certain, rolls=rolls) if self._certain else []

    def by_roll(self) -> list[float]:
        found = self.exact()
        for share in self._counted[len(found) :]:
            if not found or found[-1] <= NEAR_CERTAIN:
                found.append(max([min(share, 1 - 1e-4), *found[-1:]]))  # trials prove no certainty
        return found


def _two_highest(competencies: list[Bonus]) -> Bonus:
    if all(isinstance(each, int) for each in competencies):
        return sum(sorted(competencies)[-2:])
    highest = second = 0
    for competency in competencies:
        second = np.maximum(second, np.minimum(highest, competency))
        highest = np.maximum(highest, competency)
    return highest + second
