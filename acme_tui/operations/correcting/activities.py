"""Voiding or correcting an activity's roll, and counting its successes again."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, following
from acme_tui.campaign.saved.records import Activity
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import effects, move_to, void_with_effects
from acme_tui.operations.correcting.steps import Blocked, log_correction, log_void, name_idle_time
from acme_tui.operations.correcting.tasks import corrected_task
from acme_tui.operations.downtime.activity_steps import (
    end_activity,
    outcome_of,
    pay_for_period,
    with_try,
)


def _story(draft: Draft, entry: Entry) -> tuple[Activity, list[Entry], Entry | None]:
    """A roll's activity, with its rolls since it last started and the entry that ended it."""
    activity = draft.state.activities[entry.activity or 0]
    history = draft.history_back_to(activity.first_entry)
    rows = history.standing_since(activity.first_entry)
    story = [history.entry(row) for row in rows if row.activity == activity.id]
    rolls = [each for each in story if each.subkind == "activity_roll"]
    return activity, rolls, next((each for each in story if each.subkind == "activity_end"), None)


def _counted(activity: Activity, rolls: list[Entry]) -> Activity:
    activity = replace(activity, successes=0, tries=0, chances_told=())
    for entry in rolls:
        activity = with_try(activity, entry.rolls[0].result)
    return activity


def _until_it_ends(activity: Activity, rolls: list[Entry]) -> list[Entry]:
    for count in range(1, len(rolls)):
        if outcome_of(_counted(activity, rolls[:count])) != "active":
            return rolls[:count]
    return rolls


def _refund(draft: Draft, roll: Entry) -> None:
    """What was paid for the period after it."""
    for payment in effects(draft, roll):
        if payment.moved:
            log_void(draft, payment)


def void_roll(draft: Draft, entry: Entry, reason: str) -> None:
    activity, rolls, end = _story(draft, entry)
    if rolls[-1].id != entry.id:
        raise Blocked("Only an activity's latest roll can be voided.", rolls[-1].id)
    activity = _counted(activity, rolls[:-1])
    if activity.stage == "stopped":
        draft.put(activity)
        log_void(draft, entry, reason)
        _refund(draft, entry)
        return
    draft.put(replace(activity, stage="active", ended_at=None, next_at=draft.state.now))
    log_void(draft, entry, reason)
    _refund(draft, entry)
    if end:
        void_with_effects(draft, end)
    name_idle_time(draft, activity.name, entry.at)


def correct_roll(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    before, rolls, end = _story(draft, entry)
    corrected = corrected_task(draft, entry, amendment)
    kept = _until_it_ends(before, [corrected if each.id == entry.id else each for each in rolls])
    activity, last = _counted(before, kept), kept[-1]
    outcome = outcome_of(activity)
    same_end = outcome == before.stage or (outcome, before.stage) == ("active", "stopped")
    if outcome != "active":
        activity = replace(activity, ended_at=last.at)
    elif not same_end:
        next_at = draft.state.now + activity.period
        activity = replace(activity, stage="active", ended_at=None, next_at=next_at)
        name_idle_time(draft, activity.name, last.at)
    draft.put(activity)
    log_correction(draft, entry, corrected)
    for later in rolls[len(kept) :]:
        log_void(draft, later, "the activity had already ended")
        _refund(draft, later)
    if outcome != "active":
        _refund(draft, last)
    elif not same_end:
        pay_for_period(draft, activity, caused_by=last.id)
    if end and not same_end:
        void_with_effects(draft, end)
    elif end and len(kept) < len(rolls):
        move_to(draft, end, last)
    if outcome != "active" and not same_end:
        end_activity(draft, activity, outcome, **following(last))
