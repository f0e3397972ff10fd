"""The one step after each operation, and after each stop of the clock: what follows by itself."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Facts, following, link_to
from acme_tui.campaign.saved.records import Notice, Reminder
from acme_tui.campaign.today.calls import first_entry_of, is_stale
from acme_tui.campaign.today.schedule import next_ring, ringing
from acme_tui.operations.downtime.activity_steps import end_finished, latest_passage
from acme_tui.operations.projects.need_steps import settle_needs
from acme_tui.operations.projects.project_steps import start_followers
from acme_tui.operations.stock_steps import log_move
from acme_tui.rules.words import counted


def settle(draft: Draft, reminders: list[Reminder] | None = None) -> list[str]:
    """Do what follows by itself, and give the names of the reminders that rang.

    A caller may know already which those are.
    """
    if reminders is None:
        reminders = ringing(draft.state)
    passage = latest_passage(draft) if reminders else None
    for reminder in reminders:
        _ring(draft, reminder, passage)
    end_finished(draft)
    settle_needs(draft)
    start_followers(draft)
    _drop_stale_calls(draft)
    return [reminder.name for reminder in reminders]


def _ring(draft: Draft, reminder: Reminder, passage: int | None) -> None:
    state = draft.state
    if reminder.every:
        draft.put(replace(reminder, at=next_ring(state, reminder)))
    else:
        draft.remove(reminder)
    if not reminder.quiet:
        times = state.notices[reminder.id].times + 1 if reminder.id in state.notices else 1
        draft.put(Notice(reminder.id, reminder.name, state.now, times))
    facts = Facts(secret=not reminder.public, links=(link_to(reminder),))
    cause = Facts(caused_by=passage, label=reminder.name)
    ring = draft.log("ring", f"Reminder: {reminder.name}", **facts | cause)
    for move in reminder.stocks:
        log_move(draft, move, reminder.name, **facts | following(ring))


def _drop_stale_calls(draft: Draft) -> None:
    stale = [call for call in draft.state.calls.values() if is_stale(draft.state, call)]
    for call in stale:
        draft.remove(call)
    if stale:
        draft.log("call", f"{counted(len(stale), 'call')} lapsed", part_of=first_entry_of(stale))
