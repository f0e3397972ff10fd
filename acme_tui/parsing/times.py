"""Dates and durations as typed."""

import re
from datetime import date
from fractions import Fraction

from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.text import one_line
from acme_tui.rules import clock, limits
from acme_tui.rules.clock import DAY, YEAR_DAYS, Calendar, Duration, Unit
from acme_tui.rules.refusal import Refusal, quoted

_UNITS: dict[Unit, str] = {
    "second": "s sec secs second seconds",
    "minute": "min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d day days",
    "week": "w wk wks week weeks",
    "fortnight": "f fn fortnight fortnights",
    "month": "mo mos mon mth mths month months",
}
_SPELLINGS: dict[str, tuple[int, Unit]] = {
    **{word: (1, unit) for unit, words in _UNITS.items() for word in words.split()},
    **dict.fromkeys(("y", "yr", "yrs", "year", "years"), (YEAR_DAYS, "day")),
    **dict.fromkeys(("kilosecond", "kiloseconds"), (1_000, "second")),
}
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_TERM = re.compile(
    r"(?:,? ?(?:and |\+ ?)?)(\d{1,3}(?:,\d{3})+|\d{0,12}[.,]\d{1,6}|\d{1,12}|[a-z]{1,6} )?[ "
    r"-]?([a-z]*)\.?"
)
_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_HOURS = {"morning": "06:00", "noon": "12:00", "evening": "18:00", "midnight": "00:00"}
EXAMPLES: dict[Calendar, str] = {
    "imperial": "085-1105",
    "gregorian": "2026-12-25",
    "days": "Day 12",
}


def _amount(word: str) -> Fraction | None:
    if word in ("a", "an"):
        return Fraction(1)
    if word.isalpha():
        return Fraction(_NUMBER_WORDS.index(word)) if word in _NUMBER_WORDS else None
    return Fraction(word.replace(",", "" if re.fullmatch(r"\d+(,\d{3})+", word) else "."))


def _amount_and_unit(term: re.Match[str]) -> tuple[Fraction, Unit]:
    amount = _amount(term[1].strip()) if term[1] else None
    if amount is None or term[2] not in (*_SPELLINGS, "m", ""):
        part = term.string[term.start() :].strip()
        raise Refusal(
            f"{quoted(part)} is not a duration. Write it like 3 months, 2w3d or 90 min.", part=part
        )
    if term[2] == "m":
        raise Refusal(
            f"{amount}m could be minutes or months. Write {amount}min or {amount}mo.", part=term[0]
        )
    if not term[2]:
        raise Refusal(
            f"{amount} of what? Give a unit, such as {amount}d or {amount}w.", part=term[0]
        )
    times, unit = _SPELLINGS[term[2]]
    return amount * times, unit


def _terms(line: str) -> list[tuple[Fraction, Unit]]:
    """Each amount with its unit. There is at least one."""
    terms: list[tuple[Fraction, Unit]] = []
    place = 0
    while place < len(line) or not terms:
        term = _TERM.match(line, place)
        assert term
        terms.append(_amount_and_unit(term))
        place = term.end()
    return terms


def duration(text: str, month_days: int) -> Duration:
    line = one_line(text, "The duration", 100).lower()
    if dice := re.search(r"(?<![a-z])\d*d\d+(?: [a-z]|d|$)", line):
        raise Refusal(
            f"{quoted(line)} looks like dice. Roll them first, or write days and hours as 2d 6h.",
            part=dice[0],
        )
    terms = _terms(line)
    seconds = sum(amount * clock.unit_seconds(unit, month_days) for amount, unit in terms)
    if seconds.denominator != 1 or not 1 <= seconds <= limits.YEARS * YEAR_DAYS * DAY:
        raise Refusal(
            f"A duration is whole seconds, from 1 second to {limits.YEARS:,} years; "
            f"{quoted(line)} is not."
        )
    amount, unit = terms[0]
    if len(terms) == 1 and amount.denominator == 1:
        return Duration(int(amount), unit)
    return clock.measured(int(seconds))


def moment(text: str, calendar: Calendar) -> int:
    """A date, with an optional time of day."""
    line = one_line(text, "The date", 100).translate(DASHES).lower()
    seconds = 0
    if time := re.search(r"[ t](\d\d?):(\d\d)(?::(\d\d))?$", line):
        hour, minute, second = map(int, time.groups("0"))
        if hour > 23 or minute > 59 or second > 59:
            raise Refusal(
                f"{time[0][1:]} is not a time of day. Use 00:00 to 23:59.", part=time[0][1:]
            )
        line, seconds = line[: time.start()], hour * 3600 + minute * 60 + second
    day = {"imperial": _imperial, "gregorian": _gregorian, "days": _day_count}[calendar](line)
    if day is None:
        raise Refusal(
            f"{quoted(text.strip())} is not a date. Write it like {EXAMPLES[calendar]}.",
            part=text.strip(),
        )
    return day + seconds


def _imperial(line: str) -> int | None:
    match = re.fullmatch(r"(\d{1,6})(?: ?[-/.] ?| )(\d{1,6})", line)
    if not match:
        return None
    day, year = (match[2], match[1]) if len(match[1]) > 3 >= len(match[2]) else (match[1], match[2])
    if not 1 <= int(day) <= YEAR_DAYS:
        raise Refusal(
            f"An Imperial year has days 001 to {YEAR_DAYS}, so there is no day {day}.", part=day
        )
    return clock.imperial(int(day), int(year))


def _day_count(line: str) -> int | None:
    match = re.fullmatch(r"(?:day ?)?(\d{1,8})", line.replace(",", ""))
    return (int(match[1]) - 1) * DAY if match and int(match[1]) else None


def _months_named(words: list[str]) -> list[int]:
    return [
        number
        for number, name in enumerate(_MONTHS, 1)
        for word in words
        if len(word) >= 3 and name.startswith(word)
    ]


def _month_and_day(line: str, months: list[int], figures: list[int], year_first: bool) -> list[int]:
    if months:
        return [months[0], figures[0] if figures else 0]
    if year_first:
        return figures
    if max(figures) <= 12 and figures[0] != figures[1]:
        raise Refusal(
            f"{quoted(line)} could be day first or month first. "
            "Write it year first, like 2026-12-25."
        )
    return sorted(figures)


def _gregorian(line: str) -> int | None:
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", line))
    years = [part for part in parts if re.fullmatch(r"\d{4}", part)]
    figures = [int(part) for part in parts if re.fullmatch(r"\d{1,3}", part)]
    months = _months_named(parts)
    if len(parts) != 3 or len(years) != 1 or len(figures) + len(months) != 2:
        return None
    month, day = _month_and_day(line, months, figures, year_first=parts[0] == years[0])
    try:
        return clock.gregorian(date(int(years[0]), month, day))
    except ValueError:
        raise Refusal(
            f"The calendar has no {quoted(line)}. Check the day and the month.", part=line
        ) from None


def first_day(text: str, calendar: Calendar) -> int:
    if text.strip():
        return moment(text, calendar)
    return {
        "imperial": clock.imperial(1, 1105),
        "gregorian": clock.gregorian(date.today()),
        "days": 0,
    }[calendar]


def end_of(text: str, calendar: Calendar) -> int:
    """The last second that a date covers."""
    return moment(text, calendar) + (0 if ":" in text else DAY - 1)


def _time_of_day(line: str, now: int) -> int | None:
    """`14:00` or `morning`, when that next comes; or `tomorrow`, at its start or at such a time."""
    words = line.removeprefix("the ").replace(" at ", " ")
    named = words.removeprefix("tomorrow").strip()
    time, midnight = _HOURS.get(named, named), now - now % DAY
    if not re.fullmatch(r"(\d\d?:\d\d(:\d\d)?)?", time) or not words:
        return None
    at = midnight + (moment(f"1 {time}", "days") if time else 0)
    return at + DAY if named != words or at <= now else at


def moment_ahead(text: str, now: int, calendar: Calendar, month_days: int) -> int:
    """The moment of a date, or of a duration from now."""
    line = re.sub(
        r"^(to|until|on|in) ", "", one_line(text, "The time", 100).lower().translate(DASHES)
    )
    if (soon := _time_of_day(line, now)) is not None:
        return soon
    looks_like_date = re.match(r"day ?\d|\d+[-/]\d|\d+[. ]\d+$|\d+\.\d+\.", line) or any(
        re.search(rf"\b{name[:3]}", line) for name in _MONTHS
    )
    if looks_like_date:
        return moment(line, calendar)
    return now + duration(line, month_days).seconds(month_days)
