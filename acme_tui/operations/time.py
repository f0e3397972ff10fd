"""Passing time."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import (
    ReminderQueue,
    Stop,
    coming,
    due,
    halting,
    is_secret,
    next_stop,
    reminder_entries,
)
from acme_tui.campaign.today.thresholds import levels_reached, overdrafts
from acme_tui.operations.base import Operation
from acme_tui.operations.downtime.activity_steps import plan_activity_roll, roll_activity
from acme_tui.operations.projects.attempt_steps import RollInput, roll_project
from acme_tui.operations.settle import settle
from acme_tui.parsing import times
from acme_tui.parsing.task_times import dice_time
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.clock import DAY, YEAR_DAYS, show_span
from acme_tui.rules.dice import pips, throw
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.task_time import TaskTime


class TimeReport(Report, frozen=True, kw_only=True):
    date: str
    due: list[str]
    reminders: list[str]
    seconds_left: int


class TimeAhead(Report, frozen=True, kw_only=True):
    seconds: int | None  # None: until the next thing due
    label: str
    stop: Stop | None  # the first thing due on the way
    dice: TaskTime | None = None  # with these, the seconds are still to be rolled


class _Passage(Struct, frozen=True):
    heading_for: int
    label: str
    first: int | None  # its first entry, if it goes on from a stop


def time_taken(entries: Iterable[Entry]) -> int:
    """The seconds that the tasks among these entries took. A group takes its longest time."""
    return max((roll.result.takes or 0 for each in entries for roll in each.rolls), default=0)


def _when(state: State, text: str) -> int | TaskTime:
    calendar, month_days = state.settings.calendar, state.house.month_days
    return dice_time(text) or times.moment_ahead(text, state.now, calendar, month_days)


def _when_and_label(state: State, text: str) -> tuple[int | TaskTime, str]:
    """The longest start that is a time, if the rest is plainly words and not more of one."""
    words = one_line(text, "The time", limits.NAME).split()
    try:
        return _when(state, " ".join(words)), ""
    except Refusal:
        for count in range(len(words) - 1, 0, -1):
            label = " ".join(words[count:]).lstrip(":-, ")
            with suppress(Refusal):
                if re.match(r"(?!and (a|an|\d+)\b|x ?\d)[^\W\d]", label):
                    return _when(state, " ".join(words[:count]).rstrip(":,")), label
        raise


class PassTime(Operation[TimeReport, TimeAhead], frozen=True, kw_only=True):
    """Pass a duration, or go to a date; with neither, to the next thing due.

    The clock stops at each roll or reminder, unless `through` has them rolled on the way. If
    `careful`, it also stops when a stock goes below zero or a persona is ready for a Level.
    """

    time: str = ""
    through: bool = False
    careful: bool = False
    label: str = ""  # what it is for. It may also follow the time: `1w jump to Efate`

    def preview(self, draft: Draft) -> TimeAhead:
        state, stops = draft.state, coming(draft.state)
        stop = next((each for each in stops if each.halts), None)
        label = one_line(self.label, "The label", limits.NAME)
        if not self.time.strip():
            return TimeAhead(seconds=None, stop=stop or next(iter(stops), None), label=label)
        end, words = _when_and_label(state, self.time)
        label = label or words
        if isinstance(end, TaskTime):
            _check_length(state, end.seconds(end.dice * end.sides, state.house.month_days))
            return TimeAhead(seconds=None, stop=stop, label=label, dice=end)
        _check_length(state, end - state.now)
        if stop and stop.at > end:
            stop = None
        return TimeAhead(seconds=end - state.now, label=label, stop=stop)

    def run(self, draft: Draft) -> TimeReport:
        state, ahead = draft.state, self.preview(draft)
        if not self.through:
            _refuse_while_due(state)
        target, heading_for = _destination(draft, ahead)
        end = target
        if ahead.stop and ahead.stop.halts and not self.through:
            end = min(target, ahead.stop.at)
        _check_entries(reminder_entries(state, end, enough=limits.STOPS))
        reminders = self._go(draft, target, _passage(draft, ahead.label, target, heading_for))
        if target > state.now:
            draft.warn(f"{show_span(target - state.now)} left to pass.", public=True)
        return TimeReport(
            date=state.date(),
            due=[work.name for work in due(state)],
            reminders=reminders,
            seconds_left=target - state.now,
        )

    def _go(self, draft: Draft, target: int, passage: _Passage) -> list[str]:
        """Move the clock from stop to stop, and give the reminders that rang."""
        state, start, first_id, reminders = draft.state, draft.state.now, draft.next_id, []
        queue, watch = ReminderQueue(state), _Watch(draft, careful=self.careful)
        can_go_on = not self.through or _roll_all_due(draft)
        while not watch.stops() and can_go_on and state.now < target:
            _check_entries(draft.next_id - first_id)
            stop = next_stop(state, queue.soonest())
            passage = _move_clock(draft, min(target, stop.at) if stop else target, passage)
            ringing = queue.take_ringing()
            halts = [] if self.through else halting(state, ringing)
            reminders += settle(draft, ringing)
            _warn_if_masked(draft, halts)
            can_go_on = _roll_all_due(draft) if self.through else not (halts or due(state))
            draft.report_progress((state.now - start) / (target - start))
        return reminders


def _refuse_while_due(state: State) -> None:
    if waiting := due(state):
        names = ", ".join(work.name for work in waiting)
        ways = "rolled, paused or abandoned"
        if any(isinstance(work, Activity) for work in waiting):
            ways = "rolled or stopped"
        raise Refusal(f"{names} must be {ways} before more time passes.")


def _destination(draft: Draft, ahead: TimeAhead) -> tuple[int, int]:
    """Where the clock is to go now, and where the whole passage is heading. It throws any dice."""
    state, seconds = draft.state, ahead.seconds
    if ahead.dice:
        thrown = throw(draft.rng, ahead.dice.dice, ahead.dice.sides)
        seconds = ahead.dice.seconds(pips(thrown), state.house.month_days)
        draft.warn(f"{ahead.dice}: {wording.sourced(thrown)}.", public=True)
    if seconds is not None:
        return state.now + seconds, state.now + seconds
    if ahead.stop:
        return ahead.stop.at, state.clock.heading_for or 0
    raise Refusal("Nothing is coming due. Say how long should pass, such as 3 days.")


def _passage(draft: Draft, label: str, target: int, heading_for: int) -> _Passage:
    """A new passage, or the one that stopped on its way.

    Going on keeps its label. Without that, the rest would show where the stop was.
    """
    stopped = _latest_stretch(draft) if heading_for == draft.state.clock.heading_for else None
    if stopped and not label:
        label = stopped.label
    return _Passage(heading_for, label, _first_part(draft, stopped, label, target))


def _move_clock(draft: Draft, now: int, passage: _Passage) -> _Passage:
    """Log one stretch of a passage, and give the passage with its first entry known."""
    state, label = draft.state, passage.label
    passed = now - state.now
    rest = passage.heading_for if passage.heading_for > now else None
    draft.put(replace(state.clock, now=now, heading_for=rest))
    text = wording.time_text(passed, label, until=state.date())
    part = draft.log("time", text, passed=passed, label=label, part_of=passage.first)
    return replace(passage, first=passage.first or part.id)


def _warn_if_masked(draft: Draft, halts: list[Stop]) -> None:
    if not draft.actor.sees_secrets and any(is_secret(stop.what) for stop in halts):
        draft.warn("The clock stopped for something masked. Unmask to read it.", public=True)


class _Watch:
    """Looks at stock and Levels at each stop of the clock."""

    def __init__(self, draft: Draft, *, careful: bool) -> None:
        self._draft, self._careful = draft, careful
        self._last = self._look()
        self._warned_of: set[int] = set()

    def _look(self) -> State:
        state = self._draft.state
        return State(personas=dict(state.personas), stocks=dict(state.stocks))

    def stops(self) -> bool:
        state = self._draft.state
        before, self._last = self._last, self._look()
        overdrawn = overdrafts(before, state)
        for stock_id in sorted(overdrawn.keys() - self._warned_of):
            self._draft.warn(f"{overdrawn[stock_id]}, on {state.date()}.")
            self._warned_of.add(stock_id)
        return self._careful and bool(overdrawn or levels_reached(before, state))


def _latest_stretch(draft: Draft) -> Row | None:
    history = draft.history_back_to(draft.past.last_id)
    return next(history.scan(Filter(kind="time", hide_undone=True)), None)


def _first_part(draft: Draft, stopped: Row | None, label: str, target: int) -> int | None:
    """The first entry of the passage that this goes on with, if any.

    Under another label, in another session or past its end, the rest is a new passage.
    """
    clock = draft.state.clock
    if stopped is None or target > (clock.heading_for or 0):
        return None
    if (stopped.label, stopped.session) != (label, clock.session if clock.in_session else None):
        return None
    return stopped.part_of or stopped.id


def _check_length(state: State, seconds: int) -> None:
    if seconds <= 0:
        raise Refusal(f"Time only goes forward from {state.date()}. To go back, undo.")
    if seconds > limits.YEARS * YEAR_DAYS * DAY:
        raise Refusal(f"At most {limits.YEARS:,} years can pass at once. Check the date.")


def _check_entries(count: int) -> None:
    if count > limits.STOPS:
        raise Refusal(f"That would make over {limits.STOPS:,} entries at once. Pass less time.")


def _roll_all_due(draft: Draft) -> bool:
    """Roll all that is due, and say whether the clock may go on.

    An illegal team holds it, since only the referee can allow one.
    """
    held: set[int] = set()
    # A success may set another project going with its roll already due.
    while waiting := [each for each in due(draft.state) if each.id not in held]:
        for work in map(draft.current, waiting):
            if isinstance(work, Activity):
                roll_activity(draft, work, plan_activity_roll(draft.state, work))
            elif isinstance(work, Project) and not _roll_if_legal(draft, work):
                held.add(work.id)
        settle(draft, [])  # no time has passed since the reminders rang
    return not held


def _roll_if_legal(draft: Draft, project: Project) -> bool:
    progress = Progress(draft.state, project)
    faults = " ".join(progress.faults)
    if not faults:
        roll_project(draft, project, RollInput())
    elif not draft.entries:
        raise Refusal(
            f"{project.name} cannot be rolled: {faults} Edit its team, or roll it yourself."
        )
    else:
        public = not (project.secret or any(persona.npc for persona in progress.personas))
        draft.warn(f"{project.name} was not rolled: {faults}", public=public)
    return not faults
