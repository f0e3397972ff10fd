from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acme_tui.campaign.saved.persona import FIELDS, read_fields
from acme_tui.parsing import numbers, sheets, times
from acme_tui.parsing.free_dice import free_dice
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules import clock
from acme_tui.rules.refusal import Refusal
from tests.support import Shell


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3 months", "3 months"),
        ("3mo", "3 months"),
        ("2 weeks 3 days", "17 days"),
        ("2w3d", "17 days"),
        ("2 Weeks, and 3 days", "17 days"),
        ("1 fortnight", "1 fortnight"),
        ("2d6h", "54 hours"),
        ("2d 6h", "54 hours"),
        ("a week", "1 week"),
        ("90 min", "90 minutes"),
        ("1.5 hours", "90 minutes"),
        ("1,5 hours", "90 minutes"),
        ("1.5 months", "42 days"),
        ("a year", "1 year"),
        ("2 years", "2 years"),
        ("1000y", "1,000 years"),
        ("1.5 years", "1.5 years"),
        ("0.25 yr", "0.25 years"),
        ("1 year 6 months", "1 year and 168 days"),
        ("1 year 6 hours", "1 year and 6 hours"),
        ("1.5 weeks", "10 days 12 hours"),
        ("364 days", "364 days"),
        ("100 hours", "100 hours"),
        ("240 hours", "240 hours"),
        ("365 weeks", "365 weeks"),
    ],
)
def test_durations(typed, read):
    assert str(times.duration(typed, 28)) == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3m", "minutes or months"),
        ("3", "unit"),
        ("2d6 days", "looks like dice"),
        ("1d6 hours", "looks like dice"),
        ("soon", "not a duration"),
        ("", "not a duration"),
        ("0 days", "from 1 second"),
        ("-3 days", "not a duration"),
        ("9999 years", "1,000 years"),
    ],
)
def test_bad_durations(typed, said):
    with pytest.raises(Refusal, match=said):
        times.duration(typed, 28)


def test_dates():
    assert {
        times.moment(text, "imperial")
        for text in ("085-1105", "85-1105", "1105-085", "085/1105", "085–1105")
    } == {(1105 * 365 + 84) * 86_400}
    spellings = ("2026-12-25", "25 Dec 2026", "December 25th, 2026", "25/12/2026", "12/25/2026")
    assert {times.moment(text, "gregorian") for text in spellings} == {
        (date(2026, 12, 25).toordinal() - 1) * 86_400
    }
    assert times.moment("day 3 06:30", "days") == 2 * 86_400 + 23_400


@pytest.mark.parametrize(
    ("typed", "calendar", "said"),
    [
        ("366-1105", "imperial", "no day 366"),
        ("01/02/2024", "gregorian", "day first or month first"),
        ("2025-02-29", "gregorian", "has no"),
        ("Day 0", "days", "not a date"),
    ],
)
def test_bad_dates(typed, calendar, said):
    with pytest.raises(Refusal, match=said):
        times.moment(typed, calendar)


@given(st.integers(0, 9_000 * 365 * 86_400), st.sampled_from(clock.CALENDARS))
def test_a_shown_date_reads_back(at, calendar):
    assert times.moment(clock.show_date(at, calendar), calendar) == at


@given(
    st.integers(1, 9_000),
    st.sampled_from(["second", "minute", "hour", "day", "week", "fortnight", "month"]),
)
def test_a_shown_duration_reads_back(count, unit):
    assert times.duration(str(clock.Duration(count, unit)), 30) == clock.Duration(count, unit)


@given(
    st.integers(0, 999),
    st.sampled_from(["", ".25", ".5", ".1"]),
    st.sampled_from(["", "6 months", "2 weeks", "1 day", "2190 hours", "1 second"]),
)
def test_a_long_duration_reads_back_whatever_a_month_has_become(years, fraction, rest):
    length = times.duration(f"{years}{fraction} years 3 hours {rest}", 28)
    assert times.duration(str(length), 30) == length


@given(st.integers(1, 4_000), st.sampled_from([0, 0, 1, 86_400]))
def test_a_shown_span_reads_back(quarters, less):
    seconds = quarters * 365 * 86_400 // 4 - less
    assert times.duration(clock.show_span(seconds), 28).seconds(28) == seconds


def test_years_are_still_quartered_and_saved_as_days():
    assert times.duration("2 years", 28) == clock.Duration(730, "day")


@pytest.mark.parametrize("time", ["1 year", "1000 years", "1D years", "2D x 10 years", "400 days"])
def test_a_tasks_time_is_shown_as_it_was_typed(time):
    assert str(read_profile(f"To terraform: 8+; Edu; {time}").profile).endswith(f"; {time}")


@pytest.mark.parametrize("calendar", clock.CALENDARS)
def test_years_are_said_as_years_in_every_calendar(saves, calendar):
    acme = Shell.new(saves / "Test", "--calendar", calendar)
    acme("roster add Ada --level 3")
    made = acme("project new Ark --dd 150 --duration '2 years' --leader Ada")
    assert made["duration"] == "2 years"
    acme("remind Census --every '5 years'")
    acme("advance '1 year'")
    log = "\n".join(entry["text"] for entry in acme("log"))
    assert "every 5 years" in log
    assert "Time passes: 1 year" in log


def test_real_dice():
    for typed in ("3,4", "3 4", "34", "3+4", "3; 4", " 3 , 4 "):
        assert [die.face for die in numbers.dice(typed, 6)] == [3, 4]
    assert numbers.dice("?,4", 6)[0] is None
    assert [
        [die and die.face for die in member] for member in numbers.team_dice("12, 99 + 40,,00")
    ] == [
        [12],
        [99, 40],
        [None],
        [100],
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2D+1", "2d6+1"),
        ("3d6", "3d6"),
        ("d100", "1d100"),
        ("d%", "1d100"),
        ("D66", "D66"),
        ("2d - 2", "2d6-2"),
    ],
)
def test_free_dice(typed, read):
    assert str(free_dice(typed)[0]) == read


def test_skills_as_one_line():
    wanted = {"Pilot": 2, "Vacc Suit": 0, "Jack-o-T": 1}
    for typed in (
        "Pilot-2, Vacc Suit-0, Jack-o-T-1",
        "Pilot-2 Vacc Suit-0 Jack-o-T-1",
        "Pilot 2; Vacc Suit -0\nJack-o-T–1.",
    ):
        assert sheets.read_skills(typed) == wanted


READERS = [
    lambda text: times.duration(text, 28),
    *(lambda text, calendar=calendar: times.moment(text, calendar) for calendar in clock.CALENDARS),
    lambda text: numbers.dice(text, 6),
    numbers.team_dice,
    free_dice,
    *(lambda text, name=name: read_fields({name: text}) for name in FIELDS),
]


@settings(max_examples=400)
@given(
    st.text()
    | st.text("0123456789²٣ -+/.,:dmwaye=")
    | st.lists(st.sampled_from(["2024", "may", "mar", "1", "31", " ", "-"])).map("".join)
)
def test_any_text_gives_a_result_or_a_refusal(text):
    for read in READERS:
        try:
            assert read(text) is not None
        except Refusal as refusal:
            assert str(refusal)


@pytest.mark.parametrize(("typed", "offered"), [("7", True), ("17", False), ("70", False)])
def test_a_face_too_big_is_offered_as_a_total_only_if_two_dice_can_make_it(typed, offered):
    with pytest.raises(Refusal, match="their total") as refusal:
        numbers.dice(typed, 6)
    assert (f"={typed}" in str(refusal.value)) == offered
