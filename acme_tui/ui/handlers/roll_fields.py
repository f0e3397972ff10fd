"""The fields that the rolling forms share, with their completions and earlier tasks."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from acme_tui.campaign.saved.entries import Entry, TaskTried
from acme_tui.operations.rolls.tasks import RollParty
from acme_tui.operations.tasks.task_input import NO_SHEET, SOMEONE, read_task
from acme_tui.operations.time import time_taken
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.clock import show_span
from acme_tui.rules.profile import DIFFICULTIES, QUALIFIERS
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import CLASSIC
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers.common import names, names_ticked
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import fit, line
from acme_tui.ui.widgets.fields import Completer, completed, one_of
from acme_tui.ui.widgets.picker import Picker

ROLLED = "blank: rolled"
_RECALLED, _LOOK_BACK = 20, 500


def recent_tasks(app: CampaignApp) -> list[Entry]:
    history = app.view.history
    rows = (row for row in history.rows[:_LOOK_BACK] if row.kind == "task" and history.counts(row))
    return [entry for entry in map(history.entry, islice(rows, _RECALLED)) if entry.tasks_tried]


def last_open_task(app: Referee) -> TaskTried | None:
    return next((entry.tasks_tried[0] for entry in recent_tasks(app) if not entry.secret), None)


def roller_text(app: Referee, tried: TaskTried) -> str:
    if persona := app.view.state.personas.get(tried.persona or 0):
        return persona.name
    return "" if tried.who == SOMEONE else NO_SHEET + tried.who


def _kept_names(app: CampaignApp) -> list[str]:
    kept = [task.name for task in app.view.state.tasks.values()]
    return kept + [name[3:] for name in kept if name.lower().startswith("to ")]


def task_completer(app: CampaignApp) -> Completer:
    """Library tasks by name; then, once the description is behind, skills, characteristics and
    qualifiers.
    """
    kept = _kept_names(app)
    words = [
        *NAMES,
        *app.view.state.skills,
        *app.view.state.specialities,
        *QUALIFIERS,
        *CLASSIC,
        *DIFFICULTIES["Acme"],
    ]

    def complete(text: str) -> str | None:
        if (found := completed(text, kept)) or not re.search(r"[:;]|\d\+", text):
            return found
        term = re.split(r"[:;,+]", text)[-1].lstrip()
        if re.search(r"\d", term):  # a DM's label or a time, which are not on any sheet
            return None
        last = term.split(" ")[-3:]
        for fragment in (" ".join(last[start:]) for start in range(len(last))):
            if any(word.lower() == fragment.lower() for word in words):
                return None
            if word := completed(fragment, words):
                return text.removesuffix(fragment) + word
        return None

    return complete


def who_field(app: Referee, name: str, label: str, value: str, *, leads_on: bool = True) -> Field:
    hint = f"a name; {NO_SHEET}Guard or blank for someone with no sheet"
    everyone = names(app)
    return Field(
        name,
        label,
        value,
        hint,
        complete=one_of(everyone),
        recall=everyone,
        leads_on=leads_on,
    )


def task_example(app: CampaignApp) -> str:
    if app.view.state.house.plays("traveller"):
        return "e.g. 9+ pilot dex, or To land: 8+; Pilot, Dex; hasty, -1 fog"
    return "e.g. To defuse the bomb: DD 42"


def task_field(
    app: CampaignApp,
    value: str,
    *,
    name: str = "task",
    hint: str = "",
    leads_on: bool = False,
) -> Field:
    recall = [entry.tasks_tried[0].profile for entry in recent_tasks(app)]
    recall += [task.profile for task in app.view.state.tasks.values()]
    oldest_first = list(dict.fromkeys(recall))[::-1]  # so that up goes back in time, as in a shell
    return Field(
        name,
        "Task",
        value,
        hint or task_example(app),
        complete=task_completer(app),
        recall=oldest_first,
        leads_on=leads_on,
    )


def check_field(app: CampaignApp, name: str = "check") -> Field:
    """The dice of a characteristic's check, which EXP does not have."""
    is_played = app.view.state.house.plays("traveller")
    return Field(name, "Check", hint=ROLLED, shown=None if is_played else lambda values: False)


def dice_field(app: Referee, name: str = "dice", label: str = "Dice", hint: str = ROLLED) -> Field:
    """Under the mask it shows dots, since one of the dice may be the referee's."""
    return Field(name, label, hint=hint, hidden=not app.view.shows_secrets)


def ask_group(
    app: Referee, group: Sequence[str], keep: Callable[[tuple[str, ...]], None], verb: str = "use"
) -> None:
    party = app.view.state.party
    ticked = [persona.id for persona in party if persona.name in group]
    picker = Picker(party, ticked, lambda each, width: line(fit(each.name, width)), id="who")

    def submit(values: Values) -> Then:
        return partial(keep, names_ticked(app, values["who"]))

    note = "With nobody ticked, the whole party rolls."
    app.open(Form("Who rolls?", [Field("who", "", picker=picker)], submit, verb=verb, note=note))


def call_key(
    app: Referee, call: Callable[[], object], drops: Sequence[str] = (), *, for_group: bool = False
) -> Key:
    """The key that calls for a roll. With no player there, it takes a group's dice in turn."""
    in_use = app.connected or app.hosts or app.view.state.calls
    return Key("ctrl+r", "call" if in_use else "one by one" if for_group else "", call, drops)


def ask_if_in_doubt(app: Referee, form: Form, *tasks: str) -> None:
    """The first Enter asks, and a second on the same text goes ahead."""
    for task in filter(str.strip, tasks):
        if (doubt := read_task(app.view.state, task).doubt) and not form.was_just_refused:
            raise Refusal(f"{doubt}. Press the key again to go on, or give a TN.", field="task")


def offer_time(app: Referee, entries: list[Entry]) -> None:
    if seconds := time_taken(entries):
        key = app.keymap.key(commands.PASS_TIME_TAKEN)
        app.add_news(f"It took {show_span(seconds)}: {key} passes that time.")


def best_placed(app: Referee, task: str) -> str | None:
    ranking = app.campaign.preview(RollParty(task=task)).ranking
    return ranking[0][0].name if ranking else None
