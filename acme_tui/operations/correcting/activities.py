"""Voiding or correcting an activity's roll, and counting its successes again."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, following
from acme_tui.campaign.saved.records import Activity
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import effects, move_to, void_with_effects
from acme_tui.operations.correcting.steps import (
    Blocked,
    log_correction,
    log_void,
    name_idle_time,
    stays,
)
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
    """Give back what was paid for the period after the roll."""
    for payment in effects(draft, roll):
        if payment.moved:
            log_void(draft, payment)


def _is_of_an_earlier_time(draft: Draft, roll: Entry) -> bool:
    """Whether its activity has been started again since, and so counts it no longer."""
    return roll.id < draft.state.activities[roll.activity or 0].first_entry


def _name_earlier_time(draft: Draft, roll: Entry) -> None:
    name = draft.state.activities[roll.activity or 0].name
    why = "it has been started again since"
    stays(draft, why, f"how {name} ended that time, and whatever it cost or gave")


def void_roll(draft: Draft, entry: Entry, reason: str) -> None:
    if _is_of_an_earlier_time(draft, entry):
        log_void(draft, entry, reason)
        _name_earlier_time(draft, entry)
        return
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
    _void_end(draft, end)
    name_idle_time(draft, activity.name, entry.at)


def correct_roll(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    corrected = corrected_task(draft, entry, amendment)
    if not _is_of_an_earlier_time(draft, entry):
        _count_again(draft, entry, corrected)
        return
    log_correction(draft, entry, corrected)
    if corrected.rolls[0].result.success != entry.rolls[0].result.success:
        _name_earlier_time(draft, entry)


def _count_again(draft: Draft, entry: Entry, corrected: Entry) -> None:
    before, rolls, end = _story(draft, entry)
    kept = _until_it_ends(before, [corrected if roll.id == entry.id else roll for roll in rolls])
    activity, last = _counted(before, kept), kept[-1]
    goes_on = outcome_of(activity) == "active"
    if not goes_on:
        activity = replace(activity, ended_at=last.at)
    elif _has_ended(before):
        next_at = draft.state.now + activity.period
        activity = replace(activity, stage="active", ended_at=None, next_at=next_at)
        name_idle_time(draft, activity.name, last.at)
    draft.put(activity)
    log_correction(draft, entry, corrected)
    for later in rolls[len(kept) :]:
        log_void(draft, later, "the activity had already ended")
        _refund(draft, later)
    if not goes_on:
        _end_with(draft, activity, last, end, sooner=len(kept) < len(rolls))
    elif _has_ended(before):
        pay_for_period(draft, activity, caused_by=last.id)
        _void_end(draft, end)


def _has_ended(activity: Activity) -> bool:
    """Whether its rolls ended it. One that was stopped stays stopped."""
    return activity.stage not in ("active", "stopped")


def _end_with(
    draft: Draft, activity: Activity, last: Entry, end: Entry | None, *, sooner: bool
) -> None:
    """Have that roll end the activity, in place of any `end` that it had."""
    outcome = outcome_of(activity)
    _refund(draft, last)
    if outcome != activity.stage:
        _void_end(draft, end)
        end_activity(draft, activity, outcome, **following(last))
    elif end and sooner:
        move_to(draft, end, last)


def _void_end(draft: Draft, end: Entry | None) -> None:
    if end:
        void_with_effects(draft, end)
