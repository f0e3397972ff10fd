"""The exact odds of an activity that needs some successes within some tries."""

_MOST_FORESEEN = 2_000
_NEAR_CERTAIN = 0.999


def success_by_try(chance: float, needed: int, tries: int | None) -> list[float]:
    """By the next try, the one after, and so on, until tries run out or it is near certain."""
    short = [1.0] + [0.0] * (needed - 1)  # the chance of having each number of successes so far
    by_try: list[float] = []
    won = 0.0
    for _ in range(tries or _MOST_FORESEEN):
        won += short[-1] * chance
        short = [
            held * (1 - chance) + below * chance
            for held, below in zip(short, [0.0, *short], strict=False)
        ]
        by_try.append(min(won, 1.0))
        if tries is None and (won > _NEAR_CERTAIN or not chance):
            break
    return by_try


def final_chance(chance: float, needed: int, tries: int | None) -> float:
    return float(chance > 0) if tries is None else success_by_try(chance, needed, tries)[-1]
