"""The board's commands, apart from the roll itself."""

from acme_tui.campaign.actions import projects
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.history import Filter
from acme_tui.campaign.planning import forecast_of
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Need, Project
from acme_tui.parsing import times
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.dialogs.reader import Page, Reader
from acme_tui.ui.handlers.common import selected_project
from acme_tui.ui.handlers.project_form import ProjectForm
from acme_tui.ui.render.forecasts import forecast_lines, what_if_lines
from acme_tui.ui.render.projects import story_lines, veiled
from acme_tui.ui.render.text import Drawing, Lines, fit, line, lines

_LONGEST_CHART = 60


def add(app: RefereeApp) -> None:
    if not app.table.state.roster:
        raise Refusal(
            "A project needs a team. "
            f"Press {app.keymap.key('display.roster')} and add a persona first."
        )
    app.open(ProjectForm(app, None))


def edit(app: RefereeApp) -> None:
    app.open(ProjectForm(app, selected_project(app)))


def pause(app: RefereeApp) -> None:
    seen = selected_project(app)
    app.commit(
        lambda draft: (projects.resume if seen.stage == "paused" else projects.pause)(draft, seen)
    )


def abandon(app: RefereeApp) -> None:
    seen = selected_project(app)
    app.commit(
        lambda draft: (projects.resume if seen.stage == "abandoned" else projects.abandon)(
            draft, seen
        )
    )


def shorten(app: RefereeApp) -> None:
    seen = selected_project(app)

    def action(draft: Draft, values: Values) -> Project:
        return projects.shorten(
            draft, seen, times.duration(values["duration"], draft.state.house.month_days)
        )

    def preview(values: Values) -> Lines:
        state = app.table.state
        if not values["duration"].strip():
            return lines(
                [f"Now {seen.duration}, of which {show_span(Progress(state, seen).worked)} done."],
                "faint",
            )
        after = Progress(state, app.table.rehearse(lambda draft: action(draft, values)))
        return lines([f"Rolls on {', '.join(map(state.date, after.roll_times))}"], "faint")

    def submit(values: Values) -> None:
        app.commit(lambda draft: action(draft, values))

    app.open(
        Form(
            f"Shorten {seen.name}",
            [Field("duration", "New length", hint="e.g. 8 months")],
            submit,
            preview=preview,
        )
    )


def needs(app: RefereeApp) -> None:
    seen = selected_project(app)

    def add_need() -> None:
        def submit(values: Values) -> None:
            app.commit(lambda draft: projects.add_need(draft, seen, values["need"]))

        field = Field("need", "It needs", hint="materiel, information or personnel")
        note = lines(["The work stalls until the need is met; the calendar goes on."], "faint")
        app.open(Form(f"Add a need to {seen.name}", [field], submit, preview=lambda values: note))

    def listed() -> list[Need]:
        return sorted(app.table.state.projects.get(seen.id, seen).needs, key=lambda need: need.met)

    def meet(need: Need) -> None:
        app.commit(lambda draft: projects.meet_need(draft, seen, need.text))
        if all(each.met for each in listed()):
            chooser.close()

    if all(need.met for need in seen.needs):
        add_need()
        return
    chooser = Chooser(
        f"Needs of {seen.name}",
        listed,
        lambda need, width: line(
            ("met   ", "good") if need.met else ("open  ", "bad"), fit(need.text, width - 6)
        ),
    )
    chooser.offer("enter", "mark met", meet).keys.append(Key("a", "add", add_need))
    app.open(chooser)


def _pages(app: RefereeApp) -> tuple[str, dict[str, Page]]:
    state, history = app.table.shown, app.table.whole_history()
    progress = Progress(state, state.projects[selected_project(app).id])

    def told() -> Drawing:
        entries = history().standing(Filter(project=progress.project.id))
        return lambda width: story_lines(state, entries, width)

    def foreseen() -> Drawing:
        found = forecast_of(progress)
        return lambda width: forecast_lines(progress, found, width, _LONGEST_CHART)

    pages: dict[str, Page] = {"Story": told}
    if progress.project.stage != "succeeded" and not veiled(progress, app.table.masked):
        pages |= {"Forecast": foreseen, "What if": lambda: what_if_lines(progress)}
    return progress.project.name, pages


def story(app: RefereeApp) -> None:
    app.open(Reader(*_pages(app)))


def what_if(app: RefereeApp) -> None:
    name, pages = _pages(app)
    if "What if" not in pages:
        raise Refusal(f"{name} has no odds to compare: it has succeeded, or they are masked.")
    app.open(Reader(name, pages["What if"]))
