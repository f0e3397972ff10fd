"""Everything that can fall due and stop the clock: rolls, activities, dated needs and reminders."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.saved.records import Activity, Project, Reminder
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import is_due
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.clock import months_later


class Stop(Struct, frozen=True):
    at: int
    what: Project | Activity | Reminder
    label: str = ""
    halts: bool = True  # otherwise it is dealt with on the way

    @property
    def title(self) -> str:
        if isinstance(self.what, Project):
            return f"a roll for {self.what.name}"
        return f"{self.what.name} {self.label}".rstrip()


def running(state: State) -> list[Progress]:
    """The projects whose work is going on, by their next roll."""
    working = [
        Progress(state, project)
        for project in state.projects.values()
        if project.run and project.run.since is not None
    ]
    return sorted(working, key=attrgetter("next_roll", "project.id"))


def _stops(state: State, projects: list[Progress], reminders: Iterable[Reminder]) -> list[Stop]:
    rolls = [
        Stop(at, progress.project, progress.roll_label(ahead))
        for progress in projects
        for ahead, at in enumerate(progress.roll_times)
    ]
    rings = [Stop(reminder.at, reminder, halts=not reminder.quiet) for reminder in reminders]
    activities = [
        Stop(activity.next_at, activity, f"try {activity.tries + 1}" if activity.task else "ends")
        for activity in state.activities.values()
        if activity.next_at is not None
    ]
    return sorted(rolls + activities + rings + _dated_needs(state), key=attrgetter("at"))


def _dated_needs(state: State) -> list[Stop]:
    return [
        Stop(need.on, project, f"gets {need.text}", halts=False)
        for project in state.projects.values()
        for need in project.needs
        if need.on is not None and not need.met and project.ended_at is None
    ]


def coming(state: State) -> list[Stop]:
    """Each reminder, and each roll left in a current run, soonest first."""
    return _stops(state, running(state), state.reminders.values())


def next_of_each(state: State) -> list[Stop]:
    """As `coming`, with only the next stop of each project, activity and reminder."""
    soonest: dict[int, Stop] = {}
    for stop in coming(state):
        soonest.setdefault(stop.what.id, stop)
    return list(soonest.values())


def next_stop(state: State, reminders: Iterable[Reminder] | None = None) -> Stop | None:
    """With `reminders`, no others are looked at."""
    if reminders is None:
        reminders = state.reminders.values()
    return next(iter(_stops(state, running(state)[:1], reminders)), None)


def due(state: State) -> list[Project | Activity]:
    """What has to be rolled before more time passes."""
    projects = [progress.project for progress in running(state) if progress.status == "due"]
    return [*projects, *(each for each in state.activities.values() if is_due(state, each))]


def halting(state: State, reminders: Iterable[Reminder]) -> list[Stop]:
    """What stops the clock at this very moment, given the reminders that ring."""
    stops = _stops(state, running(state), reminders)
    return [stop for stop in stops if stop.halts and stop.at <= state.now]


def ringing(state: State) -> list[Reminder]:
    return [reminder for reminder in state.reminders.values() if reminder.at <= state.now]


class ReminderQueue:
    """The reminders by their next ring, so that a stop of the clock need not look at them all."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._heap = [(reminder.at, reminder.id) for reminder in state.reminders.values()]
        heapify(self._heap)

    def soonest(self) -> list[Reminder]:
        return [self._state.reminders[reminder_id] for _, reminder_id in self._heap[:1]]

    def take_ringing(self) -> list[Reminder]:
        """They must be rung before the queue is used again."""
        state, taken = self._state, []
        while self._heap and self._heap[0][0] <= state.now:
            taken.append(state.reminders[heappop(self._heap)[1]])
        for reminder in taken:
            if reminder.every:
                heappush(self._heap, (next_ring(state, reminder), reminder.id))
        return taken


def reminder_entries(state: State, until: int, *, enough: int) -> int:
    """How many entries the reminders would make on the way. Counting ends once past `enough`."""
    entries, moments = 0, set[int]()
    for reminder in state.reminders.values():
        while reminder.at <= until and entries + len(moments) <= enough:
            entries += 1 + len(reminder.stocks)
            moments.add(reminder.at)  # time passes to each, in one entry
            if not reminder.every:
                break
            reminder = replace(reminder, at=next_ring(state, reminder))
    return entries + len(moments)


def next_ring(state: State, reminder: Reminder) -> int:
    assert reminder.every
    if reminder.day:
        return months_later(reminder.at, reminder.months, reminder.day)
    return reminder.at + reminder.every.seconds(state.house.month_days)


def show_period(reminder: Reminder) -> str:
    return {1: "monthly", 12: "yearly"}.get(reminder.months, str(reminder.every or ""))


def show_repeat(reminder: Reminder) -> str:
    period = show_period(reminder)
    return period if reminder.months else f"every {period.removeprefix('1 ')}"


def is_secret(what: Project | Activity | Reminder) -> bool:
    return not what.public if isinstance(what, Reminder) else what.secret
