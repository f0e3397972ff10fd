"""The function that voids or corrects each kind of entry, and what follows any of them."""

from collections.abc import Callable

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.records import Project
from acme_tui.operations.correcting import (
    activities,
    attempts,
    needs,
    notes_and_amounts,
    tasks,
    time,
    wounds,
)
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import void_with_effects
from acme_tui.operations.correcting.staying.tracing import name_what_stays
from acme_tui.operations.correcting.steps import revisions
from acme_tui.operations.settle import settle
from acme_tui.rules.experience import level_for
from acme_tui.rules.words import listed, subject

CORRECTING: dict[Kind | None, Callable[[Draft, Entry, Amendment], None]] = {
    "task": tasks.correct_task,
    "activity_roll": activities.correct_roll,
    "contest": tasks.correct_contest,
    "dice": tasks.correct_dice,
    "note": notes_and_amounts.correct_note,
    "annotation": notes_and_amounts.correct_annotation,
    "award": notes_and_amounts.correct_award,
    "stock": notes_and_amounts.correct_stock,
    "giving": notes_and_amounts.correct_giving,
    "need": needs.correct_need,
    "attempt": attempts.correct_attempt,
    "new_project": attempts.correct_first_dd,
    "wound": wounds.correct_wound,
    "time": time.correct_time,
}
_VOIDING: dict[Kind | None, Callable[[Draft, Entry, str], None]] = {
    "activity_roll": activities.void_roll,
    "attempt": attempts.void_attempt,
    "need": needs.void_need,
    "time": time.void_time,
}


def void_entry(draft: Draft, entry: Entry, reason: str) -> None:
    _VOIDING.get(entry.subkind, void_with_effects)(draft, entry, reason)
    _follow_through(draft)


def correct_entry(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    CORRECTING[entry.subkind](draft, entry, amendment)
    _follow_through(draft)


def _warn_of_levels(draft: Draft) -> None:
    state, before = draft.state, draft.past.state
    kept = [
        f"{state.short_names[persona.id]} stays at Level {persona.level}"
        for persona in state.personas.values()
        if persona.exps < before.personas[persona.id].exps
        and level_for(persona.vocation, persona.exps) < persona.level
    ]
    if kept:
        draft.warn(f"{listed(kept)}, with too few EXPS for it.")


def _goes_on_after(project: Project, earlier: Project) -> bool:
    needed = any(need.project == earlier.id and need.met for need in project.needs)
    waited = needed or earlier.id in (*project.after, *project.follows)
    return waited and project.stage == "started"


def _warn_of_followers(draft: Draft) -> None:
    """Name the projects that go on after a success that is taken back, as the rules have it."""
    projects = draft.state.projects
    for was in draft.past.state.projects.values():
        if was.stage != "succeeded" or projects[was.id].stage == "succeeded":
            continue
        if names := [other.name for other in projects.values() if _goes_on_after(other, was)]:
            advice = "Pause any that should wait." if names[1:] else "Pause it if it should wait."
            draft.warn(f"{subject(names, 'goes', 'go')} on without {was.name}. {advice}")


def _follow_through(draft: Draft) -> None:
    if not draft.entries:
        return
    settle(draft)
    revised = revisions(draft)
    wounds.count_wounds_again(draft, revised)
    _warn_of_levels(draft)
    _warn_of_followers(draft)
    name_what_stays(draft, revised)
