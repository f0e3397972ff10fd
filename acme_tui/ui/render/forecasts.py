"""Forecasts as charts and comparisons."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.future.chains import ChainLink
from acme_tui.campaign.future.planning import SIMULATED, Forecast, forecast_of, what_ifs
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.forecast import Finish
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import team_bonus
from acme_tui.ui.render.text import Drawing, bar, fit, line, lines, table, widest


def _when(progress: Progress, finish: Finish | None) -> str:
    if finish is None:
        return "-"
    return ("~" if finish.simulated else "") + progress.state.day(progress.state.now + finish.wait)


def summary_lines(progress: Progress, forecast: Forecast) -> list[Text]:
    found = [line((f"Next roll: {forecast.outlook}", "warn"))] if forecast.outlook else []
    if forecast.likely:
        likely, safe = _when(progress, forecast.likely), _when(progress, forecast.nine_in_ten)
        found.append(line(("Likely ", "faint"), likely, ("  90% ", "faint"), safe))
    stake = line(f"{progress.exps_at_stake:,} ", ("EXPS at stake  ", "faint"))
    end = stake if progress.state.house.plays("exp") else line()
    return [*found, end + line(("~ simulated" if forecast.simulated else "", "faint"))]


def team_summary(progress: Progress, forecast: Forecast) -> Text:
    parts = [f"Team {team_bonus(progress.team):+}"]
    if progress.lab.bonus:
        parts.append(f"{progress.lab.name or 'lab'} {progress.lab.bonus:+}")
    parts.append(f"next roll {percent(progress.chance)} {forecast.outlook}".rstrip())
    if forecast.likely:
        parts.append(f"likely done {_when(progress, forecast.likely)}")
    return line((" · ".join(parts), "key"))


def chain_lines(state: State, chain: Sequence[ChainLink], width: int) -> list[Text]:
    """`!` marks the link that decides when the chain ends."""
    name = widest((link.project.name for link in chain), 5, width - 23)
    found = [line((f"  {fit('Chain', name)} {'Likely':10} 90%", "faint"))]
    for link in chain:
        likely, safe = (state.day(state.now + wait) for wait in (link.likely, link.nine_in_ten))
        mark = ("! " if link.decides else "  ", "warn")
        found.append(line(mark, fit(link.project.name, name), f" ~{likely:9} ~{safe}"))
    return [*found, line(("! ", "warn"), ("decides the end", "faint"))] if chain else []


def _telling_rolls(by_roll: list[float], rows: int) -> list[int]:
    """If they do not all fit: the next two, then those where the chance passes evenly spaced
    marks.
    """
    if len(by_roll) <= rows:
        return list(range(len(by_roll)))
    marks = [0.95 * step / max(rows - 2, 1) for step in range(1, rows - 1)]
    picked = {
        0,
        min(1, rows - 1),
        *(next(at for at, chance in enumerate(by_roll) if chance >= mark) for mark in marks),
    }
    spare = [at for at in range(len(by_roll)) if at not in picked]
    return sorted([*picked, *spare[: rows - len(picked)]])


def chart_lines(progress: Progress, forecast: Forecast, width: int, rows: int) -> list[Text]:
    times, labels = progress.expected_roll_times, {}
    for at in _telling_rolls(forecast.by_roll, max(rows, 2)):
        label = progress.roll_label(at) if progress.points else f"roll {at + 1}"
        labels[at] = f"{label} {progress.state.day(times[at])}" if at < len(times) else label
    room = max(map(len, labels.values()), default=0)
    return [
        line(
            f"{label:{room}} ",
            bar(forecast.by_roll[at], min(max(width - room - 6, 3), 50)),
            f"{percent(forecast.by_roll[at]):>5}",
        )
        for at, label in labels.items()
    ]


def forecast_lines(progress: Progress, forecast: Forecast, width: int, rows: int) -> list[Text]:
    summary = summary_lines(progress, forecast)
    summary += chain_lines(progress.state, forecast.chain, width)
    return chart_lines(progress, forecast, width, rows - len(summary)) + summary


def what_if_lines(progress: Progress) -> Drawing:
    rows = [("What if", "Next roll", "By run's end", "Likely by", "90% by")]
    for label, case in what_ifs(progress):
        forecast = forecast_of(case)
        in_run = forecast.by_roll[: max(len(case.points_ahead), 1)][-1]
        rows.append(
            (
                label[:26],
                percent(forecast.by_roll[0]),
                percent(in_run),
                _when(case, forecast.likely),
                _when(case, forecast.nine_in_ten),
            )
        )
    return lambda width: [*table(rows, width), *lines([f"~ {SIMULATED}"], "faint")]
