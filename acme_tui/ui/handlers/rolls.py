"""The roll bar, and the other ways of rolling: the party, a contest, free dice."""

import re
from itertools import islice

from acme_tui.campaign import wording
from acme_tui.campaign.actions import tasks
from acme_tui.campaign.entries import Entry, TaskRoll
from acme_tui.campaign.history import History
from acme_tui.campaign.persona import Persona
from acme_tui.operations import task_input
from acme_tui.parsing import numbers
from acme_tui.parsing.profiles import Reading
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.odds import percent
from acme_tui.rules.profile import DIFFICULTIES, QUALIFIERS
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.skills import CLASSIC
from acme_tui.rules.tasks import contest_odds
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import names, screen, selected_persona, toggle
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.tasks import ranking_lines, setup_lines
from acme_tui.ui.render.text import Drawing, Lines, line, lines
from acme_tui.ui.widgets.fields import Completer, completed, one_of

_EXAMPLE = "e.g. 9+ pilot dex, or To land: 8+; Pilot, Dex; hasty, -1 fog"
_RECALLED, _LOOK_BACK = 20, 500
_ROLLED = "blank: rolled"


def _recent(app: RefereeApp) -> list[Entry]:
    history: History = app.table.history
    rows = (
        row for row in history.rows[:_LOOK_BACK] if row.kind == "task" and not history.undone(row)
    )
    entries = map(history.entry, islice(rows, _RECALLED))
    return [
        entry
        for entry in entries
        if not (app.table.masked and (entry.secret or entry.rolls[0].npc))
    ]


def _roller_text(app: RefereeApp, made: TaskRoll) -> str:
    persona = app.table.state.personas.get(made.persona or 0)
    return (
        persona.name
        if persona
        else ""
        if made.who == task_input.SOMEONE
        else task_input.NO_SHEET + made.who
    )


def task_completer(app: RefereeApp) -> Completer:
    """Library tasks by name; then, once the description is behind, skills, characteristics and
    qualifiers.
    """
    kept = [task.name for task in app.table.shown.tasks.values()]
    kept += [name[3:] for name in kept if name.lower().startswith("to ")]
    words = [
        *NAMES,
        *task_input.campaign_skills(app.table.shown),
        *QUALIFIERS,
        *CLASSIC,
        *DIFFICULTIES["Acme"],
    ]

    def complete(text: str) -> str | None:
        if (found := completed(text, kept)) or not re.search(r"[:;]|\d\+", text):
            return found
        last = re.split(r"[:;,+]", text)[-1].lstrip().split(" ")[-3:]
        for fragment in (" ".join(last[start:]) for start in range(len(last))):
            if any(word.lower() == fragment.lower() for word in words):
                return None
            if word := completed(fragment, words):
                return text.removesuffix(fragment) + word
        return None

    return complete


def _who_field(
    app: RefereeApp, name: str, label: str, value: str, *, leads_on: bool = True
) -> Field:
    hint = f"a name; {task_input.NO_SHEET}Guard or blank for someone with no sheet"
    return Field(
        name,
        label,
        value,
        hint,
        complete=one_of(names(app)),
        recall=names(app),
        whole=True,
        leads_on=leads_on,
    )


def _task_field(
    app: RefereeApp, value: str, name: str = "task", hint: str = _EXAMPLE, *, leads_on: bool = False
) -> Field:
    recall = [entry.rolls[0].profile for entry in _recent(app)] + [
        task.profile for task in app.table.shown.tasks.values()
    ]
    oldest_first = list(dict.fromkeys(recall))[::-1]  # so that up goes back in time, as in a shell
    return Field(
        name,
        "Task",
        value,
        hint,
        complete=task_completer(app),
        recall=oldest_first,
        leads_on=leads_on,
    )


def _read(
    app: RefereeApp, values: Values, who: str = "who", task: str = "task"
) -> tuple[tasks.Roller, Reading]:
    with blame_field(who):
        roller = task_input.read_roller(app.table.shown, values[who])
        if isinstance(roller, Persona) and roller.npc:
            app.need_unmasked()
    with blame_field(task):
        return roller, task_input.read_task(app.table.state, values[task], [roller])


def open_bar(
    app: RefereeApp,
    who: str,
    task: str,
    *,
    start: str = "who",
    secret: bool = False,
    at_once: bool = False,
) -> None:
    """With `at_once` the task is settled, so Enter on the name rolls."""

    def preview(values: Values) -> Drawing | Lines:
        if not values["task"].strip():
            task_input.read_roller(app.table.shown, values["who"])
            return lines(
                ["A description is enough, for 8+. For EXP's d100 task, add a DD: DD 42."], "faint"
            )
        roller, reading = _read(app, values)
        setup = tasks.setup_for(app.table.state, roller, reading.profile)
        ranked = tasks.best_placed(app.table.state, reading.profile)
        typed = sum(
            map(bool, task_input.read_try(roller, reading.profile, "", values["dice"]).dice)
        )
        return lambda width: setup_lines(roller, setup, reading.remarks, ranked, width, typed)

    def submit(values: Values) -> None:
        roller, reading = _read(app, values)
        attempt = task_input.read_try(roller, reading.profile, values["check"], values["dice"])
        made = app.commit(
            lambda draft: tasks.roll(draft, attempt, secret=values["secret"] == "yes")
        ).value.rolls[0]
        if made.result.exps_offered and made.persona and not app.table.masked:
            app.add_news(
                f"It offers {made.result.exps_offered:,} EXPS: {app.keymap.key('personas.award')} "
                "grants them."
            )

    def best_placed() -> None:
        if ranked := tasks.best_placed(
            app.table.state, _read(app, form.values | {"who": ""})[1].profile
        ):
            form.inputs["who"].set_text(ranked[0][0].name)

    def keep() -> None:
        profile = _read(app, form.values)[1].profile
        app.commit(lambda draft: tasks.keep_task(draft, profile))
        form.message.show([line((f"Kept in the library as {profile.description}.", "good"))])

    rows: list[Field | list[Field]] = [
        _who_field(app, "who", "Who", who, leads_on=not at_once),
        _task_field(app, task),
        [
            Field("dice", "Dice", hint=_ROLLED, hidden=app.table.masked),
            Field("check", "Check", hint=_ROLLED),
            toggle("secret", "Secret", secret),
        ],
    ]
    keys = [Key("ctrl+t", "best placed", best_placed), Key("ctrl+s", "keep task", keep)]
    form = Form("Roll a task", rows, submit, verb="roll", preview=preview, keys=keys, start=start)
    app.open(form)


def _last_open_task(app: RefereeApp) -> TaskRoll | None:
    return next((entry.rolls[0] for entry in _recent(app) if not entry.secret), None)


def roll(app: RefereeApp) -> None:
    last = _last_open_task(app)
    persona = screen(app).persona
    who = _roller_text(app, last) if last else persona.name if persona else ""
    open_bar(app, who, last.profile if last else "")


def roll_for_selected(app: RefereeApp) -> None:
    last = _last_open_task(app)
    open_bar(app, selected_persona(app).name, last.profile if last else "", start="task")


def _again(app: RefereeApp, entry: Entry) -> None:
    made = entry.rolls[0]
    open_bar(app, _roller_text(app, made), made.profile, secret=entry.secret, at_once=True)


def repeat(app: RefereeApp) -> None:
    if recent := _recent(app):
        _again(app, recent[0])
    else:
        roll(app)


def try_again(app: RefereeApp) -> None:
    row = screen(app).rows.selected
    entry = app.table.history.entry(app.table.source(row)) if row else None
    if entry and any(made.npc for made in entry.rolls):
        app.need_unmasked()
    if entry and entry.kind == "task":
        _again(app, entry)
    elif entry and entry.kind == "contest":
        contest(app, entry)
    elif entry and entry.free_roll:
        free_dice(app, str(entry.free_roll.asked))
    else:
        raise Refusal(
            "Only a task, a contest or free dice can be tried again. Select one of those."
        )


def party(app: RefereeApp) -> None:
    def read(values: Values) -> Reading:
        with blame_field("task"):
            return task_input.read_task(app.table.state, values["task"], app.table.state.party)

    def preview(values: Values) -> Drawing:
        reading = read(values)
        ranked = tasks.best_placed(app.table.state, reading.profile)
        order = "Dice order: " + " / ".join(persona.name for persona in app.table.state.party)
        notes = lines(reading.remarks, "warn") + lines([order] * bool(ranked), "faint")
        return lambda width: ranking_lines(ranked, width) + notes

    def submit(values: Values) -> Then:
        attempts = task_input.party_tries(
            app.table.state, read(values).profile, values["check"], values["dice"]
        )
        done = app.commit(
            lambda draft: tasks.roll_party(draft, attempts, secret=values["secret"] == "yes")
        )
        told = [
            news_line(wording.announcement(entry), entry.outcome)
            for entry in app.table.sayable(done.entries)
        ]
        return (lambda: app.open(Reader("The party rolls", lambda: told))) if told else None

    def only_the_best() -> None:
        if ranked := tasks.best_placed(app.table.state, read(form.values).profile):
            form.close()
            open_bar(app, ranked[0][0].name, form.values["task"], at_once=True)

    last = _last_open_task(app)
    rows: list[Field | list[Field]] = [
        _task_field(app, last.profile if last else ""),
        Field(
            "dice",
            "Dice",
            hint=f"e.g. 34 26 15, or 3,4 / 2,6 / 1,5; {_ROLLED}",
            hidden=app.table.masked,
        ),
        [Field("check", "Check", hint=_ROLLED), toggle("secret", "Secret")],
    ]
    keys = [Key("ctrl+t", "only the best", only_the_best)]
    form = Form("Who is best placed?", rows, submit, verb="all roll", preview=preview, keys=keys)
    app.open(form)


def contest(app: RefereeApp, before: Entry | None = None) -> None:
    def sides(values: Values) -> list[tasks.Try]:
        values = values | {"their_task": values["their_task"].strip() or values["task"]}
        found = []
        for who, task, side in (("who", "task", ""), ("against", "their_task", "their_")):
            roller, reading = _read(app, values, who, task)
            with blame_field(f"{side}dice"):
                found.append(
                    task_input.read_try(
                        roller, reading.profile, values[f"{side}check"], values[f"{side}dice"]
                    )
                )
        return found

    def preview(values: Values) -> Lines:
        both = sides(values)
        setups = [tasks.setup_for(app.table.state, side.who, side.profile) for side in both]
        who = [getattr(side.who, "name", side.who) for side in both]
        wins, ties, loses = map(percent, contest_odds(*setups))
        found = [
            line((f"{name}  ", "bold"), " · ".join(wording.setup_terms(setup)))
            for name, setup in zip(who, setups, strict=True)
        ]
        return [*found, line((f"{who[0]} wins {wins} · tie {ties} · {who[1]} wins {loses}", "key"))]

    def submit(values: Values) -> None:
        first, second = sides(values)
        app.commit(
            lambda draft: tasks.contest(draft, first, second, secret=values["secret"] == "yes")
        )

    persona = screen(app).persona
    was = (
        [(_roller_text(app, made), made.profile) for made in before.rolls]
        if before
        else [(persona.name if persona else "", ""), ("", "")]
    )
    hidden = app.table.masked
    rows: list[Field | list[Field]] = [
        _who_field(app, "who", "Who", was[0][0]),
        _task_field(app, was[0][1], leads_on=True),
        _who_field(app, "against", "Against", was[1][0], leads_on=False),
        _task_field(app, was[1][1], "their_task", "blank: the same task"),
        [Field("dice", "Dice", hint=_ROLLED, hidden=hidden), Field("check", "Check", hint=_ROLLED)],
        [
            Field("their_dice", "Theirs", hint=_ROLLED, hidden=hidden),
            Field("their_check", "Check", hint=_ROLLED),
        ],
        toggle("secret", "Secret", bool(before and before.secret)),
    ]
    app.open(Form("Roll a contest", rows, submit, verb="roll", preview=preview))


def free_dice(app: RefereeApp, asked: str = "2D") -> None:
    def submit(values: Values) -> None:
        with blame_field("asked"):
            wanted, label = numbers.free_dice(values["asked"])
        with blame_field("dice"):
            given = numbers.dice(values["dice"], wanted.sides)
        app.commit(
            lambda draft: tasks.roll_dice(
                draft, wanted, given, label, secret=values["secret"] == "yes"
            )
        )

    rows: list[Field | list[Field]] = [
        Field("asked", "Roll", asked),
        [Field("dice", "Dice", hint=_ROLLED), toggle("secret", "Secret")],
    ]
    hint = lines(["2D+1, 3d6, d100 or D66; then, if you like, what it is for."], "faint")
    app.open(Form("Roll free dice", rows, submit, verb="roll", preview=lambda values: hint))
