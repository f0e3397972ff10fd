"""Game time: whole seconds, three calendars, and durations that keep their unit."""

from calendar import monthrange
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from acme_tui.rules.value import Value
from acme_tui.rules.words import counted

Calendar = Literal["imperial", "gregorian", "days"]
Unit = Literal["second", "minute", "hour", "day", "week", "fortnight", "month"]

CALENDARS: tuple[Calendar, ...] = ("imperial", "gregorian", "days")
DAY = 86_400
YEAR_DAYS = 365  # in a duration, whatever the calendar
WEEKDAYS = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")

_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "day": DAY,
    "week": 7 * DAY,
    "fortnight": 14 * DAY,
}
_YEAR = YEAR_DAYS * DAY
_MEASURES: tuple[Unit, ...] = ("day", "hour", "minute", "second")
SMALLER_UNIT: dict[Unit, Unit] = {
    "month": "day",
    "fortnight": "day",
    "week": "day",
    "day": "hour",
    "hour": "minute",
    "minute": "second",
}
_GREGORIAN_CYCLE_DAYS = 146_097  # 400 years


def unit_seconds(unit: Unit, month_days: int) -> int:
    return month_days * DAY if unit == "month" else _SECONDS[unit]


def default_month_days(calendar: Calendar) -> int:
    return 28 if calendar == "imperial" else 30


class Duration(Value, frozen=True):
    count: Annotated[int, Meta(ge=1)]
    unit: Unit

    def __str__(self) -> str:
        """Text that reads back as this very duration.

        Years, fractions and sums of units are kept as a count of days or less, since a run is
        quartered and shortened in its unit. A long count is therefore said in larger units.
        """
        seconds = self.count * _SECONDS.get(self.unit, 0)
        if seconds < _SECONDS["week"] or self != measured(seconds):
            return counted(self.count, self.unit)
        years, rest = divmod(seconds, _YEAR)
        if years and not _in_years(seconds):
            return f"{counted(years, 'year')} and {show_span(rest)}"
        return show_span(seconds)

    def seconds(self, month_days: int) -> int:
        return self.count * unit_seconds(self.unit, month_days)

    def restated(self, month_days: int) -> "Duration":
        """The same length in the next smaller unit; seconds stay seconds."""
        unit = SMALLER_UNIT.get(self.unit, "second")
        return Duration(self.seconds(month_days) // _SECONDS[unit], unit)


def measured(seconds: int) -> Duration:
    """In the largest of days, hours, minutes and seconds that measures it whole."""
    unit = next(unit for unit in _MEASURES if seconds % _SECONDS[unit] == 0)
    return Duration(seconds // _SECONDS[unit], unit)


def _in_years(seconds: int) -> str:
    """`2 years` or `1.5 years`. Empty unless it is a whole number of quarters."""
    if seconds <= 0 or seconds % (_YEAR // 4):
        return ""
    years, rest = divmod(seconds, _YEAR)
    return f"{seconds / _YEAR:,} years" if rest else counted(years, "year")


def show_span(seconds: int) -> str:
    """`84 days 5 hours`, or `2 years`."""
    if years := _in_years(seconds):
        return years
    parts = []
    for unit in _MEASURES:
        count, seconds = divmod(seconds, _SECONDS[unit])
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


def show_brief_span(seconds: int) -> str:
    """`84d`: the largest unit alone."""
    unit = next((unit for unit in _MEASURES if seconds >= _SECONDS[unit]), "second")
    return f"{seconds // _SECONDS[unit]}{'min' if unit == 'minute' else unit[0]}"


def imperial(day: int, year: int) -> int:
    return (year * YEAR_DAYS + day - 1) * DAY


def gregorian(day: date) -> int:
    return (day.toordinal() - 1) * DAY


def show_day(at: int, calendar: Calendar) -> str:
    days = at // DAY
    if calendar == "imperial":
        year, day = divmod(days, YEAR_DAYS)
        return f"{day + 1:03}-{year:04}"
    if calendar == "days":
        return f"Day {days + 1}"
    cycles, days = divmod(
        days, _GREGORIAN_CYCLE_DAYS
    )  # `date` stops at the year 9999, and a forecast may not
    found = date.fromordinal(days + 1)
    return f"{found.year + 400 * cycles:04}-{found.month:02}-{found.day:02}"


def show_date(at: int, calendar: Calendar) -> str:
    """The day, and the time unless it is midnight."""
    minutes, second = divmod(at % DAY, 60)
    time = f" {minutes // 60:02}:{minutes % 60:02}" if minutes or second else ""
    return show_day(at, calendar) + time + (f":{second:02}" if second else "")


def weekday(at: int, calendar: Calendar) -> str:
    if calendar == "imperial":
        day = at // DAY % YEAR_DAYS
        return WEEKDAYS[(day - 1) % 7] if day else "Holiday"
    return date.fromordinal(at // DAY % 7 + 1).strftime("%A") if calendar == "gregorian" else ""


def day_of_month(at: int) -> int:
    return date.fromordinal(at // DAY % _GREGORIAN_CYCLE_DAYS + 1).day


def months_later(at: int, months: int, day: int) -> int:
    """On the Gregorian calendar: that day of a later month, or its last."""
    start = date.fromordinal(at // DAY % _GREGORIAN_CYCLE_DAYS + 1)
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    end = date(year, month + 1, min(day, monthrange(year, month + 1)[1]))
    return at + (end - start).days * DAY
