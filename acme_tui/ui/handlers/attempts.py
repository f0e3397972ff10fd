"""A project's roll: the dice, and then the result with every number open to override.

The roll is saved before its result is shown. An override takes it back and makes it again with the
same dice.
"""

from functools import partial
from typing import Any

from acme_tui.campaign.reports.board import roll_in_words
from acme_tui.campaign.saved.entries import Attempt, Declared, Entry
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.calls import for_project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.projects.attempts import OverruleRoll, RollProject
from acme_tui.operations.rolls.calls import CallProject
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers.common import ask_for_extra_dice, is_on, selected_project, toggle
from acme_tui.ui.handlers.group_panel import Sequel, open_panel
from acme_tui.ui.handlers.roll_fields import call_key
from acme_tui.ui.handlers.shares import ask_shares
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.attempts import before_lines, result_lines
from acme_tui.ui.render.text import Drawing, line


def open_roll(app: Referee, seen: Project, *, early: bool = False) -> None:
    progress = Progress(app.view.state, seen)
    if progress.veiled:
        app.need_unmasked()
    calls = list(for_project(app.view.state, seen).values())
    if len(calls) == len(seen.team) and calls[0].group:
        open_panel(app, calls[0].group, after_the_team(app, seen))
        return

    def operation(values: Values) -> RollProject:
        return RollProject(
            project=seen,
            dice=values["dice"],
            reduction=values["reduction"],
            reason=values["reason"],
            override=is_on(values, "override"),
            early=early,
        )

    def preview(values: Values) -> Drawing:
        odds = app.campaign.preview(operation(values))
        return partial(before_lines, odds.progress, odds.given)

    def call() -> None:
        app.perform(CallProject(project=seen, override=is_on(form.values, "override")))
        form.close()
        open_roll(app, seen)

    def submit(values: Values) -> Then:
        given = app.campaign.preview(operation(values)).given
        ask_for_extra_dice(given, progress.prospect.critical_from)
        return partial(_show_result, app, seen, app.perform(operation(values)).entries)

    rows: FormRows = [
        Field(
            "dice", "d100s", hint="blank: rolled; or yours in the order below, e.g. 12, 99+40, 7"
        ),
        [
            Field(
                "reduction", "d4s", hint=f"if it fails: {counted(len(seen.team), 'die', 'dice')}"
            ),
            Field("reason", "Reason", hint="a d100, or your own"),
        ],
    ]
    if progress.faults:
        rows.append(toggle("override", "Override"))
    label = roll_in_words(progress.roll_label())
    title = f"Roll {seen.name} · {label} · {progress.state.date()}"
    keys = [call_key(app, call, drops=("dice", "reduction", "reason"), for_group=True)]
    form = Form(title, rows, submit, verb="roll", preview=preview, keys=keys)
    app.open(form)


def after_the_team(app: Referee, before: Project) -> Sequel:
    """A roll that the referee's own die finished can still be overridden."""

    def go_on(logged: list[Entry]) -> None:
        entries = [entry for entry in logged if entry.kind != "call"]
        if entries and entries[0].attempt:
            _show_result(app, before, entries)
        else:
            app.run_command(commands.NEXT_DUE)

    return go_on


def last_word(app: Referee) -> None:
    seen = selected_project(app)
    if not Progress(app.view.state, seen).under_way:
        raise Refusal(f"{seen.name} is not under way, so there is no roll to make or declare.")

    def declare(declared: Declared) -> None:
        _show_result(app, seen, app.perform(RollProject(project=seen, declared=declared)).entries)

    choices = {
        "Roll now, in place of the next roll": partial(open_roll, app, seen, early=True),
        "Declare success": partial(declare, "success"),
        "Declare failure": partial(declare, "failure"),
    }
    chooser = Chooser(f"Your last word on {seen.name}", list(choices), lambda text, _: line(text))
    app.open(chooser.offer("enter", "do it", lambda text: choices[text](), closes=True))


def _result_rows(made: Attempt) -> FormRows:
    if made.success:
        return []
    length = Field("duration", "Shorten", hint="this run, if you like")
    if made.new_run:
        length = Field("duration", "New run", str(made.duration))
    return [
        [Field("drop", "DD drop", str(made.dd - made.dd_after)), length],
        [
            Field("reason", "Reason", made.reason or "", "a d100, or your own"),
            Field("reduction", "d4s", hint="to use real ones"),
        ],
    ]


def _show_result(app: Referee, before: Project, entries: list[Entry]) -> None:
    """The first entry is the roll, and the others are what it gave and set going."""
    made = entries[0].attempt
    assert made
    shares: tuple[str, ...] = ()

    def overruled(values: Values) -> OverruleRoll | None:
        changed: dict[str, Any] = form.changes_in(values)
        return OverruleRoll(project=before, shares=shares, **changed) if changed or shares else None

    def result(values: Values) -> list[Entry]:
        if operation := overruled(values):
            return [each for each in app.campaign.dry_run(operation)[1].entries if not each.covers]
        return entries

    def keep_shares(typed: tuple[str, ...]) -> None:
        nonlocal shares
        shares = typed
        form.changed_elsewhere()

    def submit(values: Values) -> Then:
        if operation := overruled(values):
            app.perform(operation)
        return partial(app.run_command, commands.NEXT_DUE)

    def ask() -> None:
        ask_shares(app, result(form.values)[0].shares, keep_shares)

    form = Form(
        f"{made.project} · {roll_in_words(made.label)} {'succeeded' if made.success else 'failed'}",
        _result_rows(made),
        submit,
        verb="accept",
        preview=lambda values: partial(result_lines, result(values)),
        keys=[] if made.without_exps else [Key("ctrl+g", "shares", ask)],
    )
    form.leave_word = "keep as rolled"
    app.open(form)
