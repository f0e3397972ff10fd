"""Reminders, which stop the clock like a roll."""

from functools import partial

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import link_to
from acme_tui.campaign.records import Reminder
from acme_tui.campaign.state import find
from acme_tui.operations.base import DicelessOperation, read_optional
from acme_tui.operations.time import moment_ahead
from acme_tui.parsing import times
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field


class SetReminder(DicelessOperation[Reminder], frozen=True, kw_only=True):
    """For a date, or a duration from now; with only `every`, for one such period from now."""

    name: str
    when: str = ""
    every: str = ""
    replacing: Reminder | None = None

    def run(self, draft: Draft) -> Reminder:
        state, name = draft.state, required(self.name, "The reminder", limits.NAME, "name")
        every = read_optional(
            "every", self.every, partial(times.duration, month_days=state.house.month_days)
        )
        with blame_field("when"):
            if not (self.when + self.every).strip():
                raise Refusal("Say when: a date, or how long from now.")
            at = moment_ahead(state, self.when.strip() or self.every)
            if at <= state.now:
                raise Refusal(
                    f"{state.date(at)} has already come. Give a date after {state.date()}."
                )
        reminder = Reminder(draft.next_id, name=name, at=at, every=every)
        if self.replacing:
            reminder = draft.edited(self.replacing, {"name": name, "at": at, "every": every})
        if reminder != state.reminders.get(reminder.id):
            draft.put(reminder)
            repeat = f", then every {every}" if every else ""
            text = f"Reminder set for {state.date(at)}{repeat}: {name}"
            draft.log("reminder", text, secret=True, links=(link_to(reminder),))
        return reminder


class RemoveReminder(DicelessOperation[Reminder], frozen=True, kw_only=True):
    reminder: str | Reminder

    def run(self, draft: Draft) -> Reminder:
        reminder = self.reminder
        if isinstance(reminder, str):
            reminder = find(draft.state.reminders.values(), reminder, "reminder")
        draft.remove(reminder)
        text = f"Reminder removed: {reminder.name}"
        draft.log("reminder", text, secret=True, links=(link_to(reminder),))
        return reminder
