"""Passing time, and reminders."""

from acme_tui.campaign.actions import time
from acme_tui.campaign.progress import due
from acme_tui.campaign.records import Reminder
from acme_tui.campaign.summaries import next_stop
from acme_tui.parsing import times
from acme_tui.rules.clock import Duration, measured, show_span
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.attempts import roll_next_due
from acme_tui.ui.handlers.common import screen
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.screens.timeline import TimelineScreen

_ON_THE_WAY = ("stop at each", "roll them for me")
_MOST_ZOOM = 24


def _advance(app: RefereeApp, seconds: int | None, *, through: bool = False) -> Then:
    done = app.commit(
        lambda draft: time.advance(draft, seconds, through=through), unless_stale=True
    )
    events = [entry for entry in app.table.sayable(done.entries) if entry.kind != "time"]
    if through and events:
        told = [
            line((f"{app.table.state.day(each.at)}  ", "faint"), news_line(each.text, each.outcome))
            for each in events
        ]
        return lambda: app.open(
            Reader(
                f"On the way to {app.table.state.date()}",
                lambda: told + lines(done.warnings, "warn"),
            )
        )
    if not done.value.reminders:
        return lambda: roll_next_due(app)
    # A reminder is news to be read; the roll can wait for the next key.
    if app.table.masked:
        app.add_news(
            f"The clock stopped for something masked: {app.keymap.key('display.mask')} unmasks "
            "the log."
        )
    if due(app.table.state):
        app.add_news(f"{app.keymap.key('time.pass_to_next')} opens the roll.")
    return None


def pass_to_next(app: RefereeApp) -> None:
    if due(app.table.state):
        roll_next_due(app)
    elif then := _advance(app, None):
        then()


def pass_time(app: RefereeApp, typed: str = "") -> None:
    def seconds(values: Values) -> int | None:
        return (
            times.seconds_ahead(values["time"], app.table.state) if values["time"].strip() else None
        )

    def preview(values: Values) -> Lines:
        state, wanted = app.table.shown, seconds(values)
        stop = next_stop(state)
        if wanted is not None and wanted <= 0:
            raise Refusal(f"Time only goes forward from {state.date()}.")
        found = (
            [line(f"To {state.date(state.now + wanted)}: {show_span(wanted)}.")] if wanted else []
        )
        if stop and (wanted is None or stop[0] <= state.now + wanted):
            when = (
                f"in {show_span(stop[0] - state.now)}, on {state.date(stop[0])}"
                if stop[0] > state.now
                else "due now"
            )
            stops = wanted and values["through"] == _ON_THE_WAY[0]
            found.append(
                line((f"{'Stops first for' if stops else 'Next is'} {stop[1]}, {when}.", "warn"))
            )
        return found or lines(["Nothing is coming due. Type how long should pass."], "faint")

    def submit(values: Values) -> Then:
        through = values["through"] == _ON_THE_WAY[1]
        if due(app.table.state) and not through:
            return lambda: roll_next_due(app)
        return _advance(app, seconds(values), through=through)

    state = app.table.shown
    left = (state.clock.heading_for or 0) - state.now
    hint = (
        f"e.g. 3 months, 2w3d or {times.EXAMPLES[state.settings.calendar]}; blank: to the next "
        "thing due"
    )
    rows = [
        Field("time", "Pass", typed or (str(measured(left)) if left > 0 else ""), hint),
        Field("through", "Rolls due", options=_ON_THE_WAY),
    ]
    app.open(Form(f"Pass time from {state.date()}", rows, submit, verb="pass", preview=preview))


def _timeline(app: RefereeApp) -> TimelineScreen:
    timeline = screen(app)
    assert isinstance(timeline, TimelineScreen)
    return timeline


def pass_to_selected(app: RefereeApp) -> None:
    item = _timeline(app).rows.selected
    pass_time(app, app.table.state.date(item.at) if item and item.at > app.table.state.now else "")


def _zoom(app: RefereeApp, step: int) -> None:
    timeline = _timeline(app)
    timeline.zoom = min(max(timeline.zoom + step, 0), _MOST_ZOOM)
    timeline.redraw()


def zoom_in(app: RefereeApp) -> None:
    _zoom(app, 1)


def zoom_out(app: RefereeApp) -> None:
    _zoom(app, -1)


def _selected_reminder(app: RefereeApp) -> Reminder:
    item = _timeline(app).rows.selected
    if item and isinstance(item.what, Reminder):
        return item.what
    raise Refusal("Select a reminder. A project's rolls are changed on the board.")


def add_reminder(app: RefereeApp, seen: Reminder | None = None) -> None:
    def read(values: Values) -> tuple[int, Duration | None]:
        state = app.table.state
        with blame_field("every"):
            every = (
                times.duration(values["every"], state.house.month_days)
                if values["every"].strip()
                else None
            )
        with blame_field("when"):
            if not (values["when"] + values["every"]).strip():
                raise Refusal("Say when: a date, or how long from now.")
            return state.now + times.seconds_ahead(
                values["when"].strip() or values["every"], state
            ), every

    def preview(values: Values) -> Lines:
        if not (values["when"] + values["every"]).strip():
            return lines(["It stops the clock like a roll. Players never see it."], "faint")
        return lines(
            [f"It will stop the clock on {app.table.state.date(max(read(values)[0], 0))}."], "faint"
        )

    def submit(values: Values) -> None:
        at, every = read(values)
        screen(app).select(
            app.commit(
                lambda draft: time.set_reminder(draft, values["name"], at, every, seen)
            ).value.id
        )

    state = app.table.state
    rows = [
        Field(
            "name", "Reminder", seen.name if seen else "", "e.g. ship payment", leads_on=not seen
        ),
        Field(
            "when",
            "When",
            state.date(seen.at) if seen else "",
            f"e.g. 2 weeks, or {times.EXAMPLES[state.settings.calendar]}",
        ),
        Field(
            "every",
            "Then every",
            str(seen.every or "") if seen else "",
            "e.g. 1 month; blank: just once",
        ),
    ]
    app.open(Form("Edit a reminder" if seen else "Add a reminder", rows, submit, preview=preview))


def edit_reminder(app: RefereeApp) -> None:
    add_reminder(app, _selected_reminder(app))


def remove_reminder(app: RefereeApp) -> None:
    seen = _selected_reminder(app)
    app.commit(lambda draft: time.remove_reminder(draft, seen))
