"""The model's dates in the words that the board, the commands and the chronicle share."""

from acme_tui.campaign.future.dates import Dates, Finish, Forecast
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import DAY, YEAR_DAYS, show_span
from acme_tui.rules.words import counted

_TOLD_IN_YEARS = 1_000 * DAY


def finish_day(state: State, finish: Finish | None) -> str:
    """The bare date, for a table whose heading says what it is."""
    return state.day(state.now + finish.wait) if finish else "-"


def show_finish(state: State, finish: Finish | None) -> str:
    """A date that comes from trials is `about` that day."""
    day = finish_day(state, finish)
    return f"about {day}" if finish and finish.simulated else day


def odds_sentence(state: State, dates: Dates) -> str:
    if dates.mean is None:
        return ""
    if dates.likely is None:
        return "More likely than not, it never finishes."
    safe = show_finish(state, dates.nine_in_ten) if dates.nine_in_ten else "no date"
    return f"Even odds by {show_finish(state, dates.likely)}, nine in ten by {safe}."


def reasons(forecast: Forecast) -> list[str]:
    """What its dates hang on."""
    slowest = [f"{forecast.held_up_by} holds it up most."] if forecast.held_up_by else []
    return [*slowest, *forecast.counts, *forecast.assumes]


def show_shift(seconds: float) -> str:
    """`300 days sooner`, for a difference between two means."""
    size = abs(seconds)
    if size < 1:
        return "no later"
    span = counted(round(size / DAY), "day") if size >= DAY else show_span(round(size))
    if size >= _TOLD_IN_YEARS:
        span = f"{size / DAY / YEAR_DAYS:.1f} years"
    return f"{' '.join(span.split()[:2])} {'sooner' if seconds < 0 else 'later'}"


def show_start(state: State, dates: Dates) -> str:
    """The day on which it starts, at even odds."""
    if dates.starts is None:
        return "-"
    return state.day(state.now + dates.starts) if dates.starts else "today"


def plan_sentences(state: State, planned: Dates, as_it_stands: Dates) -> list[str]:
    likely, safe, was = (
        show_finish(state, each)
        for each in (planned.likely, planned.nine_in_ten, as_it_stands.likely)
    )
    said = [f"All done: even odds by {likely}, nine in ten by {safe}."]
    if planned.mean is not None and as_it_stands.mean is not None:
        shift = show_shift(planned.mean - as_it_stands.mean)
        said.append(f"On average {shift} than as it stands (even odds by {was}).")
    return said
