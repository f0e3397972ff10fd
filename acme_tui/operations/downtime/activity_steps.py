"""Starting, rolling and ending an activity."""

from typing import Unpack

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, Facts, following
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.records import Activity, ActivityStage
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.calls import first_entry_of
from acme_tui.operations.gifts import give
from acme_tui.operations.stock_steps import log_move
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.tasks.task_steps import log_roll, throw_task
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.tasks import Result


def _about(activity: Activity) -> Facts:
    return Facts(activity=activity.id, secret=activity.secret, personas=activity.personas)


def start_activity(draft: Draft, terms: Activity, caused_by: int | None = None) -> Activity:
    state = draft.state
    period = terms.takes.seconds(state.house.month_days)
    personas = [state.personas[each] for each in terms.personas]
    for persona in personas:
        if persona.retired:
            name = state.short_names[persona.id]
            raise Refusal(f"{name} has retired. Name someone else.", field="who")
    activity = draft.put(
        replace(
            terms,
            period=period,
            stage="active",
            successes=0,
            tries=0,
            chances_told=(),
            next_at=state.now + period,
            started_at=state.now,
            ended_at=None,
            first_entry=draft.next_id,
            secret=terms.secret or any(persona.npc for persona in personas),
        )
    )
    who = f", for {', '.join(persona.name for persona in personas)}" if personas else ""
    text = f"{activity.name}: started. {activity.takes}{who}"
    entry = draft.log("activity", text, **_about(activity) | Facts(caused_by=caused_by))
    pay_for_period(draft, activity, caused_by=entry.id)
    return activity


def pay_for_period(draft: Draft, activity: Activity, caused_by: int) -> None:
    facts = Facts(activity=activity.id, secret=activity.secret, owner=activity.paid_by)
    for cost in activity.costs:
        log_move(draft, cost, activity.name, **facts | Facts(caused_by=caused_by))


def end_activity(
    draft: Draft, ending: Activity, stage: ActivityStage, **cause: Unpack[Facts]
) -> Activity:
    ended_at = cause.get("at", draft.state.now)
    activity = draft.put(replace(ending, stage=stage, next_at=None, ended_at=ended_at))
    facts = _about(activity) | cause
    if is_recovery(activity):
        facts["part_of"] = activity.first_entry
    entry = draft.log("activity_end", f"{activity.name}: {stage}", **facts)
    if stage == "succeeded":
        give(draft, activity, entry)
    return activity


def outcome_of(activity: Activity) -> ActivityStage:
    """The stage that an activity's tries have brought it to.

    It fails once it cannot get enough successes, unless that would tell a secret result.
    """
    if activity.successes >= activity.needed:
        return "succeeded"
    if not activity.most_tries:
        return "active"
    failures = activity.tries - activity.successes
    if activity.chances_told and not activity.secret and activity.tries < activity.most_tries:
        failures = activity.chances_told.count(0)
    return "failed" if activity.most_tries - failures < activity.needed else "active"


def with_try(activity: Activity, result: Result) -> Activity:
    told = (result.chance_as_told,) if result.told else ()
    return replace(
        activity,
        tries=activity.tries + 1,
        successes=activity.successes + result.success,
        chances_told=activity.chances_told + told,
    )


def plan_activity_roll(
    state: State, activity: Activity, check: str = "", dice: str = ""
) -> PlannedRoll:
    progress = ActivityProgress(state, activity)
    if progress.status == "active":
        until = state.date(activity.next_at)
        what = "is not due" if activity.task else "has no task to roll, and runs"
        raise Refusal(f"{activity.name} {what} until {until}. Pass time to that date first.")
    if progress.status != "due":
        raise Refusal(f"{activity.name} has {progress.status}, so no roll is due.")
    profile = replace(progress.profile, description=progress.profile.description or activity.name)
    roller = progress.best_placed[0] or task_input.SOMEONE
    return task_input.with_dice(state, roller, replace(profile, time=None), check, dice)


def roll_activity(
    draft: Draft, activity: Activity, planned: PlannedRoll, shared_with: str | None = None
) -> Entry:
    calls = [each for each in draft.state.calls.values() if each.activity == activity.id]
    for call in calls:
        draft.remove(call)
    roll = replace(throw_task(draft.rng, planned), try_number=activity.tries + 1)
    next_at = draft.state.now + activity.period
    activity = draft.put(replace(with_try(activity, roll.result), next_at=next_at))
    facts = _about(activity) | Facts(shared_with=shared_with, part_of=first_entry_of(calls))
    entry = log_roll(draft, roll, planned, "activity_roll", **facts)
    if outcome_of(activity) == "active":
        pay_for_period(draft, activity, caused_by=entry.id)
    else:
        end_activity(draft, activity, outcome_of(activity), **following(entry))
    return entry


def latest_passage(draft: Draft) -> int | None:
    return draft.latest(lambda entry: entry.kind == "time")


def end_finished(draft: Draft) -> None:
    """End in success each activity with no task whose period is over."""
    now = draft.state.now
    for activity in list(draft.state.activities.values()):
        if not activity.task and activity.next_at is not None and activity.next_at <= now:
            end_activity(draft, activity, "succeeded", caused_by=latest_passage(draft))
