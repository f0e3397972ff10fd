"""Reminders, which stop the clock like a roll."""

from functools import partial

from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import link_to
from acme_tui.campaign.saved.records import Notice, Reminder
from acme_tui.campaign.saved.state import State, find
from acme_tui.campaign.today.schedule import next_ring, show_repeat
from acme_tui.operations.base import DicelessOperation, read_optional
from acme_tui.operations.stock_steps import read_moves
from acme_tui.parsing import times
from acme_tui.parsing.text import required
from acme_tui.rules import clock, limits
from acme_tui.rules.refusal import Refusal, blame_field

_MONTHS = {"monthly": 1, "yearly": 12, "annually": 12}
_PERIODS = {
    "daily": "1 day",
    "weekly": "1 week",
    "monthly": "1 month",
    "yearly": "1 year",
    "annually": "1 year",
}


class SetReminder(DicelessOperation[Reminder], frozen=True, kw_only=True):
    """For a date, or a duration from now; with only `every`, for one such period from now."""

    name: str
    when: str = ""
    every: str = ""
    public: bool = False
    quiet: bool = False
    stock: str = ""
    replacing: Reminder | None = None

    def _timed(self, state: State, reminder: Reminder) -> Reminder:
        word = self.every.strip().lower()
        read = partial(times.duration, month_days=state.house.month_days)
        every = read_optional("every", _PERIODS.get(word, self.every), read)
        reminder = replace(reminder, every=every, months=_MONTHS.get(word, 0))
        with blame_field("when"):
            reminder = self._at_first_ring(state, reminder)
            if reminder.at <= state.now:
                raise Refusal(
                    f"{state.date(reminder.at)} has already come. Give a date after {state.date()}."
                )
        return reminder

    def _at_first_ring(self, state: State, reminder: Reminder) -> Reminder:
        if self.when.strip():
            calendar, month_days = state.settings.calendar, state.house.month_days
            at = times.moment_ahead(self.when, state.now, calendar, month_days)
            return self._with_day_of_month(state, replace(reminder, at=at))
        if not self.every.strip():
            raise Refusal("Say when: a date, or how long from now.")
        reminder = self._with_day_of_month(state, reminder)
        return replace(reminder, at=next_ring(state, reminder))

    def _with_day_of_month(self, state: State, reminder: Reminder) -> Reminder:
        """An edit that leaves the date alone keeps its day, which a short month may have moved."""
        if not reminder.months or state.settings.calendar != "gregorian":
            return reminder
        seen = self.replacing
        if seen and seen.day and seen.at == reminder.at:
            return replace(reminder, day=seen.day)
        return replace(reminder, day=clock.day_of_month(reminder.at))

    def run(self, draft: Draft) -> Reminder:
        state, name = draft.state, required(self.name, "The reminder", limits.NAME, "name")
        with blame_field("stock"):
            stocks = read_moves(state, self.stock)
        reminder = Reminder(
            draft.next_id, name, state.now, public=self.public, quiet=self.quiet, stocks=stocks
        )
        reminder = self._timed(state, reminder)
        if self.replacing:
            reminder = draft.edited(self.replacing, asdict(reminder) | {"id": self.replacing.id})
        if reminder != state.reminders.get(reminder.id):
            draft.put(reminder)
            repeat = f", then {show_repeat(reminder)}" if reminder.every else ""
            text = f"Reminder set for {state.date(reminder.at)}{repeat}: {name}"
            draft.log("reminder", text, secret=not self.public, links=(link_to(reminder),))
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


class TickOff(DicelessOperation[Notice], frozen=True, kw_only=True):
    """Take a reminder that has rung out of view."""

    notice: str | Notice

    def run(self, draft: Draft) -> Notice:
        notice = self.notice
        if isinstance(notice, str):
            notice = find(draft.state.notices.values(), notice, "reminder that has rung")
        draft.remove(notice)
        draft.log("reminder", f"Ticked off: {notice.name}", secret=True)
        return notice
