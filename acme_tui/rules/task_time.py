"""How long a task takes: a fixed time, or dice of a unit."""

from acme_tui.rules.clock import Unit, show_span, unit_seconds
from acme_tui.rules.value import Value


class TaskTime(Value, frozen=True):
    """`count` units, times the dice if there are any."""

    count: int
    unit: Unit
    dice: int = 0
    sides: int = 6

    def __str__(self) -> str:
        if not self.dice:
            return f"{self.count} {self.unit}{'' if self.count == 1 else 's'}"
        times = f" x {self.count}" if self.count > 1 else ""
        return f"{self.dice}D{'' if self.sides == 6 else self.sides}{times} {self.unit}s"

    def seconds(self, pips: int, month_days: int, *, hasty: bool = False) -> int:
        whole = (pips if self.dice else 1) * self.count * unit_seconds(self.unit, month_days)
        return (whole + 1) // 2 if hasty else whole

    def show_range(self, month_days: int, *, hasty: bool = False) -> str:
        least, most = (
            show_span(self.seconds(pips, month_days, hasty=hasty))
            for pips in (self.dice, self.dice * self.sides)
        )
        return least if least == most else f"{least} to {most}"
