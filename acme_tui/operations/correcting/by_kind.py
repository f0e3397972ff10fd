"""The function that voids or corrects each kind of entry, and what follows any of them."""

from collections.abc import Callable

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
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
    for persona in draft.state.personas.values():
        lost = persona.exps < draft.past.state.personas[persona.id].exps
        if lost and level_for(persona.vocation, persona.exps) < persona.level:
            draft.warn(f"{persona.name} stays at Level {persona.level}, with too few EXPS for it.")


def _warn_of_followers(draft: Draft) -> None:
    """By the rules, a success that is taken back moves no other project."""
    state = draft.state
    for was in draft.past.state.projects.values():
        if was.stage != "succeeded" or state.projects[was.id].stage == "succeeded":
            continue
        for other in state.projects.values():
            needed = any(need.project == was.id and need.met for need in other.needs)
            if other.stage == "started" and (was.id in (*other.after, *other.follows) or needed):
                draft.warn(f"{other.name} goes on without {was.name}. Pause it if it should wait.")


def _follow_through(draft: Draft) -> None:
    if not draft.entries:
        return
    settle(draft)
    revised = revisions(draft)
    wounds.count_wounds_again(draft, revised)
    _warn_of_levels(draft)
    _warn_of_followers(draft)
    name_what_stays(draft, revised)
