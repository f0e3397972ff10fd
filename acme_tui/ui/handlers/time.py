"""Passing time."""

from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.reports.digest import digest
from acme_tui.campaign.saved.entries import Entry, TaskRoll
from acme_tui.campaign.today.schedule import due
from acme_tui.operations.time import PassTime, time_taken
from acme_tui.rules.clock import DAY, show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.due import roll_next_due
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.activities import digest_lines
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.screens.timeline import TimelineScreen

_STOP, _THROUGH = "stop at each", "roll them for me"
_MOST_ZOOM = 24
_MOST_LISTED = 1_000
_LOOK_BACK = 100


def _is_news(entry: Entry) -> bool:
    return entry.kind in ("reminder", "activity")


def _advance(app: Referee, operation: PassTime) -> Then:
    done = app.perform(replace(operation, careful=True), unless_stale=True)
    state, events = app.view.state, [entry for entry in done.entries if entry.kind != "time"]
    if operation.through and events:
        told = [
            line((f"{state.day(each.at)}  ", "faint"), news_line(each.text, each.outcome))
            for each in events[-_MOST_LISTED:]
        ]
        by_person = lines(done.warnings, "warn") + digest_lines(digest(state, events))
        pages = {"By person": fixed_page(by_person), "Day by day": fixed_page(told)}
        return partial(app.open, Reader(f"On the way to {state.date()}", pages))
    if not any(map(_is_news, events)):
        return partial(roll_next_due, app)
    if due(state):  # a reminder is news to be read; the roll can wait for the next key
        app.add_news(f"{app.keymap.key(commands.PASS_TO_NEXT)} opens the roll.")
    return None


def pass_to_next(app: Referee) -> None:
    if due(app.view.state):
        roll_next_due(app)
    elif then := _advance(app, PassTime()):
        then()


def _passage(values: Values) -> PassTime:
    return PassTime(time=values["time"], through=values["through"] == _THROUGH)


def _preview_passage(app: Referee, values: Values) -> Lines:
    state, ahead = app.view.state, app.campaign.preview(_passage(values))
    said = []
    if ahead.dice:
        said.append(line(f"{ahead.dice.show_range(state.house.month_days)}. {ahead.label}"))
    if ahead.seconds:
        said.append(
            line(
                f"To {state.date(state.now + ahead.seconds)}: {show_span(ahead.seconds)}. "
                f"{ahead.label}"
            )
        )
    if stop := ahead.stop:
        when = "due now"
        if stop.at > state.now:
            when = f"in {show_span(stop.at - state.now)}, on {state.date(stop.at)}"
        lead = "Stops first for" if ahead.seconds and values["through"] == _STOP else "Next is"
        said.append(line((f"{lead} {stop.title}, {when}.", "warn")))
    return said or lines(["Nothing is coming due. Type how long should pass."], "faint")


def _name(roll: TaskRoll) -> str:
    """One of a group may have been allowed another skill."""
    return roll.task if roll.is_described else roll.profile


def _is_of_group(entry: Entry, group: list[Entry]) -> bool:
    """Whether it is the same task as theirs, rolled by someone else."""
    if not entry.rolls or _name(entry.rolls[0]) != _name(group[0].rolls[0]):
        return False
    return all(entry.personas != other.personas for other in group)


def _latest_tasks(app: Referee) -> list[Entry]:
    """The last roll, or the rolls of the last group, if no time has passed since."""
    history, found = app.view.history, list[Entry]()
    for row in filter(history.counts, history.rows[:_LOOK_BACK]):
        if row.kind == "call":
            continue
        entry = history.entry(row)
        if row.kind == "time" or (found and not _is_of_group(entry, found)):
            break
        if entry.rolls:
            found.append(entry)
    return found


def pass_time_taken(app: Referee) -> None:
    seconds = time_taken(_latest_tasks(app))
    if not seconds:
        raise Refusal("The last task had no time, or it has passed. Give one as in: 8+; 1D hours")
    if due(app.view.state):
        roll_next_due(app)
    elif then := _advance(app, PassTime(time=f"{seconds} seconds")):
        then()


def pass_time(app: Referee, typed: str = "", *, through: bool = False) -> None:
    def submit(values: Values) -> Then:
        if due(app.view.state) and values["through"] == _STOP:
            if form.is_changed and not form.was_just_refused:
                raise Refusal("A roll is due first. Enter again opens it, and passes no time.")
            return partial(roll_next_due, app)
        return _advance(app, _passage(values))

    state = app.view.state
    left = (state.clock.heading_for or 0) - state.now
    if left > 0 and not typed:
        typed = show_span(left)
    example = state.day(state.now + 30 * DAY)
    rows = [
        Field(
            "time",
            "Pass",
            typed,
            f"1w jump to Efate, 1d6 days, 14:00, {example}; blank: next due",
        ),
        Field("through", "Rolls due", _THROUGH if through else _STOP, options=(_STOP, _THROUGH)),
    ]
    title = f"Pass time from {state.date()}"
    form = Form(title, rows, submit, verb="pass", preview=partial(_preview_passage, app))
    app.open(form)


def _timeline(app: Referee) -> TimelineScreen:
    assert isinstance(app.frame, TimelineScreen)
    return app.frame


def pass_to_selected(app: Referee) -> None:
    stop, state = _timeline(app).rows.selected, app.view.state
    pass_time(app, state.date(stop.at) if stop and stop.at > state.now else "")


def zoom(app: Referee, step: int) -> None:
    timeline = _timeline(app)
    timeline.zoom = min(max(timeline.zoom + step, 0), _MOST_ZOOM)
    timeline.redraw()
