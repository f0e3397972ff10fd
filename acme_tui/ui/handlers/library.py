"""The library of named tasks."""

from acme_tui.campaign.actions import tasks
from acme_tui.campaign.records import NamedTask
from acme_tui.operations import task_input
from acme_tui.rules.words import counted, fold
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.imports import SourceForm
from acme_tui.ui.handlers.rolls import open_bar, task_completer
from acme_tui.ui.render.tasks import Ranking, ranking_lines
from acme_tui.ui.render.text import Drawing, Lines, fit, line, lines


def browse(app: RefereeApp) -> None:
    def ranking(task: NamedTask) -> Ranking:
        return tasks.best_placed(
            app.table.state, task_input.read_task(app.table.state, task.name).profile
        )

    def detail(task: NamedTask) -> Drawing:
        ranked = ranking(task)
        return lambda width: ranking_lines(ranked[:6], width)

    def roll(task: NamedTask) -> None:
        ranked = ranking(task)
        open_bar(app, ranked[0][0].name if ranked else "", task.profile, at_once=True)

    chooser = Chooser(
        "Task library",
        lambda: sorted(app.table.state.tasks.values(), key=lambda task: fold(task.name)),
        lambda task, width: line(fit(task.profile, width)),
        detail=detail,
        empty="No tasks yet. a adds one, and i imports a text file of them.",
    )
    chooser.offer("enter", "roll", roll, closes=True)
    chooser.keys += [
        Key("a", "add", lambda: _edit(app, None)),
        Key("i", "import", lambda: _import(app)),
    ]
    chooser.offer("e", "edit", lambda task: _edit(app, task))
    chooser.offer(
        "D", "remove", lambda task: app.commit(lambda draft: tasks.forget_task(draft, task))
    )
    app.open(chooser)


def _edit(app: RefereeApp, seen: NamedTask | None) -> None:
    def preview(values: Values) -> Lines:
        reading = task_input.read_task(app.table.state, values["task"])
        return lines([str(reading.profile), *reading.remarks], "faint")

    def submit(values: Values) -> None:
        app.commit(
            lambda draft: tasks.keep_task(
                draft, task_input.read_task(draft.state, values["task"]).profile, seen
            )
        )

    field = Field(
        "task",
        "Task",
        seen.profile if seen else "",
        "To open the airlock: 8+; Mechanical, Str",
        complete=task_completer(app),
    )
    app.open(Form("Keep a task", [field], submit, preview=preview))


def _import(app: RefereeApp) -> None:
    def read(text: str) -> Then:
        profiles, warnings = task_input.read_task_list(app.table.state, text)
        app.commit(lambda draft: [tasks.keep_task(draft, profile) for profile in profiles])
        title = f"Kept {counted(len(profiles), 'task')}"
        return (
            (lambda: app.open(Reader(title, lambda: lines(warnings, "warn")))) if warnings else None
        )

    app.open(SourceForm("Import tasks", "One task a line, such as To land: 8+; Pilot", read))
