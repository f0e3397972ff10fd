"""Voiding and correcting old entries. History is never rewritten: each is a new entry."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import EntryReport, Report, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind, KindRow
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import Operation
from acme_tui.operations.correcting import (
    activities,
    attempts,
    needs,
    notes_and_amounts,
    tasks,
    time,
)
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import void_with_effects
from acme_tui.operations.settle import settle
from acme_tui.parsing.text import one_line
from acme_tui.rules.experience import level_for
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted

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
    if not entry.kind_row.correct:
        raise Refusal(
            "That entry cannot be voided or corrected. "
            f"{_INSTEAD.get(entry.kind, 'Use undo')} instead."
        )
    return entry.kind_row


class Consequences(Report, frozen=True, kw_only=True):
    consequences: list[str]


def _consequences(draft: Draft) -> Consequences:
    settle(draft)
    before, after = draft.past.state, draft.state
    remarks = [entry for entry in draft.entries if entry.target]
    moved = [
        entry
        for entry in remarks[1:]
        if entry.now
        and entry.now.at != draft.entry(entry.now.id).at
        and entry.kind != "void"
        and after.now != before.now
    ]
    said = [entry.text for entry in draft.entries if entry not in moved]
    if after.now != before.now:
        said.append(f"Date: {before.date()} → {after.date()}")
    if moved:
        said.append(f"{counted(len(moved), 'later entry takes', 'later entries take')} that date")
    said += _project_changes(before, after) + _exps_changes(before, after)
    said += [
        f"{activity.name}: {was.status} → {now.status}; {now.tally}"
        for activity in after.activities.values()
        if activity != before.activities[activity.id]
        for was in [ActivityProgress(before, before.activities[activity.id])]
        for now in [ActivityProgress(after, activity)]
    ]
    said += [
        f"{stock.name}: {was.amount:,} → {stock.amount:,}"
        for stock in after.stocks.values()
        if (was := before.stocks.get(stock.id, stock)).amount != stock.amount
    ]
    return Consequences(consequences=said)


def _project_changes(before: State, after: State) -> list[str]:
    def facts(progress: Progress) -> dict[str, object]:
        next_roll = (
            "none" if progress.next_roll is None else progress.state.date(progress.next_roll)
        )
        return {
            "": progress.status,
            "DD ": progress.project.dd,
            "run ": progress.project.duration,
            "lab ": f"{progress.lab.bonus:+}",
            "next roll ": next_roll,
        }

    said = []
    for project in after.projects.values():
        old, new = (
            facts(Progress(before, before.projects[project.id])),
            facts(Progress(after, project)),
        )
        if differences := [
            f"{name}{old[name]} → {new[name]}" for name in new if old[name] != new[name]
        ]:
            said.append(f"{project.name}: {'; '.join(differences)}")
    return said


def _exps_changes(before: State, after: State) -> list[str]:
    return [
        f"{persona.name}: EXPS {before.personas[persona.id].exps:,} → {persona.exps:,}"
        for persona in after.personas.values()
        if persona.exps != before.personas[persona.id].exps
    ]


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


class Void(Operation[EntryReport, Consequences], frozen=True, kw_only=True):
    """Make an entry count in nothing."""

    entry: int
    reason: str = ""

    def run(self, draft: Draft) -> EntryReport:
        entry = draft.standing_entry(self.entry)
        if correctable(entry).void != "alone":
            raise Refusal("That entry cannot be voided. Correct it instead.")
        _VOIDING.get(entry.subkind, void_with_effects)(
            draft, entry, one_line(self.reason, "The reason")
        )
        _warn_of_levels(draft)
        _warn_of_followers(draft)
        return report_entry(draft.state, draft.entries[0])

    def preview(self, draft: Draft) -> Consequences:
        self.run(draft)
        return replace(_consequences(draft), warnings=tuple(draft.warnings))


class Correct(Operation[Consequences, Consequences], frozen=True, kw_only=True):
    """Change what an entry says, and everything that follows from it."""

    entry: int
    amendment: Amendment

    def run(self, draft: Draft) -> Consequences:
        entry = draft.standing_entry(self.entry)
        way = correctable(entry)
        given, allowed = (
            [name for name, text in asdict(self.amendment).items() if text],
            way.correct,
        )
        if not given or not set(given) <= set(allowed):
            raise Refusal(
                "Say what is to change. For that entry it can be: "
                f"{', '.join(allowed).replace('_', '-')}."
            )
        _CORRECTING[entry.subkind](draft, entry, self.amendment)
        _warn_of_levels(draft)
        _warn_of_followers(draft)
        return _consequences(draft)

    def preview(self, draft: Draft) -> Consequences:
        return replace(self.run(draft), warnings=tuple(draft.warnings))
