"""Forecasts as charts and comparisons."""

from bisect import bisect_left
from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.future.dates import SIMULATED, ChainLink, Forecast
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.what_ifs import what_ifs
from acme_tui.campaign.future.wording import finish_day, odds_sentence, reasons, show_finish
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.forecast import outlook, telling_rolls
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import team_bonus
from acme_tui.ui.render.text import Drawing, bar, line, lines, table, wrapped

_ROOM_FOR_BOTH_DATES = 60
_FEWEST_BARS = 2
_ALL_BUT_CERTAIN = 0.995


def _summary_lines(progress: Progress, forecast: Forecast, width: int) -> list[Text]:
    warning = outlook(forecast.prospect)
    return [
        *wrapped(odds_sentence(progress.state, forecast.dates), width, "bold"),
        *wrapped(f"Next roll: {warning}." if warning else "", width, "warn"),
        *wrapped(" ".join(reasons(forecast)), width, "faint"),
    ]


def _stake_lines(progress: Progress) -> list[Text]:
    if not progress.state.house.plays("exp"):
        return []
    return lines([f"{progress.exps_at_stake:,} EXPS are still to be won."], "faint")


def team_summary(progress: Progress, forecast: Forecast) -> Text:
    parts = [f"Team {team_bonus(progress.team):+}"]
    if progress.lab.bonus:
        parts.append(f"{progress.lab.name or 'lab'} {progress.lab.bonus:+}")
    prospect = forecast.prospect
    parts.append(f"next roll {percent(prospect.chance)} {outlook(prospect)}".rstrip())
    return line((" · ".join(parts), "key"))


def _link_sentence(state: State, link: ChainLink, width: int) -> str:
    likely, safe = link.dates.likely, link.dates.nine_in_ten
    if likely is None:
        return f"{link.name}, no date."
    said = f"{link.name}, even odds by {show_finish(state, likely)}"
    if safe and width >= _ROOM_FOR_BOTH_DATES:
        said += f", nine in ten by {show_finish(state, safe)}"
    return f"{said}."


def _chain_lines(progress: Progress, forecast: Forecast, width: int) -> list[Text]:
    """When the projects before and after this one should succeed."""
    found, order = [], "First"
    for link in forecast.chain:
        if link.name == progress.project.name:
            order = "Then"
        else:
            found += wrapped(f"{order} {_link_sentence(progress.state, link, width)}", width)
    slowest = [link.name for link in forecast.chain if link.decides]
    if slowest and not forecast.held_up_by:
        found += wrapped(f"{slowest[0]} is the slowest link.", width, "faint")
    return found


def _roll_label(progress: Progress, forecast: Forecast, ahead: int) -> str:
    label = f"in {ahead + 1} rolls" if ahead else "next roll"
    if ahead >= len(forecast.dates.rolls):
        return label
    return f"{label:10} {progress.state.day(progress.state.now + forecast.dates.rolls[ahead])}"


def chart_lines(progress: Progress, forecast: Forecast, width: int, rows: int) -> list[Text]:
    """The chance of success by each roll, under its heading."""
    worth_telling = bisect_left(forecast.by_roll, _ALL_BUT_CERTAIN) + 1
    shown = telling_rolls(forecast.by_roll[:worth_telling], max(rows - 1, _FEWEST_BARS))
    labels = {ahead: _roll_label(progress, forecast, ahead) for ahead in shown}
    room = max(map(len, labels.values()), default=0)
    size = min(max(width - room - 6, 3), 50)
    found = lines(["Chance of success"] if labels else [], "key")
    for ahead, label in labels.items():
        chance = forecast.by_roll[ahead]
        found.append(line(f"{label:{room}} ", bar(chance, size), f"{percent(chance):>5}"))
    return found


def forecast_lines(
    progress: Progress, forecast: Forecast, width: int, rows: int, advice: Sequence[Text] = ()
) -> list[Text]:
    """The dates come first, since what is too long for the pane is scrolled to."""
    above = [*_summary_lines(progress, forecast, width), *advice]
    below = [*_chain_lines(progress, forecast, width), *_stake_lines(progress)]
    chart = chart_lines(progress, forecast, width, rows - len(above) - len(below))
    return [*above, *chart, *below]


def what_if_lines(progress: Progress) -> Drawing:
    rows = [("What if", "Next roll", "By run's end", "Even odds", "Nine in ten")]
    for label, case in what_ifs(progress):
        forecast = forecast_of(case)
        in_run = forecast.by_roll[: max(len(case.points_ahead), 1)][-1]
        rows.append(
            (
                label[:26],
                percent(forecast.by_roll[0]),
                percent(in_run),
                finish_day(case.state, forecast.dates.likely),
                finish_day(case.state, forecast.dates.nine_in_ten),
            )
        )
    return lambda width: [*table(rows, width), *lines([SIMULATED], "faint")]
