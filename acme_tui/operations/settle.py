"""The one step after each operation, and after each stop of the clock: what follows by itself."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import link_to
from acme_tui.campaign.schedule import ringing
from acme_tui.operations.need_steps import settle_needs
from acme_tui.operations.project_steps import start_followers


def settle(draft: Draft) -> list[str]:
    """Gives the names of the reminders that rang."""
    rang = _ring_reminders(draft)
    settle_needs(draft)
    start_followers(draft)
    return rang


def _ring_reminders(draft: Draft) -> list[str]:
    state = draft.state
    reminders = ringing(state)
    for reminder in reminders:
        if reminder.every:
            wait = reminder.every.seconds(state.house.month_days)
            draft.put(replace(reminder, at=reminder.at + wait))
        else:
            draft.remove(reminder)
        draft.log("reminder", f"Reminder: {reminder.name}", secret=True, links=(link_to(reminder),))
    return [reminder.name for reminder in reminders]
