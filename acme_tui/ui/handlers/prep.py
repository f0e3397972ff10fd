"""Pages, and the library of named tasks."""

from functools import partial
from typing import Any

from acme_tui.campaign.saved.records import NamedTask, Page
from acme_tui.operations.journal.pages import AddPage, EditPage, RemovePage
from acme_tui.operations.rolls.tasks import RollParty
from acme_tui.operations.tasks.library import ImportTasks, KeepTask, RemoveTask
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted, fold
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.dialogs.source_form import SourceForm
from acme_tui.ui.handlers.common import (
    is_on,
    notes_field,
    performing,
    to_field,
    toggle,
)
from acme_tui.ui.handlers.roll_fields import task_completer
from acme_tui.ui.handlers.rolls import open_roll_bar
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.markdown import page_lines
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.widgets.fields import list_of


def _selected(app: Referee) -> Page | NamedTask:
    item: Page | NamedTask | None = app.campaign_screen.rows.selected
    if item is None:
        raise Refusal(f"Nothing is selected. {app.keymap.key(commands.ADD_PAGE)} writes a page.")
    return item


def selected_page(app: Referee) -> Page:
    if isinstance(item := _selected(app), Page):
        return item
    raise Refusal("Select a page.")


def go_to_library(app: Referee) -> None:
    tasks = sorted(app.view.state.tasks.values(), key=lambda task: fold(task.name))
    if tasks and app.place.get("prep") not in app.view.state.tasks:
        app.keep_place(prep=tasks[0].id)
    app.go_to("prep", afresh=True)


def read_page(app: CampaignApp) -> None:
    if isinstance(page := app.campaign_screen.rows.selected, Page):
        app.open(Reader(page.name, fixed_page(partial(page_lines, app.view.page_text(page)))))


def use(app: Referee) -> None:
    item = _selected(app)
    if isinstance(item, Page):
        read_page(app)
    else:
        ranking = app.campaign.preview(RollParty(task=item.name)).ranking
        open_roll_bar(app, ranking[0][0].name if ranking else "", item.profile, at_once=True)


def edit(app: Referee) -> None:
    item = _selected(app)
    if isinstance(item, Page):
        write_page(app, item)
    else:
        keep_task(app, item)


def remove(app: Referee) -> None:
    item = _selected(app)
    app.perform(RemovePage(page=item) if isinstance(item, Page) else RemoveTask(task=item))


def show_or_hide(app: Referee) -> None:
    page = selected_page(app)
    app.perform(EditPage(page=page, public=not page.public))


def pin(app: Referee) -> None:
    page = selected_page(app)
    app.perform(EditPage(page=page, pinned=not page.pinned))


def _tags_field(app: Referee, seen: Page | NamedTask | None) -> Field:
    state = app.view.state
    items: list[Page | NamedTask] = [*state.pages.values(), *state.tasks.values()]
    known = list_of(sorted({tag for item in items for tag in item.tags}))
    typed = ", ".join(seen.tags) if seen else ""
    return Field("tags", "Tags", typed, "e.g. an adventure's name", complete=known, separator=", ")


def write_page(app: Referee, seen: Page | None = None) -> None:
    def operation(values: Values) -> AddPage | EditPage:
        terms: dict[str, Any] = {
            "title": values["title"],
            "text": values["text"],
            "tags": (values["tags"],),
            "public": is_on(values, "public"),
            "pinned": is_on(values, "pinned"),
            "to": (values.get("to", ""),),
        }
        return EditPage(page=seen, **terms) if seen else AddPage(**terms)

    hint = "Markdown. A numbered list or table can be rolled on."
    rows: FormRows = [
        Field("title", "Title", seen.name if seen else "", leads_on=not seen),
        Field("text", "Text", app.view.page_text(seen) if seen else "", hint, many_lines=True),
        _tags_field(app, seen),
        [
            toggle("public", "Shown", bool(seen and seen.public)),
            toggle("pinned", "Open thread", bool(seen and seen.pinned)),
        ],
        *to_field(app, ", ".join(seen.to) if seen else ""),
    ]
    title = f"Edit {seen.name}" if seen else "Write a page"
    app.open(
        Form(
            title,
            rows,
            performing(app, operation),
            start="text" if seen else "",
            classes="tall writing",
        )
    )


def keep_task(app: Referee, seen: NamedTask | None = None) -> None:
    def operation(values: Values) -> KeepTask:
        notes = values["notes"]
        return KeepTask(task=values["task"], tags=(values["tags"],), notes=notes, replacing=seen)

    def preview(values: Values) -> Lines:
        kept = app.campaign.preview(operation(values))
        return lines([kept.profile, *kept.warnings], "faint")

    hint = "To open the airlock: 8+; Mechanical, Str"
    rows = [
        Field("task", "Task", seen.profile if seen else "", hint, complete=task_completer(app)),
        _tags_field(app, seen),
        notes_field(seen.notes if seen else ""),
    ]
    app.open(Form("Keep a task", rows, performing(app, operation), preview=preview))


def import_tasks(app: Referee) -> None:
    example = "One task a line, such as To land: 8+; Pilot"
    app.open(SourceForm("Import tasks", example, partial(_import_preview, app), app.open))


def import_pasted(app: Referee, text: str) -> None:
    app.open(_import_preview(app, text))


def _import_preview(app: Referee, text: str) -> Reader:
    operation = ImportTasks(text=text)
    read = app.campaign.preview(operation)

    def keep() -> None:
        app.perform(operation)
        reader.close()

    said = lines(read.warnings, "warn")
    for task in read.tasks:
        said.append(line(task.profile, (f"  {', '.join(task.tags)}", "key")))
        said += lines((f"  {note}" for note in task.notes.splitlines()), "secret")
    reader = Reader(
        f"Import {counted(len(read.tasks), 'task')}",
        fixed_page(said),
        [Key("enter", "import", keep)],
    )
    reader.leave_word = "cancel"
    return reader
