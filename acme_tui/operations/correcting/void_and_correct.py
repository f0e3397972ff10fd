"""Voiding and correcting old entries. History is never rewritten: each is a new entry."""

from collections.abc import Callable

from msgspec.structs import asdict

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import EntryReport, Report, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind, KindRow
from acme_tui.operations.base import Operation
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
from acme_tui.operations.correcting.consequences import consequences
from acme_tui.operations.correcting.effects import void_with_effects
from acme_tui.operations.correcting.staying.tracing import name_what_stays
from acme_tui.operations.correcting.steps import revisions
from acme_tui.operations.settle import settle
from acme_tui.parsing.text import one_line
from acme_tui.rules.experience import level_for
from acme_tui.rules.refusal import Refusal

_CORRECTING: dict[Kind | None, Callable[[Draft, Entry, Amendment], None]] = {
    "task": tasks.correct_task,
    "activity_roll": activities.correct_roll,
    "contest": tasks.correct_contest,
    "dice": tasks.correct_dice,
    "note": notes_and_amounts.correct_note,
    "annotation": notes_and_amounts.correct_annotation,
    "award": notes_and_amounts.correct_award,
    "stock": notes_and_amounts.correct_stock,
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
_INSTEAD = {
    "persona": "Edit the persona",
    "level": "Edit the persona's Level",
    "project": "Edit the project",
    "reminder": "Edit the reminder",
    "setting": "Change the house rule",
    "library": "Edit the task",
    "page": "Edit the page",
    "lab": "Edit the lab",
    "activity": "Stop the activity, or correct its roll",
    "gift": "Void or correct the roll that won it",
    "session": "Start or end a session",
    "reveal": "Hide the entry",
    "hide": "Reveal the entry",
    "correction": "Correct the entry again, or undo",
}


def correctable(entry: Entry) -> KindRow:
    if entry.void:
        raise Refusal("That entry is void. Undo brings it back; otherwise, make it again.")
    if not (entry.kind_row.correct or entry.kind_row.void == "alone"):
        raise Refusal(
            "That entry cannot be voided or corrected. "
            f"{_INSTEAD.get(entry.kind, 'Use undo')} instead."
        )
    return entry.kind_row


class Consequences(Report, frozen=True, kw_only=True):
    consequences: list[str]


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
            if other.stage == "started" and (was.id in other.after or needed):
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


def _as_previewed(draft: Draft) -> Consequences:
    return Consequences(consequences=consequences(draft), warnings=tuple(draft.warnings))


class Void(Operation[EntryReport, Consequences], frozen=True, kw_only=True):
    """Make an entry count in nothing."""

    entry: int
    reason: str = ""

    def run(self, draft: Draft) -> EntryReport:
        entry = draft.standing_entry(self.entry)
        if correctable(entry).void != "alone":
            raise Refusal("That entry cannot be voided. Correct it instead.")
        void = _VOIDING.get(entry.subkind, void_with_effects)
        void(draft, entry, one_line(self.reason, "The reason"))
        _follow_through(draft)
        return report_entry(draft.state, draft.entries[0])

    def preview(self, draft: Draft) -> Consequences:
        self.run(draft)
        return _as_previewed(draft)


class Correct(Operation[Consequences, Consequences], frozen=True, kw_only=True):
    """Change what an entry says, and everything that follows from it."""

    entry: int
    amendment: Amendment

    def run(self, draft: Draft) -> Consequences:
        entry = draft.standing_entry(self.entry)
        allowed = correctable(entry).correct
        given = [name for name, typed in asdict(self.amendment).items() if typed]
        if not given or not set(given) <= set(allowed):
            flags = ", ".join(allowed).replace("_", "-").replace("members", "member")
            raise Refusal(f"Say what is to change. For that entry it can be: {flags}.")
        _CORRECTING[entry.subkind](draft, entry, self.amendment)
        _follow_through(draft)
        return Consequences(consequences=consequences(draft))

    def preview(self, draft: Draft) -> Consequences:
        self.run(draft)
        return _as_previewed(draft)
