"""The roll of an activity that is due."""

from functools import partial

from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.operations.downtime.activities import RollActivity
from acme_tui.operations.rolls.calls import CallActivity
from acme_tui.ui import commands
from acme_tui.ui.dialogs.field import Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers.roll_fields import call_key, check_field, dice_field
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.tasks import setup_lines
from acme_tui.ui.render.text import Drawing, line


def open_activity_roll(app: Referee, seen: Activity) -> None:
    def operation(values: Values) -> RollActivity:
        return RollActivity(activity=seen, dice=values["dice"], check=values["check"])

    def preview(values: Values) -> Drawing:
        odds = app.campaign.preview(operation(values))
        tally = line((ActivityProgress(app.view.state, seen).tally, "faint"))
        return lambda width: [*setup_lines(odds, width), tally]

    def submit(values: Values) -> Then:
        app.perform(operation(values))
        return partial(app.run_command, commands.NEXT_DUE)

    def call() -> None:
        app.perform(CallActivity(activity=seen))
        form.close()

    rows = [[dice_field(app), check_field(app)]]
    title = f"Roll {seen.name} · try {seen.tries + 1} · {app.view.state.date()}"
    keys = [call_key(app, call, drops=("dice", "check"))]
    form = Form(title, rows, submit, verb="roll", preview=preview, keys=keys)
    app.open(form)
