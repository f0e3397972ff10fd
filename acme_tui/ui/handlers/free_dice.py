"""The form for free dice."""

from functools import partial

from acme_tui.operations.rolls.calls import CallDice
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import (
    is_on,
    performing,
    toggle,
)
from acme_tui.ui.handlers.group_panel import open_panel
from acme_tui.ui.handlers.roll_fields import (
    ROLLED,
    ask_group,
    call_key,
)
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, lines


def _free_dice(values: Values) -> RollDice:
    return RollDice(roll=values["roll"], dice=values["dice"], secret=is_on(values, "secret"))


def free_dice(app: Referee, asked: str = "2D") -> None:
    def preview(values: Values) -> Lines:
        read = app.campaign.preview(_free_dice(values))
        purpose = f"for {read.label}" if read.label else "and then, if you like, what it is for"
        others = "Or 2D+1, d20, D66 or 2D x 10. 3d6kh2 keeps the highest two, and kl the lowest."
        said = [f"{read.asked}, {purpose}.", others]
        return lines(said, "faint") + lines(read.warnings, "warn")

    def call_on(names: tuple[str, ...]) -> None:
        roll, private = form.values["roll"], is_on(form.values, "secret")
        done = app.perform(CallDice(who=names or ("party",), roll=roll, private=private))
        form.close()
        open_panel(app, done.new_record)

    def call() -> None:
        app.campaign.preview(RollDice(roll=form.values["roll"]))  # so that a slip is caught here
        ask_group(app, (), lambda names: form.run_or_refuse(partial(call_on, names)), verb="call")

    rows: FormRows = [
        Field("roll", "Roll", asked),
        [Field("dice", "Dice", hint=ROLLED), toggle("secret", "Secret")],
    ]
    submit, keys = performing(app, _free_dice), [call_key(app, call, drops=("dice",))]
    form = Form("Roll free dice", rows, submit, verb="roll", preview=preview, keys=keys)
    app.open(form)
