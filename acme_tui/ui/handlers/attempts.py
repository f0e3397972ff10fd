"""A project's roll: the dice, and then the result with every number open to override.

The roll is saved before its result is shown. An override takes it back and makes it again with the
same dice.
"""

from functools import partial

from acme_tui.campaign.entries import Attempt, Entry
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Project
from acme_tui.campaign.schedule import due
from acme_tui.operations.attempts import OverruleRoll, RollProject
from acme_tui.rules.clock import show_span
from acme_tui.ui import commands
from acme_tui.ui.dialogs.form import Field, Form, FormRows, Then, Values
from acme_tui.ui.handlers.common import ask_for_extra_dice, is_on, toggle
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.attempts import before_lines, result_lines
from acme_tui.ui.render.text import Drawing
from acme_tui.ui.widgets.fields import list_of


def roll_next_due(app: Referee) -> None:
    waiting = due(app.view.state)
    if waiting and not Progress(app.view.state, waiting[0]).veiled:
        app.go_to("board").select(waiting[0].id)
        open_roll(app, waiting[0])


def open_roll(app: Referee, seen: Project) -> None:
    progress = Progress(app.view.state, seen)
    if progress.veiled:
        app.need_unmasked()

    def operation(values: Values) -> RollProject:
        return RollProject(
            project=seen,
            dice=values["dice"],
            reduction=values["reduction"],
            reason=values["reason"],
            override=is_on(values, "override"),
        )

    def preview(values: Values) -> Drawing:
        odds = app.campaign.preview(operation(values))
        return partial(before_lines, odds.progress, odds.given)

    def submit(values: Values) -> Then:
        given = app.campaign.preview(operation(values)).given
        ask_for_extra_dice(given, progress.prospect.critical_from)
        return partial(_show_result, app, seen, app.perform(operation(values)).entries[-1])

    rows: FormRows = [
        Field(
            "dice", "d100s", hint="blank: rolled; or yours in the order below, e.g. 12, 99+40, 7"
        ),
        [
            Field("reduction", "d4s", hint="if it fails"),
            Field("reason", "Reason", hint="a d100, or your own"),
        ],
    ]
    if progress.faults:
        rows.append(toggle("override", "Override"))
    title = f"Roll {seen.name} · {progress.roll_label()} · {progress.state.date()}"
    app.open(Form(title, rows, submit, verb="roll", preview=preview))


def _result_rows(made: Attempt) -> FormRows:
    team = list_of([each.who for each in made.rolls])
    shares = Field("shares", "EXPS", hint="to overrule shares: Marek=200, Pell=50", complete=team)
    if made.success:
        return [shares]
    length = Field("duration", "Shorten", hint="this run, if you like")
    if made.new_run:
        length = Field("duration", "New run", str(made.duration))
    return [
        [Field("drop", "DD drop", str(made.dd - made.dd_after)), length],
        [
            Field("reason", "Reason", made.reason or "", "a d100, or your own"),
            Field("reduction", "d4s", hint="to use real ones"),
        ],
        shares,
    ]


def _show_result(app: Referee, before: Project, entry: Entry) -> None:
    made = entry.attempt
    assert made

    def operation(values: Values) -> OverruleRoll:
        changed = form.changes_in(values)
        return OverruleRoll(
            project=before,
            reduction=values["reduction"],
            drop=changed.get("drop", ""),
            duration=changed.get("duration", ""),
            reason=changed.get("reason", ""),
            shares=values["shares"],
        )

    def preview(values: Values) -> Drawing:
        if not form.changes_in(values):
            return partial(result_lines, entry)
        return partial(result_lines, app.campaign.rehearse(operation(values)).entries[-1])

    def submit(values: Values) -> Then:
        if form.changes_in(values):
            app.perform(operation(values))
        state = app.view.state
        if state.clock.heading_for and not due(state):
            left = show_span(state.clock.heading_for - state.now)
            app.add_news(f"{left} left to pass: {app.keymap.key(commands.PASS_TIME)} goes on.")
        return partial(roll_next_due, app)

    title = f"{made.project} · {made.label} {'succeeded' if made.success else 'failed'}"
    form = Form(title, _result_rows(made), submit, verb="accept", preview=preview)
    form.leave_word = "keep as rolled"
    app.open(form)
