"""Where the marks of the chronicle's charts go, in the units of their pictures."""

from itertools import count

from msgspec import Struct

from acme_tui.campaign.reports.statistics import Spread, Tally

WIDTH, HEIGHT = 200, 90  # between the axes
_MOST_GAPS = 4


class StepChart(Struct, frozen=True):
    values: list[int]
    first: int  # moments
    last: int
    ticks: list[tuple[int, float]]  # a value and its height
    corners: list[tuple[float, float]]


def _round_values(low: int, high: int) -> range:
    """A few round values for an axis that takes in both."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if high - low <= gap * (_MOST_GAPS - 1))
    return range(low // gap * gap, high + gap, gap)


def step_chart(steps: list[tuple[int, int]], until: int) -> StepChart:
    """Chart the steps: moments, each with the value from then on."""
    values, first = [value for _, value in steps], steps[0][0]
    ticks = _round_values(min(values) - 1, max(values))

    def across(at: int) -> float:
        return round((at - first) / max(until - first, 1) * WIDTH, 1)

    def down(value: int) -> float:
        return round((ticks[-1] - value) / (ticks[-1] - ticks[0]) * HEIGHT, 1)

    return StepChart(
        values,
        first,
        until,
        ticks=[(value, down(value)) for value in ticks],
        corners=[(across(at), down(value)) for at, value in steps],
    )


class Column(Struct, frozen=True):
    label: str
    count: int
    height: float
    fair_height: float


class DiceChart(Struct, frozen=True):
    title: str
    throws: int
    verdict: str
    columns: list[Column]


def dice_charts(tally: Tally) -> list[DiceChart]:
    """A chart for each kind of dice that has been thrown."""
    return [
        _dice_chart(f"{name} {'typed' if typed else 'rolled'}", spread, labels)
        for name, spreads, labels in tally.charted
        for typed, spread in spreads.items()
        if spread.seen.total()
    ]


def _dice_chart(title: str, spread: Spread, labels: list[str]) -> DiceChart:
    throws = spread.seen.total()
    scale = HEIGHT / max(*spread.seen.values(), max(spread.fair.values()) * throws)
    columns = [
        Column(
            label,
            spread.seen[key],
            height=round(spread.seen[key] * scale, 1),
            fair_height=round(fair * throws * scale, 1),
        )
        for (key, fair), label in zip(spread.fair.items(), labels, strict=True)
    ]
    return DiceChart(title, throws, spread.verdict, columns)
