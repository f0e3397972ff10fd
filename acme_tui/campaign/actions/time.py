"""Passing time, and the reminders that stop it."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.actions import attempts
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.progress import Progress, due
from acme_tui.campaign.records import Reminder
from acme_tui.campaign.summaries import next_stop
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.clock import DAY, YEAR_DAYS, Duration, show_span
from acme_tui.rules.refusal import Refusal


class Passage(Struct):
    left: int = 0  # seconds still to pass
    reminders: list[str] = []


def advance(draft: Draft, seconds: int | None, *, through: bool = False) -> Passage:
    """Pass that long, or with None until the next thing due.

    Only `through` goes past a roll or a reminder.
    """
    state = draft.state
    if (waiting := due(state)) and not through:
        names = ", ".join(project.name for project in waiting)
        raise Refusal(f"{names} must be rolled, paused or abandoned before more time passes.")
    target = _target(draft, seconds)
    heading_for = state.clock.heading_for if seconds is None else target
    passage = Passage()
    first_id = draft.next_id
    while not (through and _roll_all_due(draft)) and state.now < target:
        if draft.next_id - first_id > limits.STOPS:
            raise Refusal(f"That would make over {limits.STOPS:,} entries at once. Pass less time.")
        stop = next_stop(state)
        now = min(target, stop[0]) if stop else target
        passed = now - state.now
        draft.put(
            replace(
                state.clock, now=now, heading_for=heading_for if (heading_for or 0) > now else None
            )
        )
        draft.log("time", f"{wording.time_text(passed)}, to {state.date()}", passed=passed)
        passage.reminders += _ring_reminders(draft)
        if not through:
            break
    passage.left = target - state.now
    draft.warnings += [f"{project.name} is due." for project in due(state)]
    if passage.left:
        draft.warnings.append(f"{show_span(passage.left)} left to pass.")
    return passage


def _target(draft: Draft, seconds: int | None) -> int:
    if seconds is None:
        if stop := next_stop(draft.state):
            return stop[0]
        raise Refusal("Nothing is coming due. Say how long should pass, such as 3 days.")
    if seconds <= 0:
        raise Refusal(f"Time only goes forward from {draft.state.date()}. To go back, undo.")
    if seconds > limits.YEARS * YEAR_DAYS * DAY:
        raise Refusal(f"At most {limits.YEARS:,} years can pass at once. Check the date.")
    return draft.state.now + seconds


def _roll_all_due(draft: Draft) -> bool:
    """True if an illegal team holds the clock: only the referee can allow one."""
    held = False
    for project in due(draft.state):
        if faults := Progress(draft.state, project).faults:
            if not draft.entries:
                raise Refusal(
                    f"{project.name} cannot be rolled: {' '.join(faults)} Edit its team, or roll "
                    "it yourself."
                )
            draft.warnings.append(f"{project.name} was not rolled: {' '.join(faults)}")
            held = True
        else:
            attempts.roll(draft, project, attempts.Call())
    return held


def _ring_reminders(draft: Draft) -> list[str]:
    state = draft.state
    ringing = [reminder for reminder in state.reminders.values() if reminder.at <= state.now]
    for reminder in ringing:
        if reminder.every:
            draft.put(
                replace(reminder, at=reminder.at + reminder.every.seconds(state.house.month_days))
            )
        else:
            draft.remove(reminder)
        draft.log("reminder", f"Reminder: {reminder.name}", secret=True)
    return [reminder.name for reminder in ringing]


def set_reminder(
    draft: Draft, name: str, at: int, every: Duration | None = None, seen: Reminder | None = None
) -> Reminder:
    state, name = draft.state, required(name, "The reminder", limits.NAME, "name")
    if at <= state.now:
        raise Refusal(
            f"{state.date(at)} has already come. Give a date after {state.date()}.", field="when"
        )
    fields = {"name": name, "at": at, "every": every}
    reminder = draft.put(
        draft.edited(seen, fields) if seen else Reminder(draft.next_id, name, at, every)
    )
    repeat = f", then every {every}" if every else ""
    draft.log("reminder", f"Reminder set for {state.date(at)}{repeat}: {name}", secret=True)
    return reminder


def remove_reminder(draft: Draft, reminder: Reminder) -> None:
    draft.remove(reminder)
    draft.log("reminder", f"Reminder removed: {reminder.name}", secret=True)
