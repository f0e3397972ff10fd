"""The library of named tasks."""

from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import link_to
from acme_tui.campaign.saved.records import NamedTask
from acme_tui.campaign.saved.state import find, named
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.tasks import task_input
from acme_tui.parsing.text import paragraphs, read_tags
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import Refusal, quoted


class TaskReport(Report, frozen=True, kw_only=True):
    id: int
    name: str
    profile: str
    tags: tuple[str, ...]
    notes: str


class TaskListReport(Report, frozen=True, kw_only=True):
    tasks: list[NamedTask]


def _keep(draft: Draft, profile: Profile, seen: NamedTask | None = None, **more: Any) -> NamedTask:
    if not profile.description:
        raise Refusal(
            'A task needs a name to be kept. Write it as "To open the airlock: 8+; Mechanical".'
        )
    twin = named(draft.state.tasks.values(), profile.description)
    if seen and twin and twin.id != seen.id:
        raise Refusal(f"The library already has {twin.name}. Pick another name.")
    task = NamedTask(draft.next_id, name=profile.description, profile=str(profile), **more)
    if before := seen or twin:
        task = draft.edited(before, {"name": task.name, "profile": task.profile, **more})
    if task != before:
        draft.put(task)
        draft.log("library", f"Task kept: {task.profile}", links=(link_to(task),))
    return task


class KeepTask(DicelessOperation[TaskReport], frozen=True, kw_only=True):
    """Keep a task under its description, in place of `replacing` or of one with that name."""

    task: str
    tags: tuple[str, ...] | None = None
    notes: str | None = None
    replacing: NamedTask | None = None

    def run(self, draft: Draft) -> TaskReport:
        # As it stands, a kept task goes by its name, so that an odd spelling in it is not
        # questioned.
        task, unchanged = self.task, False
        if self.replacing and task == self.replacing.profile:
            task, unchanged = self.replacing.name, True
        reading = task_input.read_task(draft.known, task)
        more: dict[str, Any] = {}
        if self.tags is not None:
            more["tags"] = read_tags(self.tags)
        if self.notes is not None:
            more["notes"] = paragraphs(self.notes)
        kept = _keep(draft, reading.profile, self.replacing, **more)
        warnings = () if unchanged else reading.remarks + reading.profile.idle
        return TaskReport(**asdict(kept), warnings=warnings)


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
    """Keep every task in a text. Its headings become tags, and its `Referee:` lines notes."""

    text: str

    def run(self, draft: Draft) -> TaskListReport:
        from acme_tui.exchange.task_files import read_task_file

        found = read_task_file(self.text)
        kept: list[NamedTask] = []
        for line in found.tasks:
            try:
                reading = task_input.read_task(draft.state, line.text)
                profile = _named(reading.profile, kept)
                more: dict[str, Any] = {
                    "tags": read_tags(line.tags),
                    "notes": paragraphs("\n".join(line.notes)),
                }
            except Refusal as refusal:
                found.warnings.append(f"Line {line.number} was left out: {refusal}")
                continue
            given = {name: value for name, value in more.items() if value}
            kept.append(_keep(draft, profile, **given))
            found.warnings += [
                f"Line {line.number}: {remark}" for remark in reading.remarks + profile.idle
            ]
        if not kept:
            first = " ".join(found.warnings[:1])
            raise Refusal(
                f'No tasks were found. Write each like "To land: 8+; Pilot". {first}'.rstrip()
            )
        return TaskListReport(tasks=kept, warnings=tuple(found.warnings))


def _named(profile: Profile, kept: list[NamedTask]) -> Profile:
    """The profile with a name to keep it by.

    One with no title goes by its first asset, and namesakes in one file are numbered.
    """
    name = profile.description or "".join(f"{choice[0]} check" for choice in profile.assets[:1])
    if not name:
        raise Refusal(f"{quoted(str(profile))} has no description to name it by.")
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return replace(profile, description=next(each for each in names if not named(kept, each)))
