"""Carrying a head forward through entries that were saved after it."""

from collections.abc import Mapping

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.store.files import Tables


def replay(tables: Tables, entries: Mapping[int, Entry]) -> None:
    """Add each whole action that follows on, until one is missing or does not fit the records."""
    marks = tables["meta"]["1"]
    inside = _inside_actions(entries)
    action: list[Entry] = []
    while entry := entries.get(marks["last"] + len(action) + 1):
        action.append(entry)
        if entry.id in inside:
            continue
        stacks = _stacks_after(entry, marks["undo"], marks["redo"], entries)
        if stacks is None:
            continue
        if not _apply(tables, [change for each in action for change in each.changes]):
            return
        tables["history"] |= {str(each.id): plain(each) for each in action}
        marks["last"], (marks["undo"], marks["redo"]), action = entry.id, stacks, []


def _inside_actions(entries: Mapping[int, Entry]) -> set[int]:
    """The entries that are known not to end their action."""
    spans = [range(entry.began, entry.id) for entry in entries.values() if entry.began]
    return {entry_id for span in spans for entry_id in span}


def _stacks_after(
    entry: Entry, undo: int | None, redo: int | None, entries: Mapping[int, Entry]
) -> tuple[int | None, int | None] | None:
    """The tops of the undo and redo stacks, or None if the entry does not end an action."""

    def beneath(entry_id: int | None) -> int | None:
        return entries[entry_id].follows if entry_id and entry_id in entries else None

    if entry.kind == "campaign":
        return None, None
    if entry.covers and entry.kind == "undo":
        return beneath(entry.covers[1]), entry.id
    if entry.covers:
        return entry.covers[1], beneath(redo)
    if entry.follows or undo is None:
        return entry.id, None
    return None


def _apply(tables: Tables, changes: list[Change]) -> bool:
    """Make all of the changes, or none if one does not fit."""
    changed = {change.table: dict(tables.get(change.table, {})) for change in changes}
    for change in changes:
        rows, key = changed[change.table], str(change.id)
        if (key in rows) != (change.old is not None):
            return False
        row = rows.pop(key, {})
        if any(row.get(name, old) != old for name, old in (change.old or {}).items()):
            return False
        if change.new is not None:
            rows[key] = row | change.new
    tables.update(changed)
    return True
