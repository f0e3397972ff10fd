"""Passing time, and reminders."""

from functools import partial

from acme_tui.campaign.records import Reminder
from acme_tui.campaign.schedule import due
from acme_tui.operations.reminders import RemoveReminder, SetReminder
from acme_tui.operations.time import PassTime
from acme_tui.parsing import times
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.attempts import roll_next_due
from acme_tui.ui.handlers.common import performing
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.screens.timeline import TimelineScreen

_STOP, _THROUGH = "stop at each", "roll them for me"
_MOST_ZOOM = 24


def _advance(app: Referee, operation: PassTime) -> Then:
    done = app.perform(operation, unless_stale=True)
    state, events = app.view.state, [entry for entry in done.entries if entry.kind != "time"]
    if operation.through and events:
        told = [
            line((f"{state.day(each.at)}  ", "faint"), news_line(each.text, each.outcome))
            for each in events
        ]
        page = fixed_page(told + lines(done.warnings, "warn"))
        return partial(app.open, Reader(f"On the way to {state.date()}", page))
    if not events:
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


def pass_time(app: Referee, typed: str = "") -> None:
    def submit(values: Values) -> Then:
        if due(app.view.state) and values["through"] == _STOP:
            return partial(roll_next_due, app)
        return _advance(app, _passage(values))

    state = app.view.state
    left = (state.clock.heading_for or 0) - state.now
    if left > 0 and not typed:
        typed = show_span(left)
    example = times.EXAMPLES[state.settings.calendar]
    rows = [
        Field(
            "time",
            "Pass",
            typed,
            f"e.g. 1w jump to Efate, or {example}; blank: to the next thing due",
        ),
        Field("through", "Rolls due", options=(_STOP, _THROUGH)),
    ]
    app.open(
        Form(
            f"Pass time from {state.date()}",
            rows,
            submit,
            verb="pass",
            preview=partial(_preview_passage, app),
        )
    )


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


def _selected_reminder(app: Referee) -> Reminder:
    stop = _timeline(app).rows.selected
    if stop and isinstance(stop.what, Reminder):
        return stop.what
    raise Refusal("Select a reminder. A project's rolls are changed on the board.")


def add_reminder(app: Referee, seen: Reminder | None = None) -> None:
    state = app.view.state

    def operation(values: Values) -> SetReminder:
        return SetReminder(
            name=values["name"], when=values["when"], every=values["every"], replacing=seen
        )

    def preview(values: Values) -> Lines:
        if not (values["when"] + values["every"]).strip():
            return lines(["It stops the clock like a roll. Players never see it."], "faint")
        at = app.campaign.preview(operation(values)).at
        return lines([f"It will stop the clock on {state.date(at)}."], "faint")

    example = times.EXAMPLES[state.settings.calendar]
    rows = [
        Field(
            "name", "Reminder", seen.name if seen else "", "e.g. ship payment", leads_on=not seen
        ),
        Field("when", "When", state.date(seen.at) if seen else "", f"e.g. 2 weeks, or {example}"),
        Field(
            "every",
            "Then every",
            str(seen.every or "") if seen else "",
            "e.g. 1 month; blank: just once",
        ),
    ]
    title = "Edit a reminder" if seen else "Add a reminder"
    app.open(Form(title, rows, performing(app, operation), preview=preview))


def edit_reminder(app: Referee) -> None:
    add_reminder(app, _selected_reminder(app))


def remove_reminder(app: Referee) -> None:
    app.perform(RemoveReminder(reminder=_selected_reminder(app)))
