"""The roll bar, and the other ways of rolling: the party, a contest, free dice."""

from contextlib import suppress
from functools import partial

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.persona import Persona
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.tasks import RollTask
from acme_tui.operations.tasks.library import KeepTask
from acme_tui.operations.tasks.task_input import read_task
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import (
    Performing,
    ask_for_extra_dice,
    is_on,
    performing,
    selected_persona,
    toggle,
)
from acme_tui.ui.handlers.roll_fields import (
    ROLLED,
    ask_if_in_doubt,
    best_placed,
    call_key,
    check_field,
    dice_field,
    last_open_task,
    offer_time,
    roller_text,
    task_field,
    who_field,
)
from acme_tui.ui.handlers.secret_default import SecretDefault
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.tasks import setup_lines
from acme_tui.ui.render.text import Drawing, Lines, line, lines


def _task(values: Values) -> RollTask:
    return RollTask(
        who=values["who"],
        task=values["task"],
        check=values["check"],
        dice=values["dice"],
        time_dice=values["time_dice"],
        secret=is_on(values, "secret"),
    )


def _has_time_dice(app: Referee, values: Values) -> bool:
    with suppress(Refusal):
        time = read_task(app.view.state, values["task"]).profile.time
        return bool(values["time_dice"] or (time and time.dice))
    return bool(values["time_dice"])


def _what_to_type(app: Referee) -> Lines:
    said = "A description is enough, for 8+. Or in full: To land: 9+; Pilot, Dex"
    if app.view.state.house.plays("exp"):
        said = "A description is enough, for 8+. For EXP's d100 task, add a DD: DD 42."
    return lines([said], "faint")


def _offer_exps(app: Referee, entries: list[Entry]) -> None:
    if not app.view.state.house.plays("exp"):
        return
    for roll in (entry.rolls[0] for entry in entries if entry.rolls):
        if roll.persona and (offered := roll.result.exps_offered):
            key = app.keymap.key(commands.AWARD)
            app.add_news(f"It offers {offered:,} EXPS: {key} grants them.")


def open_roll_bar(
    app: Referee,
    who: str,
    task: str,
    *,
    start: str = "who",
    secret: bool = False,
    at_once: bool = False,
) -> Form:
    """Open the form for a task. With `at_once` the task is settled, so Enter on the name rolls."""
    secrecy = SecretDefault(app, RollTask(who=who, task=task, secret=secret))

    def preview(values: Values) -> Drawing | Lines:
        secrecy.follow(form, _task(values))
        if values["task"].strip():
            return partial(setup_lines, app.campaign.preview(_task(values)))
        app.campaign.preview(RollTask(who=values["who"], task="8+"))  # the name can be checked
        return _what_to_type(app)

    def submit(values: Values) -> None:
        ask_if_in_doubt(app, form, values["task"])
        if read_task(app.view.state, values["task"]).profile.percentile:
            planned = app.campaign.preview(_task(values)).planned
            ask_for_extra_dice([planned.dice], planned.setup.house.critical_for(1))
        secrecy.follow(form, _task(values))
        entries = app.perform(_task(form.values)).entries
        offer_time(app, entries)
        _offer_exps(app, entries)

    def pick_best_placed() -> None:
        if best := best_placed(app, form.values["task"]):
            form.inputs["who"].set_text(best)

    def call() -> None:
        values = form.values
        ask_if_in_doubt(app, form, values["task"])
        private = is_on(values, "secret")
        app.perform(CallTask(who=(values["who"],), task=values["task"], private=private))
        form.close()

    def keep() -> None:
        app.perform(KeepTask(task=form.values["task"]))
        form.message.show([line(("Kept in the library.", "good"))])

    rows: FormRows = [
        who_field(app, "who", "Who", who, leads_on=not at_once),
        task_field(app, task),
        [
            dice_field(app),
            check_field(app),
            secrecy.field,
        ],
        Field("time_dice", "Time", hint=ROLLED, shown=partial(_has_time_dice, app)),
    ]
    keys = [
        call_key(app, call, drops=("dice", "check", "time_dice")),
        Key("ctrl+t", "best placed", pick_best_placed),
        Key("ctrl+s", "keep task", keep),
    ]
    form = Form("Roll a task", rows, submit, verb="roll", preview=preview, keys=keys, start=start)
    app.open(form)
    return form


def task_to_try_form(app: CampaignApp, persona: Persona, perform: Performing = performing) -> Form:
    """The roll bar without its dice, which are thrown once the task has been called."""

    def operation(values: Values) -> CallTask:
        return CallTask(who=(persona.name,), task=values["task"], private=is_on(values, "private"))

    def preview(values: Values) -> Drawing | Lines:
        if not values["task"].strip():
            return lines(["A description is enough, for 8+."], "faint")
        odds = app.campaign.preview(RollTask(who=persona.name, task=values["task"]))
        return partial(setup_lines, odds)

    rows = [task_field(app, ""), toggle("private", "Private")]
    submit = perform(app, operation, selects=False)
    return Form(f"A task for {persona.name}", rows, submit, verb="propose", preview=preview)


def roll(app: Referee) -> None:
    if last := last_open_task(app):
        open_roll_bar(app, roller_text(app, last), last.profile)
    else:
        persona = app.campaign_screen.persona
        open_roll_bar(app, persona.name if persona else "", "")


def roll_for_selected(app: Referee) -> None:
    last = last_open_task(app)
    open_roll_bar(app, selected_persona(app).name, last.profile if last else "", start="task")
