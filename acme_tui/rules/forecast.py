"""What a project is likely to take: exact chances by roll, and finishing times."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import ceil
from random import Random

from msgspec import Struct

from acme_tui.rules.clock import Duration
from acme_tui.rules.odds import dice_counts
from acme_tui.rules.projects import MOST_DD_DROPPED, next_duration, roll_points
from acme_tui.rules.teams import roll_chance

NEAR_CERTAIN = 0.999
_NEGLIGIBLE = 1e-18  # below a float's last digit
SIMULATED_ROLLS = 30_000
_ROLLS_PER_LINK = 6_000  # fewer, so that a chain of ten is as quick as typing
_FEWEST_TRIALS, _MOST_TRIALS = 20, 2_000


class Prospect(Struct, frozen=True):
    """A project as it stands, with the team unchanged from here on."""

    dd: int
    bonuses: tuple[int, ...]
    critical_from: int | None


class Schedule(Struct, frozen=True):
    waits: tuple[int, ...]  # seconds from now to each roll left in this run
    duration: Duration
    dd_at_start: int
    month_days: int
    quartiles: bool


class Finish(Struct, frozen=True):
    wait: int
    simulated: bool


def _chance_at(prospect: Prospect) -> Callable[[int], float]:
    return cache(lambda dd: roll_chance(dd, prospect.bonuses, prospect.critical_from))


@cache
def _drops(team_size: int) -> dict[int, float]:
    capped: Counter[int] = Counter()
    for total, ways in dice_counts(min(team_size, MOST_DD_DROPPED), 4).items():
        capped[min(total, MOST_DD_DROPPED)] += ways
    return {drop: ways / capped.total() for drop, ways in capped.items()}


def success_by_roll(prospect: Prospect) -> list[float]:
    """The chance of success by the next roll, the one after, and so on until it is near certain."""
    chance_at, drops = _chance_at(prospect), _drops(len(prospect.bonuses))
    reach = highest_total(prospect)
    top, alive = prospect.dd, [1.0]  # alive[n]: the chance of still going, at DD top - n
    won = 0.0
    by_roll: list[float] = []
    while won <= NEAR_CERTAIN:
        for place in range(max(top - reach, 0), len(alive)):
            gained = alive[place] * chance_at(max(top - place, 1))
            won += gained
            alive[place] -= gained
        by_roll.append(min(won, 1.0))
        lowered = [0.0] * (len(alive) + max(drops))
        for drop, share in drops.items():
            span = slice(drop, drop + len(alive))
            lowered[span] = [
                held + share * mass for held, mass in zip(lowered[span], alive, strict=True)
            ]
        kept = [place for place, mass in enumerate(lowered) if mass > _NEGLIGIBLE] or [0]
        top, alive = top - kept[0], lowered[kept[0] : kept[-1] + 1]
    return by_roll


def highest_total(prospect: Prospect) -> int:
    return max(prospect.bonuses) + (100 if prospect.critical_from is None else 200)


def outlook(prospect: Prospect) -> str:
    """A warning about the next roll, if it needs one."""
    if prospect.dd > highest_total(prospect):
        return f"impossible until DD {highest_total(prospect)}"
    return "only on a critical" if prospect.dd > max(prospect.bonuses) + 100 else ""


def finishes(
    prospect: Prospect, schedule: Schedule, by_roll: Sequence[float], *odds: float
) -> list[Finish]:
    """How long until success has each of `odds`: exact within this run, and from a seeded
    simulation beyond it.
    """
    simulated: list[int] = []
    found = []
    for wanted in odds:
        roll = next(place for place, chance in enumerate(by_roll) if chance >= wanted)
        if roll < len(schedule.waits):
            found.append(Finish(schedule.waits[roll], simulated=False))
        else:
            simulated = simulated or sampled_lengths(prospect, schedule, SIMULATED_ROLLS)
            wait = max(by_odds(simulated, wanted), schedule.waits[-1])
            found.append(Finish(wait, simulated=True))
    return found


def by_odds(ordered: Sequence[int], odds: float) -> int:
    """The least of these that that share of them do not exceed."""
    return ordered[ceil(odds * len(ordered)) - 1]


@lru_cache(maxsize=256)
def sampled_lengths(
    prospect: Prospect, schedule: Schedule, rolls: int = _ROLLS_PER_LINK
) -> list[int]:
    """The seconds to success in each of as many trials as those rolls allow, shortest first."""
    rng = Random(0)
    chance_at, drops = _chance_at(prospect), _drops(len(prospect.bonuses))
    sizes, weights = list(drops), list(accumulate(drops.values()))
    points = cache(lambda duration: roll_points(duration, schedule.month_days, schedule.quartiles))

    def play() -> int:
        nonlocal rolls
        dd, dd_at_start, duration = prospect.dd, schedule.dd_at_start, schedule.duration
        began, waits = 0, schedule.waits
        while True:
            for wait in waits:
                rolls -= 1
                if rng.random() < chance_at(dd):
                    return began + wait
                dd = max(dd - sizes[bisect(weights, rng.random() * weights[-1])], 1)
            duration = next_duration(duration, schedule.month_days, dd_at_start, dd)
            began, waits, dd_at_start = began + waits[-1], points(duration), dd

    lengths: list[int] = []
    while len(lengths) < _FEWEST_TRIALS or (rolls > 0 and len(lengths) < _MOST_TRIALS):
        lengths.append(play())
    return sorted(lengths)
