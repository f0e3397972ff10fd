"""Who is best placed for a task, and the party's roll."""

from functools import partial

from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.tasks import RollParty
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.common import (
    is_on,
    toggle,
)
from acme_tui.ui.handlers.group_panel import open_panel
from acme_tui.ui.handlers.roll_fields import (
    ROLLED,
    ask_group,
    ask_if_in_doubt,
    best_placed,
    call_key,
    check_field,
    dice_field,
    last_open_task,
    offer_time,
    task_field,
)
from acme_tui.ui.handlers.rolls import open_roll_bar
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.groups import party_results
from acme_tui.ui.render.tasks import party_lines
from acme_tui.ui.render.text import Drawing


def party(app: Referee) -> None:
    group: tuple[str, ...] = ()

    def operation(values: Values) -> RollParty:
        return RollParty(
            task=values["task"],
            check=values["check"],
            dice=values["dice"],
            secret=is_on(values, "secret"),
            who=group,
        )

    def preview(values: Values) -> Drawing:
        return partial(party_lines, app.view.state, app.campaign.preview(operation(values)))

    def submit(values: Values) -> Then:
        ask_if_in_doubt(app, form, values["task"])
        entries = app.perform(operation(values)).entries
        offer_time(app, entries)
        told = partial(party_results, app.view.state, entries)
        return partial(app.open, Reader("The party rolls", fixed_page(told))) if entries else None

    def keep_group(names: tuple[str, ...]) -> None:
        nonlocal group
        group = names
        form.changed_elsewhere()

    def call() -> None:
        private = is_on(form.values, "secret")
        ask_if_in_doubt(app, form, form.values["task"])
        who, task = group or ("party",), form.values["task"]
        first_call = app.perform(CallTask(who=who, task=task, private=private)).new_record
        form.close()
        open_panel(app, first_call)

    def only_the_best() -> None:
        task, secret = form.values["task"], is_on(form.values, "secret")
        if best := best_placed(app, task):
            form.close()
            bar = open_roll_bar(app, best, task, secret=secret, at_once=True)
            bar.holds_work = form.is_changed

    last = last_open_task(app)
    rows: FormRows = [
        task_field(app, last.profile if last else ""),
        dice_field(app, hint=f"e.g. 34 26 15, or 3,4 / 2,6 / 1,5; {ROLLED}"),
        [check_field(app), toggle("secret", "Secret")],
    ]
    keys = [
        call_key(app, call, drops=("dice", "check"), for_group=True),
        Key("ctrl+o", "only some", lambda: ask_group(app, group, keep_group)),
        Key("ctrl+t", "only the best", only_the_best, drops=("dice", "check")),
    ]
    form = Form("Who is best placed?", rows, submit, verb="all roll", preview=preview, keys=keys)
    app.open(form)
