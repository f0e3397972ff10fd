"""The form for a contest."""

from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.rolls.contests import CallContest, RollContest
from acme_tui.ui.dialogs.field import FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import (
    is_on,
)
from acme_tui.ui.handlers.group_panel import open_panel
from acme_tui.ui.handlers.roll_fields import (
    ask_if_in_doubt,
    call_key,
    check_field,
    dice_field,
    roller_text,
    task_field,
    who_field,
)
from acme_tui.ui.handlers.secret_default import SecretDefault
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.tasks import contest_lines
from acme_tui.ui.render.text import Lines, lines


def _contest(values: Values) -> RollContest:
    typed = {name: text for name, text in values.items() if name != "secret"}
    return RollContest(**typed, secret=is_on(values, "secret"))


def contest(app: Referee, before: Entry | None = None) -> None:
    def preview(values: Values) -> Lines:
        secrecy.follow(form, _contest(values))
        return contest_lines(app.campaign.preview(_contest(values)))

    def as_typed() -> RollContest:
        values = form.values
        app.campaign.preview(_contest(values))  # so that a refusal names its field
        ask_if_in_doubt(app, form, values["task"], values["their_task"])
        secrecy.follow(form, _contest(values))
        return _contest(form.values)

    def submit(values: Values) -> None:
        app.perform(as_typed())

    def call() -> None:
        done = app.perform(CallContest(contest=as_typed(), waits=True))
        form.close()
        if panel := open_panel(app, done.new_record):
            panel.call_after_refresh(panel.message.show, lines(done.warnings, "warn"))

    persona = app.campaign_screen.persona
    who, task, against, their_task = persona.name if persona else "", "", "", ""
    if before:
        first, second = before.tasks_tried
        who, task = roller_text(app, first), first.profile
        against, their_task = roller_text(app, second), second.profile
    secret = bool(before and before.secret)
    secrecy = SecretDefault(app, RollContest(who=who, task=task, against=against, secret=secret))
    rows: FormRows = [
        who_field(app, "who", "Who", who),
        task_field(app, task, leads_on=True),
        who_field(app, "against", "Against", against, leads_on=False),
        task_field(app, their_task, name="their_task", hint="blank: the same task"),
        [dice_field(app), check_field(app)],
        [dice_field(app, "their_dice", "Theirs"), check_field(app, "their_check")],
        secrecy.field,
    ]
    form = Form(
        "Roll a contest", rows, submit, verb="roll", preview=preview, keys=[call_key(app, call)]
    )
    app.open(form)
