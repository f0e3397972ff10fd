"""A project's roll: the dice, and then the result with every number open to override.

The roll is saved before its result is shown. An override takes it back and makes it again with the
same dice.
"""

from msgspec.structs import replace

from acme_tui.campaign.actions import attempts, projects
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.progress import Progress, due
from acme_tui.campaign.records import Project
from acme_tui.operations.project_input import read_call
from acme_tui.operations.team_input import split_names
from acme_tui.rules.clock import show_span
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.handlers.common import selected_project, toggle
from acme_tui.ui.render.attempts import before_lines, result_lines
from acme_tui.ui.render.text import Drawing
from acme_tui.ui.widgets.fields import list_of


def carry_on(app: RefereeApp) -> None:
    """Whatever moves the selected project along."""
    from acme_tui.ui.handlers import projects as board
    from acme_tui.ui.handlers.time import pass_time

    seen = selected_project(app)
    progress = Progress(app.table.state, seen)
    if progress.status == "due":
        open_roll(app, seen)
    elif progress.status == "active":
        pass_time(app, app.table.state.date(progress.next_roll))
    elif seen.stage == "started":
        board.needs(app)
    elif seen.stage == "succeeded":
        board.story(app)
    else:
        app.commit(
            lambda draft: (projects.start if seen.stage == "planned" else projects.resume)(
                draft, seen
            )
        )


def roll_next_due(app: RefereeApp) -> None:
    waiting = due(app.table.state)
    if waiting and not (
        app.table.masked
        and any(each.npc for each in Progress(app.table.state, waiting[0]).personas)
    ):
        app.go_to("board").select(waiting[0].id)
        open_roll(app, waiting[0])


def open_roll(app: RefereeApp, seen: Project) -> None:
    progress = Progress(app.table.state, seen)
    if any(persona.npc for persona in progress.personas):
        app.need_unmasked()

    def preview(values: Values) -> Drawing:
        call = read_call(progress, values)
        return lambda width: before_lines(progress, call.dice, width)

    def submit(values: Values) -> Then:
        call = read_call(progress, values, override=values.get("override") == "yes")
        entry = app.commit(lambda draft: attempts.roll(draft, seen, call)).value
        return lambda: _show_result(app, progress, entry)

    rows: list[Field | list[Field]] = [
        Field(
            "dice", "d100s", hint="blank: rolled; or yours in the order below, e.g. 12, 99+40, 7"
        ),
        [
            Field("reduction", "d4s", hint="if it fails"),
            Field("reason", "Reason", hint="a d100, or your own"),
        ],
        *([toggle("override", "Override")] if progress.faults else []),
    ]
    title = f"Roll {seen.name} · {progress.roll_label()} · {progress.state.date()}"
    app.open(Form(title, rows, submit, verb="roll", preview=preview))


def _show_result(app: RefereeApp, before: Progress, entry: Entry) -> None:
    made = entry.attempt
    assert made

    def call(values: Values) -> attempts.Call:
        changed = {name: text for name, text in values.items() if text != form.fields[name].value}
        said = read_call(before, changed, split_names(before.state, values["shares"]))
        own_words = "reason" not in changed and made.reason and not _from_table(entry)
        return replace(said, reason=made.reason or "") if own_words else said

    def preview(values: Values) -> Drawing:
        shown = (
            app.table.rehearse(lambda draft: attempts.amend(draft, entry, call(values)))
            if form.changed
            else entry
        )
        return lambda width: result_lines(shown, width)

    def submit(values: Values) -> Then:
        if form.changed:
            app.commit(lambda draft: attempts.amend(draft, entry, call(values)))
        state = app.table.shown
        if state.clock.heading_for and not due(state):
            left = show_span(state.clock.heading_for - state.now)
            app.add_news(f"{left} left to pass: {app.keymap.key('time.pass_time')} goes on.")
        return lambda: roll_next_due(app)

    shares = Field(
        "shares",
        "EXPS",
        hint="to overrule shares: Marek=200, Pell=50",
        complete=list_of([each.who for each in made.rolls]),
    )
    length = (
        Field("duration", "New run", str(made.duration))
        if made.new_run
        else Field("duration", "Shorten", hint="this run, if you like")
    )
    failed: list[Field | list[Field]] = [
        [Field("drop", "DD drop", str(made.dd - made.dd_after)), length],
        Field("reason", "Reason", made.reason or "", "a d100, or your own"),
    ]
    title = f"{made.project} · {made.label} {'succeeded' if made.success else 'failed'}"
    form = Form(
        title,
        [shares] if made.success else [*failed, shares],
        submit,
        verb="accept",
        preview=preview,
    )
    form.leave_word = "keep as rolled"
    app.open(form)


def _from_table(entry: Entry) -> bool:
    """Whether rolling the same dice again would give the same reason."""
    assert entry.attempt
    dice = entry.attempt.reason_dice
    return len(dice) > 1 or (len(dice) == 1 and dice[0].face < 100)
