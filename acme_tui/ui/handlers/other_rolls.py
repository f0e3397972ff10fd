"""Rolls that are not one persona's task: the party's, a contest and free dice."""

from functools import partial

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.contests import RollContest
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.operations.rolls.tasks import RollParty
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.common import (
    is_on,
    performing,
    toggle,
)
from acme_tui.ui.handlers.roll_fields import (
    ROLLED,
    ask_group,
    ask_if_in_doubt,
    best_placed,
    call_key,
    dice_field,
    last_open_task,
    offer_time,
    roller_text,
    task_field,
    who_field,
)
from acme_tui.ui.handlers.rolls import open_roll_bar
from acme_tui.ui.handlers.secret_default import SecretDefault
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.tasks import contest_lines, party_lines
from acme_tui.ui.render.text import Drawing, Lines, lines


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
        return partial(party_lines, app.campaign.preview(operation(values)))

    def submit(values: Values) -> Then:
        ask_if_in_doubt(app, form, values["task"])
        entries = app.perform(operation(values)).entries
        offer_time(app, entries)
        told = [news_line(wording.announcement(entry), entry.outcome) for entry in entries]
        return partial(app.open, Reader("The party rolls", fixed_page(told))) if told else None

    def keep_group(names: tuple[str, ...]) -> None:
        nonlocal group
        group = names
        form.changed_elsewhere()

    def call() -> None:
        private = is_on(form.values, "secret")
        ask_if_in_doubt(app, form, form.values["task"])
        app.perform(CallTask(who=group or ("party",), task=form.values["task"], private=private))
        form.close()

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
        [Field("check", "Check", hint=ROLLED), toggle("secret", "Secret")],
    ]
    keys = [
        call_key(app, call, drops=("dice", "check")),
        Key("ctrl+o", "only some", lambda: ask_group(app, group, keep_group)),
        Key("ctrl+t", "only the best", only_the_best, drops=("dice", "check")),
    ]
    form = Form("Who is best placed?", rows, submit, verb="all roll", preview=preview, keys=keys)
    app.open(form)


def _contest(values: Values) -> RollContest:
    typed = {name: text for name, text in values.items() if name != "secret"}
    return RollContest(**typed, secret=is_on(values, "secret"))


def contest(app: Referee, before: Entry | None = None) -> None:
    def preview(values: Values) -> Lines:
        secrecy.follow(form, _contest(values))
        return contest_lines(app.campaign.preview(_contest(values)))

    def submit(values: Values) -> None:
        app.campaign.preview(_contest(values))  # so that a refusal names its field
        ask_if_in_doubt(app, form, values["task"], values["their_task"])
        secrecy.follow(form, _contest(values))
        app.perform(_contest(form.values))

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
        [dice_field(app), Field("check", "Check", hint=ROLLED)],
        [dice_field(app, "their_dice", "Theirs"), Field("their_check", "Check", hint=ROLLED)],
        secrecy.field,
    ]
    form = Form("Roll a contest", rows, submit, verb="roll", preview=preview)
    app.open(form)


def _free_dice(values: Values) -> RollDice:
    return RollDice(roll=values["roll"], dice=values["dice"], secret=is_on(values, "secret"))


def free_dice(app: Referee, asked: str = "2D") -> None:
    def preview(values: Values) -> Lines:
        read = app.campaign.preview(_free_dice(values))
        purpose = f"for {read.label}" if read.label else "and then, if you like, what it is for"
        others = "Or 2D+1, d100, D66 or 2D x 10. 3d6kh2 keeps the highest two, and kl the lowest."
        said = [f"{read.asked}, {purpose}.", others]
        return lines(said, "faint") + lines(read.warnings, "warn")

    rows: FormRows = [
        Field("roll", "Roll", asked),
        [Field("dice", "Dice", hint=ROLLED), toggle("secret", "Secret")],
    ]
    app.open(
        Form("Roll free dice", rows, performing(app, _free_dice), verb="roll", preview=preview)
    )
