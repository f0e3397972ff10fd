"""Whether a campaign's history adds up to its records."""

from collections.abc import Iterable
from typing import Any

import msgspec

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.campaign.saved.records import Record
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.store import layout

Rows = dict[int, dict[str, Any]]


def disagreements(head: layout.Head, entries: Iterable[Entry]) -> list[str]:
    """Replay every change from the first entry, and compare the outcome with the head.

    After a lost entry, only what has changed since can be compared.
    """
    # Hashes tie every other history together. A salvaged one must also fit at each step.
    is_salvaged = _is_salvaged(head)
    tables: dict[str, Rows] = {}
    is_whole = True
    problems: list[str] = []
    for expected, entry in enumerate(entries, 1):
        if entry.id != expected and not problems:
            problems.append(f"entry {expected} is missing")
        if _refers_ahead(entry):
            problems.append(f"entry {entry.id} refers to something that did not exist yet")
        if entry.kind == "lost":
            tables, is_whole = {}, False
        for change in entry.changes:
            rows = tables.setdefault(change.table, {})
            if is_salvaged and not problems and not _fits(change, rows, is_whole=is_whole):
                problems.append(f"entry {entry.id} does not follow from those before it")
            _apply(change, rows)
    return problems + _record_disagreements(head, tables, is_whole=is_whole)


def _is_salvaged(head: layout.Head) -> bool:
    return any(sealed.salvaged for sealed in head.sealed.values())


def _apply(change: Change, rows: Rows) -> None:
    if change.new is None:
        rows.pop(change.id, None)
    else:
        rows.setdefault(change.id, {}).update(change.new)


def _fits(change: Change, rows: Rows, *, is_whole: bool) -> bool:
    if change.id not in rows:
        return change.old is None or not is_whole
    if change.old is None:
        return False
    row = rows[change.id]
    return all(_has(row.get(name, old), old) for name, old in change.old.items())


def _has(value: Any, old: Any) -> bool:
    """A later release may have added fields to a value, so only those in both are compared."""
    if isinstance(value, dict) and isinstance(old, dict):
        return all(_has(value[name], old[name]) for name in value.keys() & old.keys())
    if isinstance(value, list) and isinstance(old, list):
        return len(value) == len(old) and all(map(_has, value, old))
    return bool(value == old)


def _record_disagreements(
    head: layout.Head, tables: dict[str, Rows], *, is_whole: bool
) -> list[str]:
    problems = []
    for name in RECORD_TYPES:
        saved, replayed = head.table(name), tables.get(name, {})
        if not is_whole:
            replayed |= {
                row_id: plain(row) | replayed.get(row_id, {}) for row_id, row in saved.items()
            }
        for row_id in sorted(saved.keys() | replayed.keys()):
            if difference := _difference(saved.get(row_id), replayed.get(row_id)):
                problems.append(f"{name} row {row_id} disagrees with the history {difference}")
    return problems


def _refers_ahead(entry: Entry) -> bool:
    undoing = (entry.began, entry.follows, *(entry.covers or ()))
    linked = [link.id for link in entry.links]
    others = (*entry.personas, *linked, entry.project, entry.target, entry.caused_by, *undoing)
    return any(not 1 <= other <= entry.id for other in others if other is not None)


def _difference(saved: Record | None, replayed: dict[str, Any] | None) -> str:
    """How they differ as typed records, in which a field added since has its default."""
    if saved is None or replayed is None:
        return "on whether it exists"
    try:
        told = msgspec.convert(replayed, type(saved))
    except msgspec.ValidationError as error:
        return f"({error})"
    names = [
        name for name in saved.__struct_fields__ if getattr(saved, name) != getattr(told, name)
    ]
    return f"in {', '.join(names)}" if names else ""
