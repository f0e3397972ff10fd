"""The board's commands, apart from the roll itself."""

from functools import partial

from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.past.project_stories import story_by_date
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.projects.hand_over import HandOver
from acme_tui.operations.projects.stages import (
    AbandonProject,
    PauseProject,
    ResumeProject,
    ShortenRun,
    StartProject,
    check_may_shorten,
)
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.question import Question
from acme_tui.ui.dialogs.reader import Page, Reader
from acme_tui.ui.handlers import needs
from acme_tui.ui.handlers.attempts import open_roll
from acme_tui.ui.handlers.common import performing, selected_project
from acme_tui.ui.handlers.project_form import ProjectForm
from acme_tui.ui.handlers.time import pass_time
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.forecasts import forecast_lines, what_if_lines
from acme_tui.ui.render.projects import story_lines
from acme_tui.ui.render.text import Drawing, Lines, lines

_LONGEST_CHART = 60


def add(app: Referee) -> None:
    if not app.view.state.roster:
        key = app.keymap.key(commands.GO_TO["roster"])
        raise Refusal(f"A project needs a team. Press {key} and add a persona first.")
    app.open(ProjectForm(app, None))


def edit(app: Referee) -> None:
    app.open(ProjectForm(app, selected_project(app)))


def carry_on(app: Referee) -> None:
    """Do whatever moves the selected project along."""
    seen = selected_project(app)
    progress = Progress(app.view.state, seen)
    if progress.retired:
        hand_over(app)
    elif progress.status == "due":
        open_roll(app, seen)
    elif progress.status == "active":
        pass_time(app, progress.state.date(progress.next_roll))
    elif seen.stage == "started":
        needs.browse(app)
    elif seen.stage == "succeeded":
        story(app)
    elif seen.stage == "planned":
        app.perform(StartProject(project=seen))
    else:
        app.perform(ResumeProject(project=seen))


def hand_over(app: Referee) -> None:
    app.perform(HandOver(project=selected_project(app)))


def pause(app: Referee) -> None:
    seen = selected_project(app)
    app.perform(
        ResumeProject(project=seen) if seen.stage == "paused" else PauseProject(project=seen)
    )


def abandon(app: Referee) -> None:
    seen = selected_project(app)
    if seen.stage == "abandoned":
        app.perform(ResumeProject(project=seen))
        return
    operation = AbandonProject(project=seen)
    app.campaign.preview(operation)  # refuses before it asks

    def go_ahead() -> None:
        try:
            app.perform(operation)
        except Refusal as refusal:
            app.refused(refusal)

    # The board shows a project's needs too, and in their list the same key voids only one.
    app.open(Question(f"Abandon all of {seen.name}?", "y", "abandon", go_ahead))


def shorten(app: Referee) -> None:
    seen = selected_project(app)
    progress = Progress(app.view.state, seen)

    def operation(values: Values) -> ShortenRun:
        return ShortenRun(project=seen, duration=values["duration"])

    def preview(values: Values) -> Lines:
        check_may_shorten(progress)  # the form opens all the same, to take keys typed ahead
        if not values["duration"].strip():
            worked = show_span(progress.worked)
            return lines([f"Now {seen.duration}, of which {worked} done."], "faint")
        return lines(
            [f"Rolls on {', '.join(app.campaign.preview(operation(values)).roll_dates)}"], "faint"
        )

    field = Field("duration", "New length", hint="e.g. 8 months")
    app.open(Form(f"Shorten {seen.name}", [field], performing(app, operation), preview=preview))


def story(app: CampaignApp) -> None:
    progress, load_view = Progress(app.view.state, selected_project(app)), app.view_in_full()

    def story_page() -> Drawing:
        entries = story_by_date(load_view().history, progress.project.id)
        return partial(story_lines, progress, entries)

    def forecast_page() -> Drawing:
        return partial(forecast_lines, progress, forecast_of(progress), rows=_LONGEST_CHART)

    pages: dict[str, Page] = {"Story": story_page}
    if progress.project.stage != "succeeded" and not progress.veiled:
        pages |= {"Forecast": forecast_page, "What if": partial(what_if_lines, progress)}
    app.open(Reader(progress.project.name, pages))
