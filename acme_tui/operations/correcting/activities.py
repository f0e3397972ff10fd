"""Voiding or correcting an activity's roll, and counting its successes again."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, following
from acme_tui.campaign.saved.records import Activity
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.rewinding import rows_since
from acme_tui.operations.correcting.steps import log_correction, log_void
from acme_tui.operations.correcting.tasks import corrected_task
from acme_tui.operations.downtime.activity_steps import end_activity, outcome_of
from acme_tui.rules.refusal import Refusal


def _rolls_of(draft: Draft, entry: Entry) -> tuple[Activity, list[Entry]]:
    """Since the activity last started, oldest first."""
    activity = draft.state.activities[entry.activity or 0]
    if entry.id < activity.first_entry:
        raise Refusal(f"{activity.name} has been started again since. Edit the sheets instead.")
    history = draft.history_back_to(activity.first_entry)
    rows = [row for row in rows_since(draft, activity.first_entry) if row.activity == activity.id]
    return activity, [
        history.entry(row) for row in rows[::-1] if row.kind == "task" and not row.void
    ]


def _counted(activity: Activity, rolls: list[Entry]) -> Activity:
    successes = sum(entry.rolls[0].result.success for entry in rolls)
    return replace(activity, successes=successes, tries=len(rolls))


def _void_its_end(draft: Draft, activity: Activity) -> None:
    history = draft.history_back_to(activity.first_entry)
    for row in rows_since(draft, activity.first_entry + 1):
        if row.activity == activity.id and row.kind in ("activity", "gift") and not row.void:
            log_void(draft, history.entry(row))


def void_roll(draft: Draft, entry: Entry, reason: str) -> Entry:
    activity, rolls = _rolls_of(draft, entry)
    if rolls[-1].id != entry.id:
        raise Refusal("Only an activity's latest roll can be voided. Correct its dice instead.")
    activity = _counted(activity, rolls[:-1])
    if activity.stage == "stopped":
        draft.put(activity)
        return log_void(draft, entry, reason)
    draft.put(replace(activity, stage="active", ended_at=None, next_at=draft.state.now))
    voided = log_void(draft, entry, reason)
    _void_its_end(draft, activity)
    return voided


def correct_roll(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    before, rolls = _rolls_of(draft, entry)
    corrected = corrected_task(draft, entry, amendment)
    rolls = [corrected if each.id == entry.id else each for each in rolls]
    counts = range(1, len(rolls) + 1)
    ends = [count for count in counts if outcome_of(_counted(before, rolls[:count])) != "active"]
    kept = rolls[: ends[0]] if ends else rolls
    activity = _counted(before, kept)
    outcome = outcome_of(activity)
    same_end = outcome == before.stage or (outcome, before.stage) == ("active", "stopped")
    if same_end and ends:
        activity = replace(activity, ended_at=kept[-1].at)
    elif not (same_end or ends):
        next_at = draft.state.now + activity.period
        activity = replace(activity, stage="active", ended_at=None, next_at=next_at)
    draft.put(activity)
    log_correction(draft, entry, corrected)
    for later in rolls[len(kept) :]:
        log_void(draft, later, "the activity had already ended")
    if not same_end:
        _void_its_end(draft, before)
    if ends and not same_end:
        end_activity(draft, activity, outcome, **following(kept[-1]))
