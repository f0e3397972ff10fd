"""Refusing a void or a correction, with a way out that has been tried and found to work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.causes import cause_of
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind, KindRow
from acme_tui.campaign.saved.records import Activity
from acme_tui.operations.base import Operation
from acme_tui.operations.correcting.by_kind import void_entry
from acme_tui.operations.correcting.steps import Blocked, voided_ids
from acme_tui.operations.downtime.activities import RepeatActivity, StopActivity
from acme_tui.operations.journal.marks import Hide, Reveal, Star
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.needs import AddNeed
from acme_tui.operations.projects.stages import AbandonProject, PauseProject, ResumeProject
from acme_tui.operations.roster.personas import RetirePersona
from acme_tui.rules.refusal import Refusal

Way = tuple[str, Operation[Any, Any]]  # the advice, and the operation that tries it

# Each of these can be done for as long as any record that the entry links to is there.
_EDITS: dict[Kind | None, str] = {
    "persona": "Edit the persona",
    "level": "Edit the persona's Level",
    "reminder": "Edit the reminder",
    "ring": "Edit the reminder",
    "setting": "Change the house rule",
    "library": "Edit the task",
    "page": "Edit the page",
    "page_sent": "Edit the page",
    "lab": "Edit the lab",
    "stock_secrecy": "Edit the stock",
    "stock_name": "Edit the stock",
    "session": "Start or end a session",
}


def voidable(draft: Draft, entry_id: int) -> Entry:
    entry = _standing(draft, entry_id)
    if entry.kind_row.void != "alone":
        raise _refusal(draft, entry, "voided")
    return entry


def correctable(draft: Draft, entry_id: int) -> Entry:
    entry = _standing(draft, entry_id)
    if not entry.kind_row.correct:
        raise _refusal(draft, entry, "corrected")
    return entry


@contextmanager
def saying_how_to_unblock(draft: Draft) -> Iterator[None]:
    try:
        yield
    except Blocked as blocked:
        way = "Void" if _voids(draft, blocked.by, blocked.by) else "Undo back to"
        raise Refusal(f"{blocked} {way} #{blocked.by} first.") from None


def _standing(draft: Draft, entry_id: int) -> Entry:
    entry = draft.standing_entry(entry_id)
    if void := draft.history_back_to(entry_id).void_of(entry):
        way = "Undo brings it back." if draft.is_in_last_action(void.id) else "Make it again."
        raise Refusal(f"That entry is void. {way}")
    return entry


def _tried(draft: Draft, action: Callable[[Draft], object]) -> Draft | None:
    """A draft of its own with that done, or None if it is refused."""
    trial = Draft(draft.past, Random(0), history=draft.history_back_to(draft.past.last_id))
    try:
        action(trial)
    except Refusal:
        return None
    return trial


def _row_of(draft: Draft, entry_id: int) -> KindRow:
    """What may be done to an entry: nothing, if it no longer stands."""
    try:
        return _standing(draft, entry_id).kind_row
    except Refusal:
        return KindRow()


def _voids(draft: Draft, entry_id: int, wanted: int) -> bool:
    """Whether the one entry can be voided, and takes the other with it."""
    if _row_of(draft, entry_id).void != "alone":
        return False
    trial = _tried(draft, lambda trial: void_entry(trial, trial.standing_entry(entry_id), ""))
    return trial is not None and wanted in voided_ids(trial)


def _refusal(draft: Draft, entry: Entry, verb: str) -> Refusal:
    history = draft.history_back_to(entry.id)
    if entry.kind_row.bookkeeping or not (cause_id := cause_of(history, entry)):
        return Refusal(f"That entry cannot be {verb}. {_way_out(draft, entry)}")
    cause = history.load_back_to(cause_id).entry_numbered(cause_id)
    said = f"That follows from #{cause.id}, {cause.text}. It cannot be {verb} alone."
    return Refusal(f"{said} {_way_out_of_effect(draft, entry, cause, verb)}")


def _way_out_of_effect(draft: Draft, entry: Entry, cause: Entry, verb: str) -> str:
    if verb == "corrected" and cause.subkind in ("need", "giving"):
        return f"Correct #{cause.id} instead."
    if verb == "corrected" and entry.subkind == "project_start":
        return f"Its DD was set when it was made. Correct #{entry.project} instead."
    if entry.kind_row.void != "alone" and _voids(draft, cause.id, entry.id):
        return f"Void #{cause.id} instead."
    return _way_out(draft, entry)


def _way_out(draft: Draft, entry: Entry) -> str:
    if _voids(draft, entry.id, entry.id):
        return f"Void #{entry.id} instead."
    ways = [words for words, way in _operations(draft, entry) if _tried(draft, way.run)][:1]
    if words := _edit(draft, entry):
        ways.append(words)
    target = _entry_to_correct(entry)
    if target and _row_of(draft, target).correct:
        ways.append(f"Correct #{target}")
    if draft.is_in_last_action(entry.id):
        ways.append("Undo")
    first, *others = ways or ["Annotate it"]
    return ", or ".join([first, *map(str.lower, others)]) + " instead."


def _entry_to_correct(entry: Entry) -> int | None:
    if entry.subkind == "project_start":
        return entry.project
    return entry.target if entry.subkind == "correction" else entry.id


def _edit(draft: Draft, entry: Entry) -> str | None:
    if entry.personas and entry.new_value(entry.personas[0], "retired") is not None:
        persona = draft.state.personas[entry.personas[0]]
        if entry.changes[0].old is not None:
            return "Bring the persona back" if persona.retired else "Retire the persona"
    there = all(link.id in draft.state.table(link.table) for link in entry.links)
    named = entry.links or entry.kind in ("persona", "level", "setting", "session")
    return _EDITS.get(entry.subkind) if there and named else None


def _operations(draft: Draft, entry: Entry) -> list[Way]:
    """The operations that would do the job instead, the likeliest first."""
    if entry.kind == "project":
        return _for_project(draft, entry)
    if entry.kind == "activity" and (activity := draft.state.activities.get(entry.activity or 0)):
        return _for_activity(activity, entry)
    if entry.kind == "persona" and entry.changes and entry.changes[0].old is None:
        persona = draft.state.personas[entry.personas[0]]
        return [("Retire the persona", RetirePersona(who=persona))]
    return _for_mark(entry)


def _for_mark(entry: Entry) -> list[Way]:
    target = entry.target or 0
    opposites: dict[Kind, Way] = {
        "reveal": (f"Hide #{target}", Hide(entry=target)),
        "hide": (f"Reveal #{target}", Reveal(entry=target)),
        "star": (f"Unstar #{target}", Star(entry=target, off=True)),
        "unstar": (f"Star #{target}", Star(entry=target)),
    }
    return [opposites[entry.kind]] if entry.kind in opposites else []


def _for_activity(activity: Activity, entry: Entry) -> list[Way]:
    if entry.subkind == "activity":
        return [("Stop the activity", StopActivity(activity=activity))]
    if activity.stage == "succeeded":
        return []
    return [("Start the activity again", RepeatActivity(activity=activity))]


def _for_project(draft: Draft, entry: Entry) -> list[Way]:
    project = draft.state.projects[entry.project or 0]
    stage = entry.new_value(project.id, "stage")
    if entry.subkind == "new_project":
        return [("Abandon the project", AbandonProject(project=project))]
    if entry.subkind == "need_met" and entry.need:
        return [("Add the need again", AddNeed(project=project, need=entry.need.text))]
    if stage == "started":
        return [("Pause the project", PauseProject(project=project))]
    if stage:
        return [("Resume the project", ResumeProject(project=project))]
    return [("Edit the project", EditProject(project=project, quartiles=not project.quartiles))]
