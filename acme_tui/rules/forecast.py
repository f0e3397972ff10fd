"""The exact chance that a project succeeds by each of its coming rolls."""

from bisect import bisect_left
from collections import Counter
from functools import cache

from msgspec import Struct

from acme_tui.rules.clock import Duration
from acme_tui.rules.odds import dice_counts
from acme_tui.rules.projects import MOST_DD_DROPPED
from acme_tui.rules.teams import roll_chance

NEAR_CERTAIN = 0.999
_NEGLIGIBLE = 1e-18  # below a float's last digit


class Prospect(Struct, frozen=True):
    """A project as it stands, with the team unchanged from here on."""

    dd: int
    bonuses: tuple[int, ...]
    critical_from: int | None

    @property
    def chance(self) -> float:
        return roll_chance(self.dd, self.bonuses, self.critical_from)


class Schedule(Struct, frozen=True):
    waits: tuple[int, ...]  # seconds from now to each roll left in this run
    duration: Duration
    dd_at_start: int
    month_days: int  # of this run
    later_month_days: int
    quartiles: bool


@cache
def drop_odds(team_size: int) -> dict[int, float]:
    """The chance of each drop in the DD after a failure."""
    capped: Counter[int] = Counter()
    for total, ways in dice_counts(min(team_size, MOST_DD_DROPPED), 4).items():
        capped[min(total, MOST_DD_DROPPED)] += ways
    return {drop: ways / capped.total() for drop, ways in capped.items()}


def success_by_roll(*prospects: Prospect, rolls: int | None = None) -> list[float]:
    """The chance of success by the next roll, the one after, and so on until it is near certain.

    Each roll has the bonuses of the next of the `prospects`, and the last of those goes on.
    """
    chance_at, drops = cache(roll_chance), drop_odds(len(prospects[0].bonuses))
    top, alive = prospects[0].dd, [1.0]  # alive[n]: the chance of still going, at DD top - n
    won = 0.0
    by_roll: list[float] = []
    while won <= NEAR_CERTAIN and len(by_roll) != rolls:
        team = prospects[min(len(by_roll), len(prospects) - 1)]
        for place in range(max(top - highest_total(team), 0), len(alive)):
            gained = alive[place] * chance_at(max(top - place, 1), team.bonuses, team.critical_from)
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


def telling_rolls(by_roll: list[float], rows: int) -> list[int]:
    """If they do not all fit: the next two, then those where the chance passes evenly spaced
    marks.
    """
    if len(by_roll) <= rows:
        return list(range(len(by_roll)))
    marks = [0.95 * step / max(rows - 2, 1) for step in range(1, rows - 1)]
    passing = [bisect_left(by_roll, mark, hi=len(by_roll) - 1) for mark in marks]
    picked = {0, min(1, rows - 1), *passing}
    spare = [at for at in range(len(by_roll)) if at not in picked]
    return sorted([*picked, *spare[: rows - len(picked)]])


def highest_total(prospect: Prospect) -> int:
    return max(prospect.bonuses) + (100 if prospect.critical_from is None else 200)


def outlook(prospect: Prospect) -> str:
    """A warning about the next roll, if it needs one."""
    if prospect.dd > highest_total(prospect):
        return f"impossible until DD {highest_total(prospect)}"
    return "only on a critical" if prospect.dd > max(prospect.bonuses) + 100 else ""
