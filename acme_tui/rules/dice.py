"""Dice, rolled by the tracker or typed in from the table."""

from collections.abc import Iterable, Sequence
from random import Random

from acme_tui.rules.refusal import Refusal
from acme_tui.rules.value import Value


class Die(Value, frozen=True):
    face: int
    typed: bool = False


Throw = tuple[Die, ...]
Given = Sequence[Die | None]  # dice already on the table; each gap is rolled


def pips(dice: Iterable[Die]) -> int:
    return sum(die.face for die in dice)


def throw(
    rng: Random, count: int, sides: int, given: Given = (), *, what: str = "This roll"
) -> Throw:
    if len(given) > count:
        takes = {0: "no dice", 1: "one die"}.get(count, f"{count} dice")
        raise Refusal(f"{what} takes {takes}, but {len(given)} were typed. Leave the rest out.")
    for die in given:
        if die and not 1 <= die.face <= sides:
            raise Refusal(f"A d{sides} cannot show {die.face}. Type each die, from 1 to {sides}.")
    padded = [*given, *[None] * (count - len(given))]
    return tuple(die or Die(rng.randint(1, sides)) for die in padded)


def percentile(rng: Random, critical_from: int | None, given: Given = ()) -> Throw:
    """A d100, and after a critical one more, which never adds a third."""
    (first,) = throw(rng, 1, 100, given[:1])
    if critical_from is not None and first.face >= critical_from:
        return (first, *throw(rng, 1, 100, given[1:], what="A critical"))
    if any(given[1:]):
        reason = (
            "criticals are off for this roll"
            if critical_from is None
            else f"criticals start at {critical_from}"
        )
        raise Refusal(f"{first.face} earns no extra die: {reason}. Type just {first.face}.")
    return (first,)


class FreeDice(Value, frozen=True):
    """`3d6+1`, or D66: two d6 read as tens and units."""

    count: int
    sides: int
    plus: int = 0
    d66: bool = False

    def __str__(self) -> str:
        dice = "D66" if self.d66 else f"{self.count}d{self.sides}"
        return f"{dice}{self.plus:+}" if self.plus else dice

    def total(self, dice: Throw) -> int:
        return (dice[0].face * 10 + dice[1].face if self.d66 else pips(dice)) + self.plus
