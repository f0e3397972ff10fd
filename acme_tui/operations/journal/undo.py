"""Undo and redo. Both are entries themselves, so they are unlimited and outlive the program."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import EntryReport, report_entry
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.operations.base import DicelessOperation
from acme_tui.rules.refusal import Refusal


def _action_ending_at(draft: Draft, last_id: int) -> list[Entry]:
    first_id = draft.entry(last_id).began or last_id
    entries = [draft.entry(entry_id) for entry_id in range(first_id, last_id + 1)]
    if any(entry.kind == "lost" for entry in entries):
        raise Refusal("That action was lost with its file, so undo and redo can go no further.")
    return entries


def _summary(entries: list[Entry]) -> str:
    first, *others = entries
    said = first.text
    if first.by:
        said = f"{first.by}'s action: {said}"
    if others:
        said += f" (and {len(others):,} more)"
    return said


class Undo(DicelessOperation[EntryReport], frozen=True):
    """Take back the last action, whole, even if it was a player's."""

    def run(self, draft: Draft) -> EntryReport:
        if draft.undo_top is None:
            raise Refusal("There is nothing to undo.")
        entries = _action_ending_at(draft, draft.undo_top)
        for entry in reversed(entries):
            for change in reversed(entry.changes):
                draft.replay(Change(change.table, change.id, old=change.new, new=change.old))
        covers = (entries[0].id, entries[-1].id)
        undone = draft.log(
            "undo", f"Undid: {_summary(entries)}", covers=covers, follows=draft.redo_top
        )
        draft.undo_top, draft.redo_top = entries[-1].follows, undone.id
        draft.finish(undoable=False)
        return report_entry(draft.state, undone)


class Redo(DicelessOperation[EntryReport], frozen=True):
    """Do again what was last undone."""

    def run(self, draft: Draft) -> EntryReport:
        undone = draft.entry(draft.redo_top) if draft.redo_top else None
        if undone is None or undone.covers is None:
            raise Refusal("There is nothing to redo.")
        entries = _action_ending_at(draft, undone.covers[1])
        for entry in entries:
            for change in entry.changes:
                draft.replay(change)
        redone = draft.log("redo", f"Redid: {_summary(entries)}", covers=undone.covers)
        draft.undo_top, draft.redo_top = entries[-1].id, undone.follows
        draft.finish(undoable=False)
        return report_entry(draft.state, redone)
