"""The roll bar, and the other ways of rolling: the party, a contest, free dice."""

from contextlib import suppress
from functools import partial

from acme_tui.campaign import wording
from acme_tui.campaign.entries import Entry, PartialEntry
from acme_tui.operations.calls import CallTask
from acme_tui.operations.dice import RollDice
from acme_tui.operations.library import KeepTask
from acme_tui.operations.task_input import read_task
from acme_tui.operations.tasks import RollContest, RollParty, RollTask
from acme_tui.operations.time import time_taken
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.common import (
    ask_for_extra_dice,
    is_on,
    names,
    performing,
    selected_persona,
    toggle,
)
from acme_tui.ui.handlers.entries import selected_entry
from acme_tui.ui.handlers.roll_fields import (
    ROLLED,
    ask_group,
    ask_if_in_doubt,
    call_key,
    dice_field,
    last_open_task,
    recent_tasks,
    roller_text,
    task_field,
    who_field,
)
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.tasks import contest_lines, party_lines, setup_lines
from acme_tui.ui.render.text import Drawing, Lines, line, lines
from acme_tui.ui.widgets.fields import YES_NO, one_of


def _task(values: Values) -> RollTask:
    return RollTask(
        who=values["who"],
        task=values["task"],
        check=values["check"],
        dice=values["dice"],
        time_dice=values["time_dice"],
        secret=is_on(values, "secret"),
    )


def _offer_time(app: Referee, entries: list[Entry]) -> None:
    if seconds := time_taken(entries):
        key = app.keymap.key(commands.PASS_TIME_TAKEN)
        app.add_news(f"It took {show_span(seconds)}: {key} passes that time.")


def _is_referees(app: Referee, who: str) -> bool:
    with suppress(Refusal):
        return app.view.state.persona(who).npc
    return False


def _best_placed(app: Referee, task: str) -> str | None:
    ranking = app.campaign.preview(RollParty(task=task)).ranking
    return ranking[0][0].name if ranking else None


def open_roll_bar(
    app: Referee,
    who: str,
    task: str,
    *,
    start: str = "who",
    secret: bool = False,
    at_once: bool = False,
) -> None:
    """With `at_once` the task is settled, so Enter on the name rolls."""
    was_referees = False

    def follow_who(values: Values) -> None:
        """A referee persona's roll starts out secret."""
        nonlocal was_referees
        if _is_referees(app, values["who"]) != was_referees:
            was_referees = not was_referees
            form.inputs["secret"].set_text(YES_NO[was_referees or secret])

    def has_time_dice(values: Values) -> bool:
        with suppress(Refusal):
            time = read_task(app.view.state, values["task"]).profile.time
            return bool(values["time_dice"] or (time and time.dice))
        return bool(values["time_dice"])

    def preview(values: Values) -> Drawing | Lines:
        follow_who(values)
        if values["task"].strip():
            return partial(setup_lines, app.campaign.preview(_task(values)))
        app.campaign.preview(RollTask(who=values["who"], task="8+"))  # the name can be checked
        return lines(
            ["A description is enough, for 8+. For EXP's d100 task, add a DD: DD 42."], "faint"
        )

    def submit(values: Values) -> None:
        ask_if_in_doubt(app, form, values["task"])
        if read_task(app.view.state, values["task"]).profile.percentile:
            planned = app.campaign.preview(_task(values)).planned
            ask_for_extra_dice([planned.dice], planned.setup.house.critical_for(1))
        plays_exp = app.view.state.house.plays("exp")
        follow_who(values)
        entries = app.perform(_task(form.values)).entries
        _offer_time(app, entries)
        for entry in entries:
            if (
                entry.rolls
                and entry.rolls[0].persona
                and entry.rolls[0].result.exps_offered
                and plays_exp
            ):
                offered, key = entry.rolls[0].result.exps_offered, app.keymap.key(commands.AWARD)
                app.add_news(f"It offers {offered:,} EXPS: {key} grants them.")

    def pick_best_placed() -> None:
        if best := _best_placed(app, form.values["task"]):
            form.inputs["who"].set_text(best)

    def call() -> None:
        values = form.values
        who = one_of(names(app))(values["who"]) or values["who"]
        ask_if_in_doubt(app, form, values["task"])
        app.perform(CallTask(who=(who,), task=values["task"], private=is_on(values, "secret")))
        form.close()

    def keep() -> None:
        app.perform(KeepTask(task=form.values["task"]))
        form.message.show([line(("Kept in the library.", "good"))])

    rows: FormRows = [
        who_field(app, "who", "Who", who, leads_on=not at_once),
        task_field(app, task),
        [dice_field(app), Field("check", "Check", hint=ROLLED), toggle("secret", "Secret", secret)],
        Field("time_dice", "Time", hint=ROLLED, shown=has_time_dice),
    ]
    keys = [
        call_key(app, call),
        Key("ctrl+t", "best placed", pick_best_placed),
        Key("ctrl+s", "keep task", keep),
    ]
    form = Form("Roll a task", rows, submit, verb="roll", preview=preview, keys=keys, start=start)
    app.open(form)


def roll(app: Referee) -> None:
    if last := last_open_task(app):
        open_roll_bar(app, roller_text(app, last), last.profile)
    else:
        persona = app.campaign_screen.persona
        open_roll_bar(app, persona.name if persona else "", "")


def roll_for_selected(app: Referee) -> None:
    last = last_open_task(app)
    open_roll_bar(app, selected_persona(app).name, last.profile if last else "", start="task")


def _again(app: Referee, entry: Entry) -> None:
    tried = entry.tasks_tried[0]
    open_roll_bar(app, roller_text(app, tried), tried.profile, secret=entry.secret, at_once=True)


def repeat(app: Referee) -> None:
    if recent := recent_tasks(app):
        _again(app, recent[0])
    else:
        roll(app)


def try_again(app: Referee) -> None:
    entry = selected_entry(app)
    if isinstance(entry, PartialEntry) and not entry.tasks_tried:
        app.need_unmasked()
    if entry.kind == "task":
        _again(app, entry)
    elif entry.kind == "contest":
        contest(app, entry)
    elif entry.free_roll:
        free_dice(app, str(entry.free_roll.asked))
    else:
        raise Refusal(
            "Only a task, a contest or free dice can be tried again. Select one of those."
        )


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
        _offer_time(app, entries)
        told = [news_line(wording.announcement(entry), entry.outcome) for entry in entries]
        return partial(app.open, Reader("The party rolls", fixed_page(told))) if told else None

    def keep_group(names: tuple[str, ...]) -> None:
        nonlocal group
        group = names
        form.preview_again()

    def call() -> None:
        private = is_on(form.values, "secret")
        ask_if_in_doubt(app, form, form.values["task"])
        app.perform(CallTask(who=group or ("party",), task=form.values["task"], private=private))
        form.close()

    def only_the_best() -> None:
        if best := _best_placed(app, form.values["task"]):
            form.close()
            open_roll_bar(app, best, form.values["task"], at_once=True)

    last = last_open_task(app)
    rows: FormRows = [
        task_field(app, last.profile if last else ""),
        dice_field(app, hint=f"e.g. 34 26 15, or 3,4 / 2,6 / 1,5; {ROLLED}"),
        [Field("check", "Check", hint=ROLLED), toggle("secret", "Secret")],
    ]
    keys = [
        call_key(app, call),
        Key("ctrl+o", "only some", lambda: ask_group(app, group, keep_group)),
        Key("ctrl+t", "only the best", only_the_best),
    ]
    form = Form("Who is best placed?", rows, submit, verb="all roll", preview=preview, keys=keys)
    app.open(form)


def _contest(values: Values) -> RollContest:
    typed = {name: text for name, text in values.items() if name != "secret"}
    return RollContest(**typed, secret=is_on(values, "secret"))


def contest(app: Referee, before: Entry | None = None) -> None:
    def preview(values: Values) -> Lines:
        return contest_lines(app.campaign.preview(_contest(values)))

    def submit(values: Values) -> None:
        app.campaign.preview(_contest(values))  # so that a refusal names its field
        ask_if_in_doubt(app, form, values["task"], values["their_task"])
        app.perform(_contest(values))

    persona = app.campaign_screen.persona
    who, task, against, their_task = persona.name if persona else "", "", "", ""
    if before:
        first, second = before.tasks_tried
        who, task = roller_text(app, first), first.profile
        against, their_task = roller_text(app, second), second.profile
    rows: FormRows = [
        who_field(app, "who", "Who", who),
        task_field(app, task, leads_on=True),
        who_field(app, "against", "Against", against, leads_on=False),
        task_field(app, their_task, name="their_task", hint="blank: the same task"),
        [dice_field(app), Field("check", "Check", hint=ROLLED)],
        [dice_field(app, "their_dice", "Theirs"), Field("their_check", "Check", hint=ROLLED)],
        toggle("secret", "Secret", bool(before and before.secret)),
    ]
    form = Form("Roll a contest", rows, submit, verb="roll", preview=preview)
    app.open(form)


def _free_dice(values: Values) -> RollDice:
    return RollDice(roll=values["roll"], dice=values["dice"], secret=is_on(values, "secret"))


def free_dice(app: Referee, asked: str = "2D") -> None:
    def preview(values: Values) -> Lines:
        read = app.campaign.preview(_free_dice(values))
        purpose = f"for {read.label}" if read.label else "and then, if you like, what it is for"
        return lines([f"{read.asked}, {purpose}. Or 2D+1, 3d6, d100, D66."], "faint")

    rows: FormRows = [
        Field("roll", "Roll", asked),
        [Field("dice", "Dice", hint=ROLLED), toggle("secret", "Secret")],
    ]
    app.open(
        Form("Roll free dice", rows, performing(app, _free_dice), verb="roll", preview=preview)
    )
