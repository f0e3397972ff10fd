"""Finding things in the log."""

from msgspec.structs import replace

from acme_tui.campaign.past.filters import read_filter, show_filter
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.entries import OUTCOMES
from acme_tui.campaign.saved.kinds import LISTED_KINDS
from acme_tui.parsing import numbers, times
from acme_tui.rules.words import counted
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import is_on, names, selected_persona, selected_project, toggle
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.screens.finding import FindingScreen
from acme_tui.ui.screens.log import LogScreen
from acme_tui.ui.widgets.fields import one_of

_ANY = "any"


def log_screen(app: CampaignApp) -> LogScreen:
    log = app.go_to("log")
    assert isinstance(log, LogScreen)
    return log


def search(app: CampaignApp) -> None:
    app.hold_keys_for(log_screen(app).start_finding())


def find_here(app: CampaignApp) -> None:
    assert isinstance(app.frame, FindingScreen)
    app.hold_keys_for(app.frame.start_finding())


def go_to_entry(app: CampaignApp) -> None:
    def submit(values: Values) -> None:
        last = app.view.history.archive.last_id
        log_screen(app).go_to_entry(
            numbers.whole(values["number"].lstrip("# "), "The number", 1, last)
        )

    app.open(Form("Go to an entry", [Field("number", "#")], submit, verb="go"))


def of_persona(app: CampaignApp) -> None:
    wanted = Filter(persona=selected_persona(app).id)
    log_screen(app).narrow(wanted)


def of_project(app: CampaignApp) -> None:
    wanted = Filter(project=selected_project(app).id)
    log_screen(app).narrow(wanted)


def toggle_undone(app: CampaignApp) -> None:
    log_screen(app).narrow(replace(app.log_filter, hide_undone=not app.log_filter.hide_undone))


def filter_log(app: CampaignApp) -> None:
    state = app.view.state
    now, example = show_filter(state, app.log_filter), times.EXAMPLES[state.settings.calendar]

    def text(name: str, label: str, hint: str = _ANY) -> Field:
        return Field(name, label, now.get(name, ""), hint)

    def name_from(name: str, choices: list[str]) -> Field:
        return replace(text(name, app.in_game_words(name).title()), complete=one_of(choices))

    def choice(name: str, options: tuple[str, ...]) -> Field:
        return Field(name, name.title(), now.get(name, _ANY), options=(_ANY, *options))

    def read(values: Values) -> Filter:
        typed = values | {name: "" for name in ("kind", "outcome") if values[name] == _ANY}
        return replace(read_filter(state, typed), hide_undone=is_on(values, "hide"))

    def preview(values: Values) -> Lines:
        matches = len(app.view.history.find(replace(read(values), hide_marks=True)))
        return lines([counted(matches, "entry matches.", "entries match.")], "faint")

    def submit(values: Values) -> None:
        log_screen(app).narrow(read(values))

    projects = [project.name for project in state.projects.values()]
    about = [name_from("persona", names(app))]
    if state.projects_in_play:
        about.append(name_from("project", projects))
    rows: FormRows = [
        about,
        [name_from("skill", state.skills), text("search", "Words")],
        [choice("kind", LISTED_KINDS), choice("outcome", OUTCOMES)],
        [text("since", "From", f"e.g. {example}"), text("until", "Until")],
        [text("session", "Session"), toggle("hide", "Hide undone", app.log_filter.hide_undone)],
    ]
    app.open(Form("Filter the log", rows, submit, verb="filter", preview=preview))


def go_to_date(app: CampaignApp) -> None:
    calendar = app.view.state.settings.calendar

    def submit(values: Values) -> None:
        until, log, history = (
            times.end_of(values["date"], calendar),
            log_screen(app),
            app.view.history,
        )
        while not history.complete and history.rows[-1].at > until:
            history.load_older()
        log.redraw()
        log.rows.move_to(sum(row.at > until for row in log.rows.items))

    field = Field("date", "Date", hint=f"e.g. {times.EXAMPLES[calendar]}")
    app.open(Form("Go to a date", [field], submit, verb="go"))
