"""The library of named tasks."""

from functools import partial

from rich.text import Text

from acme_tui.campaign.records import NamedTask
from acme_tui.operations.library import ImportTasks, KeepTask, RemoveTask
from acme_tui.operations.tasks import Ranking, RollParty
from acme_tui.rules.words import fold
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.dialogs.source_form import SourceForm
from acme_tui.ui.handlers.roll_fields import task_completer
from acme_tui.ui.handlers.rolls import open_roll_bar
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.tasks import ranking_lines
from acme_tui.ui.render.text import Drawing, Lines, fit, line, lines


def _row(task: NamedTask, width: int) -> Text:
    return line(fit(task.profile, width))


def browse(app: Referee) -> None:
    def tasks() -> list[NamedTask]:
        return sorted(app.view.state.tasks.values(), key=lambda task: fold(task.name))

    def ranking(task: NamedTask) -> Ranking:
        return app.campaign.preview(RollParty(task=task.name)).ranking

    def detail(task: NamedTask) -> Drawing:
        return partial(ranking_lines, ranking(task)[:6])

    def roll(task: NamedTask) -> None:
        ranked = ranking(task)
        open_roll_bar(app, ranked[0][0].name if ranked else "", task.profile, at_once=True)

    def remove(task: NamedTask) -> None:
        app.perform(RemoveTask(task=task))

    empty = "No tasks yet. a adds one, and i imports a text file of them."
    chooser = Chooser("Task library", tasks, _row, detail=detail, empty=empty)
    chooser.offer("enter", "roll", roll, closes=True)
    chooser.keys += [
        Key("a", "add", partial(_edit, app, None)),
        Key("i", "import", partial(_import, app)),
    ]
    chooser.offer("e", "edit", partial(_edit, app)).offer("D", "remove", remove)
    app.open(chooser)


def _edit(app: Referee, seen: NamedTask | None) -> None:
    def preview(values: Values) -> Lines:
        kept = app.campaign.preview(KeepTask(task=values["task"], replacing=seen))
        return lines([kept.profile, *kept.warnings], "faint")

    def submit(values: Values) -> None:
        app.perform(KeepTask(task=values["task"], replacing=seen))

    hint = "To open the airlock: 8+; Mechanical, Str"
    field = Field("task", "Task", seen.profile if seen else "", hint, complete=task_completer(app))
    app.open(Form("Keep a task", [field], submit, preview=preview))


def _import(app: Referee) -> None:
    def read(text: str) -> Then:
        warnings = app.perform(ImportTasks(text=text)).warnings
        if not warnings:
            return None
        return partial(app.open, Reader("Lines left out", fixed_page(lines(warnings, "warn"))))

    app.open(SourceForm("Import tasks", "One task a line, such as To land: 8+; Pilot", read))
