"""The library of named tasks."""

from msgspec.structs import asdict

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import link_to
from acme_tui.campaign.records import NamedTask
from acme_tui.campaign.reports import Report
from acme_tui.campaign.state import find, named
from acme_tui.operations import task_input
from acme_tui.operations.base import DicelessOperation
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import Refusal


class TaskReport(Report, frozen=True, kw_only=True):
    id: int
    name: str
    profile: str


class TaskListReport(Report, frozen=True, kw_only=True):
    tasks: list[NamedTask]


def _keep(draft: Draft, profile: Profile, seen: NamedTask | None = None) -> NamedTask:
    if not profile.description:
        raise Refusal(
            'A task needs a name to be kept. Write it as "To open the airlock: 8+; Mechanical".'
        )
    twin = named(draft.state.tasks.values(), profile.description)
    if seen and twin and twin.id != seen.id:
        raise Refusal(f"The library already has {twin.name}. Pick another name.")
    task = NamedTask(draft.next_id, name=profile.description, profile=str(profile))
    if before := seen or twin:
        task = draft.edited(before, {"name": task.name, "profile": task.profile})
    if task != before:
        draft.put(task)
        draft.log("library", f"Task kept: {task.profile}", links=(link_to(task),))
    return task


class KeepTask(DicelessOperation[TaskReport], frozen=True, kw_only=True):
    """Keep a task under its description, in place of `replacing` or of one with that name."""

    task: str
    replacing: NamedTask | None = None

    def run(self, draft: Draft) -> TaskReport:
        if self.replacing and self.task == self.replacing.profile:
            return TaskReport(**asdict(self.replacing))
        reading = task_input.read_task(draft.known, self.task)
        kept = _keep(draft, reading.profile, self.replacing)
        return TaskReport(**asdict(kept), warnings=reading.remarks)


class RemoveTask(DicelessOperation[TaskReport], frozen=True, kw_only=True):
    task: str | NamedTask

    def run(self, draft: Draft) -> TaskReport:
        task = self.task
        if isinstance(task, str):
            task = find(draft.state.tasks.values(), task, "task")
        draft.remove(task)
        draft.log("library", f"Task removed: {task.profile}", links=(link_to(task),))
        return TaskReport(**asdict(task))


class ImportTasks(DicelessOperation[TaskListReport], frozen=True, kw_only=True):
    """Keep every task in a text, one a line."""

    text: str

    def run(self, draft: Draft) -> TaskListReport:
        profiles, warnings = task_input.read_task_list(draft.state, self.text)
        for warning in warnings:
            draft.warn(warning)
        return TaskListReport(tasks=[_keep(draft, profile) for profile in profiles])
