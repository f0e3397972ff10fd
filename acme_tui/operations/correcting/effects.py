"""Voiding an entry together with what it caused, unless something has been built on that."""

from collections.abc import Callable

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.causes import effects_of
from acme_tui.campaign.past.project_stories import story_of, working_time
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.records import Lab, Project
from acme_tui.campaign.today.gifts import without_gift
from acme_tui.campaign.today.progress import holding_back
from acme_tui.operations.correcting.rewinding import as_before
from acme_tui.operations.correcting.steps import log_correction, log_void
from acme_tui.operations.message_steps import take_back_message
from acme_tui.operations.projects.project_steps import put_project, with_work_added


def effects(draft: Draft, cause: Entry) -> list[Entry]:
    return effects_of(draft.past.state, draft.history_back_to(cause.id), cause)


def void_with_effects(
    draft: Draft, entry: Entry, reason: str = "", *, at: int | None = None
) -> None:
    """Void an entry and all that followed from it. With `at`, they all take that date."""
    take_back = _TAKING_BACK.get(entry.subkind)
    if take_back is None or take_back(draft, entry):
        log_void(draft, entry, reason, at=at)
        void_effects(draft, entry, at=at)


def void_effects(draft: Draft, cause: Entry, *, at: int | None = None) -> None:
    for effect in effects(draft, cause):
        void_with_effects(draft, effect, at=at)


def move_to(draft: Draft, effect: Entry, cause: Entry) -> None:
    """Have an entry follow from another cause. A gift or an ending takes that one's date."""
    moved = replace(effect, caused_by=cause.id)
    if effect.subkind in ("gift", "activity_end"):
        moved = replace(moved, at=cause.at, session=cause.session)
    log_correction(draft, effect, moved)
    for each in effects(draft, effect):
        move_to(draft, each, moved)


def _revert(draft: Draft, change: Change) -> None:
    if record := as_before(draft.state, change):
        draft.put(record)
    elif change.old is None:
        draft.remove(draft.state.table(change.table)[change.id])


def _gift(draft: Draft, gift: Entry) -> bool:
    state = draft.state
    for change in gift.changes:
        if change.table == "personas":
            draft.put(without_gift(state.personas[change.id], change))
        elif change.table == "labs" and (lab := state.labs.get(change.id)):
            _take_back_lab(draft, lab, change)
    return True


def _take_back_lab(draft: Draft, lab: Lab, change: Change) -> None:
    added = change.gain_in("bonus")
    if change.old is None and lab.bonus <= added:
        draft.remove(lab)
    else:
        draft.put(replace(lab, bonus=max(lab.bonus - added, 0)))


def _project_start(draft: Draft, start: Entry) -> bool:
    project = draft.state.projects[start.project or 0]
    waiting = replace(project, stage="planned", run=None, started_at=None)
    if project.rolls_made or not _may_wait_again(draft, start, waiting):
        return False
    draft.put(waiting)
    return True


def _project_resumed(draft: Draft, resumed: Entry) -> bool:
    """When its turn came in a plan."""
    project = draft.state.projects[resumed.project or 0]
    if not (resumed.caused_by and resumed.new_value(project.id, "stage") == "started"):
        return True
    waiting = replace(project, stage="paused")
    if not _may_wait_again(draft, resumed, waiting):
        return False
    put_project(draft, _without_work_of(draft, resumed, waiting))
    return True


def _may_wait_again(draft: Draft, start: Entry, waiting: Project) -> bool:
    story = story_of(draft.history_back_to(waiting.id), waiting.id)
    since = [each for each in story if each.id > start.id]
    moved_on = any(each.attempt or each.new_value(waiting.id, "stage") for each in since)
    return not moved_on and bool(holding_back(draft.state, waiting))


def _without_work_of(draft: Draft, entry: Entry, project: Project) -> Project:
    """Less the work that it could not have done but for that entry."""
    story, now = story_of(draft.history_with_own(project.id), project.id), draft.state.now
    still_waiting = [each for each in story if each.id != entry.id]
    undone = working_time(still_waiting, now) - working_time(story, now)
    return with_work_added(draft.state, project, undone)


def _need_met(draft: Draft, met: Entry) -> bool:
    project = draft.state.projects[met.project or 0]
    story = story_of(draft.history_with_own(project.id), project.id)
    needs = list(project.needs)
    kept = met.need and replace(met.need, met=True)
    if kept not in needs or any(each.attempt and each.id > met.id for each in story):
        return False
    needs[len(needs) - 1 - needs[::-1].index(kept)] = replace(kept, met=False)
    put_project(draft, _without_work_of(draft, met, replace(project, needs=tuple(needs))))
    return True


def _recovery(draft: Draft, start: Entry) -> bool:
    """Take back a recovery.

    It gives way to any shorter one that it replaced, if that would not be over by now.
    """
    activity, change = draft.state.activities[start.activity or 0], start.changes[0]
    replaced_ends = (change.old or {}).get("next_at")
    if (activity.first_entry, activity.stage) != (start.id, "active"):
        return False
    if replaced_ends is not None and replaced_ends <= draft.state.now:
        return False
    _revert(draft, change)
    return True


def _activity_end(draft: Draft, end: Entry) -> bool:
    """Take back an activity's end. One with a task is set going again by the void of its roll."""
    activity = draft.state.activities[end.activity or 0]
    if not activity.task and activity.stage == "succeeded":
        draft.put(replace(activity, stage="active", ended_at=None, next_at=activity.ended_at))
    return True


def _ring(draft: Draft, ring: Entry) -> bool:
    """Take back a reminder's ring.

    A reminder that has been set to another date since, or a notice ticked off, is left so.
    """
    for change in ring.changes:
        record = draft.state.table(change.table).get(change.id)
        if change.new is None or (record and record.at == change.new.get("at", record.at)):
            _revert(draft, change)
    return True


def _note(draft: Draft, note: Entry) -> bool:
    take_back_message(draft, note.id)
    return True


# Each changes the records as a void of that kind must, or gives False if the entry has to stay.
_TAKING_BACK: dict[Kind | None, Callable[[Draft, Entry], bool]] = {
    "gift": _gift,
    "project_start": _project_start,
    "project": _project_resumed,
    "need_met": _need_met,
    "activity": _recovery,
    "activity_end": _activity_end,
    "ring": _ring,
    "note": _note,
}
