"""EXP projects: difficulty, runs, quartiles and failure."""

from acme_tui.rules.clock import Duration, Unit, unit_seconds

PLOT_PROTECTED = 666
TURN_OF_THE_PLOT = "a turn of the plot"  # what a project needs if its DD is picked by that name
MOST_DD_DROPPED = 20

# Name: the DD when picked by name, the duration's unit, and the numeric DD from which that unit
# applies.
DIFFICULTIES: dict[str, tuple[int, Unit | None, int]] = {
    "Trivial": (12, "second", 1),
    "Easy": (24, "minute", 21),
    "Normal": (42, "hour", 42),
    "Hard": (84, "day", 84),
    "Tough": (126, "week", 104),
    "Impossible": (168, "fortnight", 124),
    "Bizarre": (210, "month", 200),
    "Plot Protected": (PLOT_PROTECTED, None, PLOT_PROTECTED),
}

# Five faces of the d100 each; the last has four, since 00 is the referee's own table.
FAILURES = (
    "Accidental activation",
    "Chemical deterioration",
    "Employee accident",
    "Electromagnetic interference",
    "Inadequate shielding",
    "Managerial misallocation",
    "Measurement errors",
    "Overheating issue",
    "Power failure",
    "Prototype misalignment",
    "Quality Assurance Error",
    "Sabotage",
    "Sensor malfunction",
    "Sleeve involution",
    "Structural instability",
    "Supply chain failure",
    "Uncalibrated instruments",
    "Unapproved design change",
    "Vendor shipping error",
    "Wrong materials",
)
OWN_TABLE = "Ref's Own Table"


def dd_of(difficulty: int | str) -> int:
    return DIFFICULTIES[difficulty][0] if isinstance(difficulty, str) else difficulty


def duration_unit(difficulty: int | str) -> Unit | None:
    if isinstance(difficulty, str):
        return DIFFICULTIES[difficulty][1]
    return [unit for _, unit, lowest in DIFFICULTIES.values() if difficulty >= lowest][-1]


def failure_reason(d100: int) -> str:
    return OWN_TABLE if d100 == 100 else FAILURES[(d100 - 1) // 5]


def dd_after_failure(dd: int, d4_pips: int) -> int:
    return max(dd - min(d4_pips, MOST_DD_DROPPED), 1)


def roll_points(duration: Duration, month_days: int, quartiles: bool) -> tuple[int, ...]:
    """How many seconds of work into a run each roll falls."""
    if quartiles and duration.count < 4:
        duration = duration.restated(month_days)
    if not quartiles or duration.count < 4:
        return (duration.seconds(month_days),)
    unit = unit_seconds(duration.unit, month_days)
    return tuple(-(-duration.count * quarter // 4) * unit for quarter in (1, 2, 3, 4))


def next_duration(last: Duration, month_days: int, dd_at_start: int, dd_now: int) -> Duration:
    """The next run shrinks as the DD did, and always by something."""
    while True:
        count = min(last.count * dd_now // dd_at_start, last.count - 1)
        if count or last.unit == "second":
            return Duration(max(count, 1), last.unit)
        last = last.restated(month_days)
