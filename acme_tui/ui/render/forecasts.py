"""Forecasts as charts and comparisons."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.future.dates import SIMULATED, ChainLink, Forecast
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.what_ifs import what_ifs
from acme_tui.campaign.future.wording import odds_sentence, reasons, show_finish
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.forecast import outlook, telling_rolls
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import team_bonus
from acme_tui.ui.render.text import Drawing, bar, fit, line, lines, table, widest, wrapped


def summary_lines(progress: Progress, forecast: Forecast, width: int) -> list[Text]:
    warning = outlook(forecast.prospect)
    return [
        *wrapped(odds_sentence(progress.state, forecast.dates), width),
        *wrapped(f"Next roll: {warning}" if warning else "", width, "warn"),
        *wrapped(" ".join(reasons(forecast)), width, "faint"),
    ]


def _stake_line(progress: Progress, forecast: Forecast) -> Text:
    stake = line(f"{progress.exps_at_stake:,} ", ("EXPS at stake  ", "faint"))
    start = stake if progress.state.house.plays("exp") else line()
    return start + line(("~ simulated" if forecast.dates.simulated else "", "faint"))


def team_summary(progress: Progress, forecast: Forecast) -> Text:
    parts = [f"Team {team_bonus(progress.team):+}"]
    if progress.lab.bonus:
        parts.append(f"{progress.lab.name or 'lab'} {progress.lab.bonus:+}")
    prospect = forecast.prospect
    parts.append(f"next roll {percent(prospect.chance)} {outlook(prospect)}".rstrip())
    return line((" · ".join(parts), "key"))


def chain_lines(state: State, chain: Sequence[ChainLink], width: int) -> list[Text]:
    """`!` marks the link that decides when the chain ends."""
    name = widest((link.name for link in chain), 5, width - 23)
    found = [line((f"  {fit('Chain', name)} {'Likely':10} 90%", "faint"))]
    for link in chain:
        likely, safe = (
            show_finish(state, each) for each in (link.dates.likely, link.dates.nine_in_ten)
        )
        mark = ("! " if link.decides else "  ", "warn")
        found.append(line(mark, fit(link.name, name), f" {likely:10} {safe}"))
    return [*found, line(("! ", "warn"), ("decides the end", "faint"))] if chain else []


def chart_lines(progress: Progress, forecast: Forecast, width: int, rows: int) -> list[Text]:
    times, labels = [progress.state.now + wait for wait in forecast.dates.rolls], {}
    for at in telling_rolls(forecast.by_roll, max(rows, 2)):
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


def forecast_lines(
    progress: Progress, forecast: Forecast, width: int, rows: int, advice: Sequence[Text] = ()
) -> list[Text]:
    """The dates come first, since what is too long for the pane is scrolled to."""
    above = [*summary_lines(progress, forecast, width), *advice]
    below = [_stake_line(progress, forecast), *chain_lines(progress.state, forecast.chain, width)]
    chart = chart_lines(progress, forecast, width, rows - len(above) - len(below))
    return [*above, *chart, *below]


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
                show_finish(case.state, forecast.dates.likely),
                show_finish(case.state, forecast.dates.nine_in_ten),
            )
        )
    return lambda width: [*table(rows, width), *lines([f"~ {SIMULATED}"], "faint")]
