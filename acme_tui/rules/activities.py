"""The exact odds of an activity that needs some successes within some tries."""

from collections.abc import Sequence

MOST_FORESEEN = 2_000
_NEAR_CERTAIN = 0.999


def _after_try(short: list[float], chance: float) -> list[float]:
    return [
        held * (1 - chance) + below * chance
        for held, below in zip(short, [0.0, *short], strict=False)
    ]


def successes_so_far(chances: Sequence[float], needed: int) -> list[float]:
    """The chance of each number of successes in those tries, given that they are not enough."""
    short = [1.0] + [0.0] * (needed - 1)
    for chance in chances:
        short = _after_try(short, chance)
    total = sum(short)
    return [held / total for held in short] if total else [*short[:-1], 1.0]


def success_by_try(chance: float, short: list[float], tries: int | None) -> list[float]:
    """By the next try, the one after, and so on, until tries run out or it is near certain.

    `short` has the chance of each number of successes so far, up to one fewer than it needs.
    """
    by_try: list[float] = []
    won = 0.0
    for _ in range(tries or MOST_FORESEEN):
        won += short[-1] * chance
        short = _after_try(short, chance)
        by_try.append(min(won, 1.0))
        if tries is None and (won > _NEAR_CERTAIN or not chance):
            break
    return by_try


def final_chance(chance: float, short: list[float], tries: int | None) -> float:
    return float(chance > 0) if tries is None else success_by_try(chance, short, tries)[-1]
