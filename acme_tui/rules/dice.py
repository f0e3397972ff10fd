"""Dice, rolled by the tracker or typed in from the table."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from acme_tui.rules.refusal import Refusal
from acme_tui.rules.value import Value


class Die(Value, frozen=True):
    face: int
    typed: bool = False
    sum_of: int = 1  # more than 1: a whole throw that was called as its total


Throw = tuple[Die, ...]
Given = Sequence[Die | None]  # dice already on the table; each gap is rolled


def pips(dice: Iterable[Die]) -> int:
    return sum(die.face for die in dice)


def called_total(given: Given) -> Die | None:
    return next((die for die in given if die and die.sum_of > 1), None)


def in_pairs(given: Given, count: int) -> tuple[list[Given], Given]:
    """The dice for that many throws of 2D, each two dice or one total; and those left over."""
    pairs = []
    for _ in range(count):
        size = 1 if called_total(given[:1]) else 2
        pairs.append(given[:size])
        given = given[size:]
    return pairs, given


def refuse_extra(count: int, given: Given, what: str) -> None:
    if len(given) > count:
        takes = {0: "no dice", 1: "one die"}.get(count, f"{count} dice")
        raise Refusal(f"{what} takes {takes}, but {len(given)} were typed. Leave the rest out.")


def throw(
    rng: Random, count: int, sides: int, given: Given = (), *, what: str = "This roll"
) -> Throw:
    refuse_extra(count, given, what)
    if total := called_total(given):
        if len(given) > 1:
            raise Refusal("A total stands for the whole throw. Type it alone, or type each die.")
        if not count <= total.face <= count * sides:
            raise Refusal(f"{count}d{sides} cannot total {total.face}. Check the dice.")
        return (replace(total, sum_of=count),)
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
    """`3d6+1`, `2d6+1d4`, or D66: two d6 read as tens and units."""

    count: int
    sides: int
    plus: int = 0
    d66: bool = False
    more: tuple[tuple[int, int], ...] = ()  # further counts and sides; a negative count subtracts
    keep: int = 0  # that many of the highest of the first dice or, if negative, of the lowest
    times: int = 1  # the whole sum is multiplied
    then: int = 0  # added after that

    def __str__(self) -> str:
        dice = "D66" if self.d66 else f"{self.count}d{self.sides}"
        if self.keep:
            dice += f"kh{self.keep}" if self.keep > 0 else f"kl{-self.keep}"
        added = "".join(f"{count:+}d{sides}" for count, sides in self.more)
        if self.plus:
            added += f"{self.plus:+}"
        if self.times == 1 and not self.then:
            return dice + added
        product = f"({dice}{added})x{self.times}" if added else f"{dice}x{self.times}"
        return f"{product}{self.then:+}" if self.then else product

    @property
    def each_die(self) -> list[tuple[int, int]]:
        """The sides of each die in turn, and what its face is multiplied by."""
        first = [(6, 10), (6, 1)] if self.d66 else [(self.sides, 1)] * self.count
        rest = [
            (sides, 1 if count > 0 else -1) for count, sides in self.more for _ in range(abs(count))
        ]
        return first + rest

    def throw(self, rng: Random, given: Given = ()) -> Throw:
        each_die = self.each_die
        if called_total(given):
            if self.d66 or self.more or self.keep:
                raise Refusal(f"{self} cannot be called as a total. Type each die.")
            return throw(rng, self.count, self.sides, given)
        refuse_extra(len(each_die), given, str(self))
        return tuple(
            throw(rng, 1, sides, given[at : at + 1])[0] for at, (sides, _) in enumerate(each_die)
        )

    def dropped(self, dice: Throw) -> list[int]:
        """The places of the dice that do not count."""
        if not self.keep:
            return []
        best_first = sorted(range(self.count), key=lambda at: dice[at].face, reverse=self.keep > 0)
        return sorted(best_first[abs(self.keep) :])

    def total(self, dice: Throw) -> int:
        if called_total(dice):
            return (pips(dice) + self.plus) * self.times + self.then
        faces = [die.face * factor for die, (_, factor) in zip(dice, self.each_die, strict=True)]
        kept = sum(faces) - sum(faces[at] for at in self.dropped(dice))
        return (kept + self.plus) * self.times + self.then


def awaits_extra_die(given: Given, critical_from: int | None) -> bool:
    """Whether a real d100 is a critical, and nothing was said of the die that it earns."""
    first = given[0] if len(given) == 1 else None
    return bool(first and critical_from and first.face >= critical_from)
