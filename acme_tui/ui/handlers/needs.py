"""A project's needs."""

from functools import partial
from operator import attrgetter

from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.past.project_stories import need_stories, story_of
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Need, Project
from acme_tui.campaign.today.progress import Progress, show_need
from acme_tui.operations.projects.needs import AddNeed, MeetNeed, check_may_need
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import performing, selected_project
from acme_tui.ui.handlers.correction_fields import need_rows
from acme_tui.ui.handlers.corrections import correct, void
from acme_tui.ui.handlers.stock_forms import change_form
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, fit, line, lines
from acme_tui.ui.widgets.bars import key_name


def add_need(app: Referee, seen: Project) -> None:
    state = app.view.state
    progress = Progress(state, state.projects.get(seen.id, seen))

    def operation(values: Values) -> AddNeed:
        return AddNeed(project=seen, **values)

    def preview(values: Values) -> Lines:
        check_may_need(progress)  # the form opens all the same, to take keys that were typed ahead
        if not (values["need"] + values["on"]).strip():
            return _before_typing(app, progress)
        need = app.campaign.preview(operation(values)).needs[-1]
        if not need.stock and state.is_secret_stock(need.text):
            return lines(
                ["That stock is secret. Give an amount, or players read its name."], "warn"
            )
        return lines([_how_it_is_met(need)], "faint")

    rows = need_rows(app, seen.id, Need(""), "need")
    app.open(
        Form(
            f"Add a need to {seen.name}",
            rows,
            performing(app, operation, selects=False),
            preview=preview,
        )
    )


def _before_typing(app: Referee, progress: Progress) -> Lines:
    said = "The work stalls until the need is met; the calendar goes on."
    if progress.open_needs:
        key = key_name(app.keymap.key(commands.LIST_NEEDS))
        said = f"It already needs {', '.join(progress.open_needs)}. On the board, {key} lists them."
    return lines([said], "faint")


def _how_it_is_met(need: Need) -> str:
    if need.met:
        return "It is met at once."
    if need.stock:
        return f"{need.amount:,} {need.stock} will be spent as soon as there is enough."
    if need.project:
        return f"It is met when {need.text} succeeds."
    return "You mark it met." if need.on is None else "It is met when that date comes."


def _adding_of(app: Referee, project: Project, need: Need) -> Entry:
    app.need_unmasked()
    for told in reversed(need_stories(story_of(app.view.history, project.id))):
        if replace(told.need, met=told.met is not None) == need:
            return told.added
    raise Refusal("The entry that added that need was lost with its file.")


def add(app: Referee) -> None:
    add_need(app, selected_project(app))


def browse(app: Referee) -> None:
    """List a project's needs. It stays open, or a key for a need would act on the project."""
    seen = selected_project(app)

    def listed() -> list[Need]:
        return sorted(app.view.state.projects.get(seen.id, seen).needs, key=attrgetter("met"))

    def row(need: Need, width: int) -> Text:
        text = fit(show_need(app.view.state, need), width - 6)
        return line(("met   ", "good") if need.met else ("open  ", "bad"), text)

    def meet(need: Need) -> None:
        app.perform(MeetNeed(project=seen, need=show_need(app.view.state, need)))

    def buy(need: Need) -> None:
        app.open(change_form(app, need.stock or ""))

    chooser = Chooser(f"Needs of {seen.name}", listed, row, empty="It has no needs.")
    chooser.offer("enter", "mark met", meet)
    chooser.offer("e", "edit", lambda need: correct(app, _adding_of(app, seen, need)))
    chooser.offer("D", "void", lambda need: void(app, _adding_of(app, seen, need)))
    chooser.keys += [
        Key("a", "add", partial(add_need, app, seen)),
        Key("n", "", partial(add_need, app, seen)),  # as on the board
    ]
    if any(need.stock and not need.met for need in seen.needs):
        chooser.offer("$", "add stock", buy)
    app.open(chooser)
