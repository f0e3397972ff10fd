"""The chronicle: one HTML page that needs nothing else. Jinja escapes all of the users' text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.promises import unfinished
from acme_tui.campaign.future.wording import odds_sentence, reasons
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.reports.objects import EntryReport, PageReport
from acme_tui.campaign.reports.statistics import Spread, Tally
from acme_tui.campaign.reports.summaries import dd_over_time
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, board

_WIDTH, _HEIGHT = 300, 80  # of a chart, in its own units


class Story(Struct, frozen=True):
    name: str
    status: str
    forecast: str
    entries: Sequence[tuple[str, str, str, bool]]  # date, text, outcome and whether it is secret
    dds: list[int]
    path: str  # the DD over time, as an SVG path


class Bar(Struct, frozen=True):
    label: str
    count: int
    height: float
    fair_height: float


def _forecasts(state: State) -> dict[int, str]:
    """By the id of each unfinished project."""
    ids = [each.id for each in unfinished(state) if each.id in state.projects]
    if not ids:
        return {}
    future = future_of(state)
    found = {each: future.forecast(each) for each in ids}
    return {
        each: " ".join([odds_sentence(state, forecast.dates), *reasons(forecast)]).strip()
        for each, forecast in found.items()
    }


def _story(progress: Progress, forecast: str, entries: list[Entry]) -> Story:
    state, name = progress.state, progress.project.name
    steps = dd_over_time(state, progress.project, entries)
    path = ""
    if len(steps) > 1:
        start, span, top = (
            steps[0][0],
            max(steps[-1][0] - steps[0][0], 1),
            max(dd for _, dd in steps),
        )
        corners = [
            f"H{(at - start) / span * _WIDTH * 0.9:.0f}V{_HEIGHT * (1 - dd / top):.0f}"
            for at, dd in steps
        ]
        path = f"M0 {_HEIGHT}{''.join(corners)}H{_WIDTH}V{_HEIGHT}Z"
    told = [
        (
            state.day(each.at),
            each.text.removeprefix(f"{name}: "),
            each.outcome or "",
            is_marked_secret(state, each),
        )
        for each in entries
    ]
    return Story(
        name=name,
        status=progress.status,
        forecast=forecast,
        entries=told,
        dds=[dd for _, dd in steps],
        path=path,
    )


def _bars(spreads: Iterable[Spread], labels: Iterable[str]) -> list[Bar]:
    """Typed and rolled dice together; nothing if there are none."""
    typed, rolled = spreads
    seen = typed.seen + rolled.seen
    if not seen:
        return []
    top = max(max(seen.values()), max(typed.fair.values()) * seen.total())
    return [
        Bar(
            label,
            seen[key],
            height=seen[key] / top * _HEIGHT,
            fair_height=fair * seen.total() / top * _HEIGHT,
        )
        for (key, fair), label in zip(typed.fair.items(), labels, strict=True)
    ]


def chronicle(
    state: State,
    reports: Iterable[EntryReport],
    *,
    project_entries: Sequence[Entry],
    pages: Sequence[PageReport],
    tally: Tally,
    with_secrets: bool,
) -> Iterator[str]:
    forecasts = _forecasts(state)
    stories = [
        _story(
            each,
            forecasts.get(each.project.id, ""),
            [entry for entry in project_entries if entry.project == each.project.id],
        )
        for each in board(state)
    ]
    charts = {
        "2D": _bars(tally.two_d.values(), map(str, range(2, 13))),
        "d100, by tens": _bars(tally.d100.values(), (f"{ten}1" for ten in range(10))),
    }
    environment = Environment(
        loader=PackageLoader("acme_tui.exchange"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("chronicle.html").generate(
        name=state.settings.name,
        date=state.date(),
        with_secrets=with_secrets,
        sessions=(
            (number, list(entries)) for number, entries in groupby(reports, attrgetter("session"))
        ),
        stories=[story for story in stories if story.entries],
        pages=pages,
        tally=tally,
        charts={title: bars for title, bars in charts.items() if bars},
    )
