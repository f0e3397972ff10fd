"""When one activity ends in each trial, and whether it succeeds."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import count

import numpy as np

from acme_tui.campaign.future.trials.dice import Array, luck
from acme_tui.campaign.future.trials.project import Arrivals
from acme_tui.campaign.future.trials.sheets import from_sheet
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.rules import tasks
from acme_tui.rules.activities import MOST_FORESEEN

_MOST_PERIODS = 120
_BATCH = 32


def _chance(progress: ActivityProgress, persona: Persona) -> float:
    return float(tasks.prepare(progress.profile, persona.sheet, progress.state.house).chance)


def _chances(progress: ActivityProgress, times: Array, arrivals: Arrivals) -> Array:
    """The chances of the best placed at each try, in one column if all trials are alike."""
    rollers = [persona for persona in progress.personas if not persona.retired]
    given = [(promise, arrival <= times[:, None]) for promise, arrival in arrivals]
    read = partial(_chance, progress)
    chances = [from_sheet(progress.state, persona, given, read) for persona in rollers]
    best = reduce(np.maximum, chances or [float(progress.best_placed[1].chance)])
    return np.zeros((len(times), 1)) + best


def _coming_tries(
    progress: ActivityProgress, first: int, arrivals: Arrivals
) -> Iterator[tuple[float, Array]]:
    """The time and the chances of each try, worked out a batch at a time since most end early."""
    for made in count(0, _BATCH):
        times = first + (made + np.arange(float(_BATCH))) * progress.activity.period
        yield from zip(times, _chances(progress, times, arrivals), strict=True)


def _never_ends(activity: Activity, arrivals: Arrivals, chance: Array) -> bool:
    return not (arrivals or chance.any() or activity.most_tries)


def play_activity(
    progress: ActivityProgress, arrivals: Arrivals, order: Array
) -> tuple[Array, Array]:
    """When it succeeds, and when it ends either way."""
    activity, trials = progress.activity, len(order)
    first = progress.roll_time(0) - progress.state.now
    if not activity.task:
        return np.full(trials, float(first)), np.full(trials, float(first))
    tries = progress.tries_left or MOST_FORESEEN
    # Players are not told that an uncertain one has failed until its tries run out.
    fails_early = activity.secret or not progress.uncertain
    short = np.array(progress.successes_so_far)[:, None]  # by the number of successes
    luck_left = luck(trials)[order]
    succeeds, ends = np.full(trials, np.inf), np.full(trials, np.inf)
    coming = _coming_tries(progress, first, arrivals)
    for left in reversed(range(tries)):
        time, chance = next(coming)
        gained = short * chance
        short = short - gained
        short[1:] += gained[:-1]
        luck_left = luck_left - gained[-1]
        succeeds[(luck_left <= 0) & (ends > time)] = time
        if activity.most_tries and (fails_early or not left):
            hopeless = short[: max(activity.needed - left, 0)]
            luck_left = luck_left - hopeless.sum(axis=0)
            hopeless[:] = 0
        ends[(luck_left <= 0) & (ends > time)] = time
        if ends.max() <= time or _never_ends(activity, arrivals, chance):
            break
    return succeeds, ends


def later_periods(progress: ActivityProgress, ends: Array) -> list[Array]:
    """When each starts. That is never, in a trial in which the activity has ended by then."""
    times = (progress.roll_time(made) - progress.state.now for made in range(_MOST_PERIODS))
    return [np.where(time < ends, time, np.inf) for time in times if time < ends.max()]
