"""Passing time."""

import re
from contextlib import suppress

from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.reports import Report
from acme_tui.campaign.schedule import Stop, coming, due, next_stop
from acme_tui.campaign.state import State
from acme_tui.operations.attempt_steps import RollInput, roll_project
from acme_tui.operations.base import Operation
from acme_tui.operations.settle import settle
from acme_tui.parsing import times
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.clock import DAY, YEAR_DAYS, show_span
from acme_tui.rules.refusal import Refusal


class TimeReport(Report, frozen=True, kw_only=True):
    date: str
    due: list[str]
    reminders: list[str]
    seconds_left: int


class TimeAhead(Report, frozen=True, kw_only=True):
    seconds: int | None  # None: until the next thing due
    label: str
    stop: Stop | None  # the first thing due on the way


def moment_ahead(state: State, text: str) -> int:
    """The moment of a date, or of a duration from now."""
    return times.moment_ahead(text, state.now, state.settings.calendar, state.house.month_days)


def _moment_and_label(state: State, text: str) -> tuple[int, str]:
    """The longest start that is a time, if the rest is plainly words and not more of one."""
    words = one_line(text, "The time", limits.NAME).split()
    try:
        return moment_ahead(state, text), ""
    except Refusal:
        for count in range(len(words) - 1, 0, -1):
            label = " ".join(words[count:]).lstrip(":-, ")
            with suppress(Refusal):
                if re.match(r"(?!and (a|an|\d+)\b)[^\W\d]", label):
                    return moment_ahead(state, " ".join(words[:count]).rstrip(":,")), label
        raise


class PassTime(Operation[TimeReport, TimeAhead], frozen=True, kw_only=True):
    """Pass a duration, or go to a date; with neither, to the next thing due.

    The clock stops at each roll or reminder, unless `through` has them rolled on the way.
    """

    time: str = ""
    through: bool = False
    label: str = ""  # what it is for. It may also follow the time: `1w jump to Efate`

    def preview(self, draft: Draft) -> TimeAhead:
        state, stops = draft.state, coming(draft.state)
        stop = next((each for each in stops if each.halts), None)
        label = one_line(self.label, "The label", limits.NAME)
        if not self.time.strip():
            return TimeAhead(seconds=None, stop=stop or next(iter(stops), None), label=label)
        end, words = _moment_and_label(state, self.time)
        seconds = end - state.now
        if seconds <= 0:
            raise Refusal(f"Time only goes forward from {state.date()}. To go back, undo.")
        if seconds > limits.YEARS * YEAR_DAYS * DAY:
            raise Refusal(f"At most {limits.YEARS:,} years can pass at once. Check the date.")
        return TimeAhead(
            seconds=seconds,
            label=label or words,
            stop=stop if stop and stop.at <= state.now + seconds else None,
        )

    def run(self, draft: Draft) -> TimeReport:
        state, ahead = draft.state, self.preview(draft)
        if (waiting := due(state)) and not self.through:
            names = ", ".join(project.name for project in waiting)
            raise Refusal(f"{names} must be rolled, paused or abandoned before more time passes.")
        if ahead.seconds:
            target = heading_for = state.now + ahead.seconds
        elif ahead.stop:
            target, heading_for = ahead.stop.at, state.clock.heading_for or 0
        else:
            raise Refusal("Nothing is coming due. Say how long should pass, such as 3 days.")
        reminders = self._go(draft, target, heading_for, ahead.label)
        if target > state.now:
            draft.warn(f"{show_span(target - state.now)} left to pass.", public=True)
        if reminders and not (self.through or draft.actor.sees_secrets):
            draft.warn("The clock stopped for something masked. Unmask to read it.", public=True)
        return TimeReport(
            date=state.date(),
            due=[project.name for project in due(state)],
            reminders=reminders,
            seconds_left=target - state.now,
        )

    def _go(self, draft: Draft, target: int, heading_for: int, label: str) -> list[str]:
        """Move the clock from stop to stop, and give the reminders that rang."""
        state, first_id, reminders = draft.state, draft.next_id, []
        can_go_on = not self.through or _roll_all_due(draft)
        while can_go_on and state.now < target:
            if draft.next_id - first_id > limits.STOPS:
                raise Refusal(
                    f"That would make over {limits.STOPS:,} entries at once. Pass less time."
                )
            stop = next_stop(state)
            now = min(target, stop.at) if stop else target
            passed = now - state.now
            draft.put(
                replace(
                    state.clock, now=now, heading_for=heading_for if heading_for > now else None
                )
            )
            text = wording.time_text(passed, label, until=state.date())
            draft.log("time", text, passed=passed, label=label)
            reminders += settle(draft)
            halted = bool(reminders or due(state))
            can_go_on = _roll_all_due(draft) if self.through else not halted
        return reminders


def _roll_all_due(draft: Draft) -> bool:
    """False if an illegal team holds the clock: only the referee can allow one."""
    all_rolled = True
    for seen in due(draft.state):
        project = draft.current(seen)
        progress = Progress(draft.state, project)
        if not progress.faults:
            roll_project(draft, project, RollInput())
            settle(draft)
            continue
        faults = " ".join(progress.faults)
        if not draft.entries:
            raise Refusal(
                f"{project.name} cannot be rolled: {faults} Edit its team, or roll it yourself."
            )
        public = not any(persona.npc for persona in progress.personas)
        draft.warn(f"{project.name} was not rolled: {faults}", public=public)
        all_rolled = False
    return all_rolled
