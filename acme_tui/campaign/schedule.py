"""Everything that can fall due and stop the clock: project rolls, dated needs and reminders."""

from operator import attrgetter

from msgspec import Struct

from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Project, Reminder
from acme_tui.campaign.state import State


class Stop(Struct, frozen=True):
    at: int
    what: Project | Reminder
    label: str = ""
    halts: bool = True  # otherwise it is dealt with on the way

    @property
    def title(self) -> str:
        return f"{self.what.name} {self.label}".rstrip()


def running(state: State) -> list[Progress]:
    """The projects whose work is going on, by their next roll."""
    working = [
        Progress(state, project)
        for project in state.projects.values()
        if project.run and project.run.since is not None
    ]
    return sorted(working, key=attrgetter("next_roll", "project.id"))


def _stops(state: State, projects: list[Progress]) -> list[Stop]:
    rolls = [
        Stop(at, progress.project, progress.roll_label(ahead))
        for progress in projects
        for ahead, at in enumerate(progress.roll_times)
    ]
    reminders = [Stop(reminder.at, reminder) for reminder in state.reminders.values()]
    needs = [
        Stop(need.on, project, f"gets {need.text}", halts=False)
        for project in state.projects.values()
        for need in project.needs
        if need.on is not None and not need.met and project.ended_at is None
    ]
    return sorted(rolls + reminders + needs, key=attrgetter("at"))


def coming(state: State) -> list[Stop]:
    """Each reminder, and each roll left in a current run, soonest first."""
    return _stops(state, running(state))


def next_stop(state: State) -> Stop | None:
    return next(iter(_stops(state, running(state)[:1])), None)


def due(state: State) -> list[Project]:
    return [progress.project for progress in running(state) if progress.status == "due"]


def ringing(state: State) -> list[Reminder]:
    return [reminder for reminder in state.reminders.values() if reminder.at <= state.now]
