"""Activities: courses, convalescence, long repairs."""

from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.future.occupations import occupations
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.saved.state import State, find, named
from acme_tui.campaign.today.activities import ActivityProgress, ActivityStatus
from acme_tui.campaign.today.thresholds import overdrafts
from acme_tui.operations import typed_lists
from acme_tui.operations.base import DicelessOperation, Operation, read_optional
from acme_tui.operations.downtime.activity_steps import (
    end_activity,
    plan_activity_roll,
    roll_activity,
    start_activity,
)
from acme_tui.operations.gifts import TypedGifts, read_gifts
from acme_tui.operations.lab_steps import new_lab_warnings
from acme_tui.operations.stock_steps import read_costs, read_owner
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_steps import TaskOdds, task_odds
from acme_tui.parsing import numbers, times
from acme_tui.parsing.text import one_line, required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import fold


class ActivityReport(Report, frozen=True, kw_only=True):
    name: str
    who: list[str]
    state: ActivityStatus
    next: str | None
    successes: int
    chance: float
    needed: int
    tries: int
    by_roll: list[float]
    task: str | None
    costs: str


class ActivityOutlook(Report, frozen=True, kw_only=True):
    progress: ActivityProgress


def report_activity(state: State, activity: Activity) -> ActivityReport:
    progress = ActivityProgress(state, activity)
    return ActivityReport(
        name=activity.name,
        who=[persona.name for persona in progress.personas],
        state=progress.status,
        next=None if activity.next_at is None else state.date(activity.next_at),
        successes=activity.successes,
        chance=progress.chance,
        needed=activity.needed,
        tries=activity.tries,
        by_roll=progress.by_roll,
        task=activity.task,
        costs=progress.costs,
    )


def _refuse_running(state: State, name: str) -> None:
    twin = named(state.activities.values(), name)
    if twin and twin.stage == "active":
        raise Refusal(f"{twin.name} is under way. Stop it, or pick another name.", field="name")


def _warnings(state: State, activity: Activity) -> list[str]:
    progress, doing = ActivityProgress(state, activity), occupations(state)
    warnings = wording.also_on(
        (state.short_names[persona.id], other.what.name)
        for persona in progress.personas
        for other in doing[persona.id]
        if other.what != activity
    )
    return [*warnings, *(progress.best_placed[1].warnings if activity.task else ())]


class AddActivity(Operation[ActivityReport, ActivityOutlook], frozen=True, kw_only=True):
    """Start an activity today. With a `task`, that is rolled each time it has taken that long."""

    name: str
    takes: str
    who: tuple[str, ...] = ()
    task: str = ""
    successes: int | str = ""
    tries: int | str = ""
    secret: bool = False
    gifts: TypedGifts = TypedGifts()
    costs: str = ""  # for each period
    paid_by: str = ""  # a persona; blank for the party

    def _count(self, field: str) -> int | None:
        typed = str(getattr(self, field))
        if typed.strip() and not self.task.strip():
            raise Refusal(f"Only an activity with a task has {field}. Give a task.", field="task")
        read = partial(numbers.whole, what=f"The number of {field}", low=1, high=limits.TRIES)
        return read_optional(field, typed, read)

    def _successes_and_tries(self) -> tuple[int, int | None]:
        needed, most_tries = self._count("successes") or 1, self._count("tries")
        if most_tries and most_tries < needed:
            raise Refusal(f"{needed} successes need at least {needed} tries.", field="tries")
        return needed, most_tries

    def _terms(self, draft: Draft) -> Activity:
        state = draft.state
        with blame_field("takes"):
            takes = times.duration(
                required(self.takes, "How long it takes"), state.house.month_days
            )
        with blame_field("who"):
            personas = typed_lists.read_each(draft, self.who)
        profile = None
        if self.task.strip():
            with blame_field("task"):
                profile = task_input.read_task(state, self.task, personas).profile
        needed, most_tries = self._successes_and_tries()
        period = takes.seconds(state.house.month_days)
        payer = read_owner(draft, self.paid_by, "paid_by")
        costs = read_costs(state, self.costs, payer)
        return Activity(
            0,
            name=one_line(self.name, "The name", limits.NAME),
            takes=takes,
            period=period,
            personas=tuple(persona.id for persona in personas),
            task=str(profile) if profile else None,
            needed=needed,
            most_tries=most_tries,
            next_at=state.now + period,
            gifts=read_gifts(state, self.gifts),
            secret=self.secret or bool(profile and "secret" in profile.qualifiers),
            recovery=False,
            costs=costs,
            paid_by=payer if costs else None,
        )

    def preview(self, draft: Draft) -> ActivityOutlook:
        terms = self._terms(draft)
        progress = ActivityProgress(draft.state, terms)
        new_labs = new_lab_warnings(self.gifts.labs_with_no_bonus)
        return ActivityOutlook(
            progress=progress, warnings=(*_warnings(draft.state, terms), *new_labs)
        )

    def run(self, draft: Draft) -> ActivityReport:
        _refuse_running(draft.state, required(self.name, "The name", limits.NAME, "name"))
        terms = self._terms(draft)
        if terms.task:
            reading = task_input.read_task(draft.state, self.task)
            for warning in reading.lost + reading.profile.idle:
                draft.warn(warning)
        for warning in new_lab_warnings(self.gifts.labs_with_no_bonus):
            draft.warn(warning)
        # It takes the record of a past one with that name, so that repeats do not fill the save.
        past = named(draft.state.activities.values(), terms.name)
        return _started(draft, replace(terms, id=past.id if past else draft.next_id))


def _started(draft: Draft, terms: Activity) -> ActivityReport:
    before = State(stocks=dict(draft.state.stocks))
    activity = start_activity(draft, terms)
    for said in overdrafts(before, draft.state).values():
        draft.warn(f"{said}.")
    for warning in _warnings(draft.state, activity):
        draft.warn(warning)
    return report_activity(draft.state, activity)


def named_activity(draft: Draft, which: str | Activity) -> Activity:
    """An activity by its name. Those that have ended do not make a name ambiguous."""
    if isinstance(which, Activity):
        return draft.current(which)
    every = list(draft.known.activities.values())
    running = [each for each in every if each.stage == "active" and fold(which) in fold(each.name)]
    return draft.current(named(every, which) or find(running or every, which, "activity"))


class RepeatActivity(DicelessOperation[ActivityReport], frozen=True, kw_only=True):
    """Start a past activity again, on the same terms."""

    activity: str | Activity

    def run(self, draft: Draft) -> ActivityReport:
        past = named_activity(draft, self.activity)
        _refuse_running(draft.state, past.name)
        return _started(draft, past)


class StopActivity(DicelessOperation[ActivityReport], frozen=True, kw_only=True):
    activity: str | Activity

    def run(self, draft: Draft) -> ActivityReport:
        activity = named_activity(draft, self.activity)
        if activity.stage != "active":
            raise Refusal(f"{activity.name} has already {activity.stage}.")
        return report_activity(draft.state, end_activity(draft, activity, "stopped"))


class RollActivity(Operation[ActivityReport, TaskOdds], frozen=True, kw_only=True):
    """Make the roll that is due, for the best placed of its personas."""

    activity: str | Activity
    check: str = ""
    dice: str = ""

    def preview(self, draft: Draft) -> TaskOdds:
        activity = named_activity(draft, self.activity)
        return task_odds(plan_activity_roll(draft.state, activity, self.check, self.dice), [])

    def run(self, draft: Draft) -> ActivityReport:
        activity = named_activity(draft, self.activity)
        roll_activity(draft, activity, self.preview(draft).planned)
        progress = ActivityProgress(draft.state, draft.current(activity))
        if progress.status == "active":
            draft.warn(f"{activity.name}: {progress.tally}.")
        return report_activity(draft.state, progress.activity)
