"""The model's dates in the words that the board, the commands and the chronicle share."""

from acme_tui.campaign.future.dates import Dates, Finish, Forecast
from acme_tui.campaign.saved.state import State


def show_finish(state: State, finish: Finish | None) -> str:
    """`~` marks a date that comes from trials."""
    if finish is None:
        return "-"
    return ("~" if finish.simulated else "") + state.day(state.now + finish.wait)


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
