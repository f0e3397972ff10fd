"""Exact distributions, as counts of equally likely outcomes."""

from collections import Counter
from fractions import Fraction
from functools import cache

Counts = dict[int, int]
PERCENTILE_WAYS = 10_000  # two d100s, the second counting only after a critical


def added(first: Counts, second: Counts) -> Counts:
    total: Counter[int] = Counter()
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            total[a + b] += ways_a * ways_b
    return dict(total)


@cache
def dice_counts(count: int, sides: int) -> Counts:
    if count == 0:
        return {0: 1}
    return added(dice_counts(count - 1, sides), dict.fromkeys(range(1, sides + 1), 1))


@cache
def percentile_counts(critical_from: int | None) -> Counts:
    first_critical = critical_from or 101
    plain = Counter(dict.fromkeys(range(1, first_critical), 100))
    return dict(
        plain + Counter(added(dict.fromkeys(range(first_critical, 101), 1), dice_counts(1, 100)))
    )


def at_least(counts: Counts, target: int) -> Fraction:
    return Fraction(
        sum(ways for total, ways in counts.items() if total >= target), sum(counts.values())
    )


@cache
def _misses(critical_from: int | None) -> tuple[int, ...]:
    counts = percentile_counts(critical_from)
    below = [0]
    for total in range(201):
        below.append(below[-1] + counts.get(total, 0))
    return tuple(below)


def percentile_misses(need: int, critical_from: int | None) -> int:
    """In how many of `PERCENTILE_WAYS` a d100 with criticals falls short of `need`."""
    return _misses(critical_from)[min(max(need, 0), 201)]


def percent(chance: float | Fraction) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + 0.5)}%"
