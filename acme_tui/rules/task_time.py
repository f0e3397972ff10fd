"""How long a task takes: a fixed time, or dice of a unit."""

from acme_tui.rules.clock import YEAR_DAYS, Unit, show_span, unit_seconds
from acme_tui.rules.value import Value


class TaskTime(Value, frozen=True):
    """`count` units, times the dice if there are any."""

    count: int
    unit: Unit
    dice: int = 0
    sides: int = 6

    def __str__(self) -> str:
        count, unit = self.count, str(self.unit)
        if unit == "day" and count % YEAR_DAYS == 0:
            count, unit = count // YEAR_DAYS, "year"
        if not self.dice:
            return f"1 {unit}" if count == 1 else f"{count} {unit}s"  # a comma would part terms
        sides = "" if self.sides == 6 else self.sides
        times = f" x {count}" if count > 1 else ""
        return f"{self.dice}D{sides}{times} {unit}s"

    def seconds(self, pips: int, month_days: int, *, hasty: bool = False) -> int:
        whole = (pips if self.dice else 1) * self.count * unit_seconds(self.unit, month_days)
        return (whole + 1) // 2 if hasty else whole

    def show_range(self, month_days: int, *, hasty: bool = False) -> str:
        least, most = (
            show_span(self.seconds(pips, month_days, hasty=hasty))
            for pips in (self.dice, self.dice * self.sides)
        )
        return least if least == most else f"{least} to {most}"
