"""Each project's standing, forecast and story."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.future.dates import Forecast
from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.wording import odds_sentence, reasons
from acme_tui.campaign.past.project_stories import story_by_date
from acme_tui.campaign.reports import board as standing
from acme_tui.campaign.reports.summaries import dd_known_until, dd_over_time
from acme_tui.campaign.today.progress import Progress, board
from acme_tui.exchange.chronicle.charts import StepChart, step_chart
from acme_tui.exchange.chronicle.log import Log, LogLine
from acme_tui.exchange.chronicle.source import Source
from acme_tui.rules.forecast import outlook
from acme_tui.rules.odds import percent


class ProjectCard(Struct, frozen=True, kw_only=True):
    progress: Progress
    status: str
    next_roll: str
    chance: str
    finish: str
    reasons: str
    obstacles: list[str]
    terms: dict[str, str]
    seats: list[standing.Seat]
    chart: StepChart | None
    story: list[LogLine]


def project_cards(source: Source, log: Log) -> list[ProjectCard]:
    every = board(source.state)
    foreseen = [each.project.id for each in every if not (each.finished or each.veiled)]
    forecasts = {}
    if foreseen:
        future = future_of(source.state)
        forecasts = {project_id: future.forecast(project_id) for project_id in foreseen}
    return [_card(source, log, progress, forecasts.get(progress.project.id)) for progress in every]


def _card(source: Source, log: Log, progress: Progress, forecast: Forecast | None) -> ProjectCard:
    state, project = source.state, progress.project
    story = story_by_date(source.history, project.id)
    steps = dd_over_time(state, project, story)
    lines = [log[entry.id] for entry in story if entry.id in log]
    return ProjectCard(
        progress=progress,
        status=standing.shown_status(progress),
        next_roll=_next_roll(progress),
        chance=_chance(progress, forecast) if forecast else "",
        finish=odds_sentence(state, forecast.dates) if forecast else "",
        reasons=" ".join(reasons(forecast)) if forecast else "",
        obstacles=standing.obstacles(progress),
        terms=standing.terms(progress),
        seats=standing.seats(progress),
        chart=step_chart(steps, dd_known_until(state, project, story)) if steps[1:] else None,
        story=[replace(line, text=standing.story_text(state, line.entry)) for line in lines],
    )


def _next_roll(progress: Progress) -> str:
    state, at = progress.state, progress.next_roll
    if at is not None and not progress.retired:
        return f"{progress.roll_label()} on {state.when(at)}, {state.wait_for(at)}"
    return f"none yet: {standing.why_no_roll(progress) or 'it has not started'}"


def _chance(progress: Progress, forecast: Forecast) -> str:
    return ": ".join(filter(None, [percent(progress.chance), outlook(forecast.prospect)]))
