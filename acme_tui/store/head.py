"""Reading the head, with every check that costs nothing."""

from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct

from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.campaign.today.progress import Progress
from acme_tui.store import conflicts, hashes, layout
from acme_tui.store.damage import Damaged
from acme_tui.store.layout import Head


class _Signature(Struct):
    """What every format's `meta` row has."""

    format: int
    sha256: str = hashes.UNSIGNED
    content: str | None = None


class _AnyHead(Struct):
    meta: dict[int, _Signature]


def parse_head(data: bytes, path: Path) -> Head:
    if not data.strip():
        raise Damaged(path, "is empty")
    data = hashes.without_mark(data)
    try:
        head = msgspec.json.decode(data, type=Head)
    except msgspec.ValidationError as error:
        _refuse_if_newer(data, path)
        raise Damaged(path, f"holds something it should not: {error}") from None
    except (ValueError, RecursionError) as error:
        if len(conflicts.sides(data)) > 1:
            raise Damaged(path, "has git's conflict markers in it") from None
        raise Damaged(path, f"is cut short or garbled: {error}") from None
    _sort_rows(head)
    if fault := _inconsistency(head):
        _refuse_newer_format(head.meta[1].format if 1 in head.meta else 0, path)
        raise Damaged(path, fault)
    # Caught now, an outside edit costs nothing; played on, it would spread to every backup.
    marks = head.meta[1]
    if not hashes.is_unchanged(data, marks.sha256, marks.content, signs_itself=True):
        raise Damaged(path, "was edited outside acme")
    return head


def carried_forward(
    before: Head, fresh: bytes, touched: Collection[tuple[str, int]], path: Path
) -> Head:
    """The head after a write, from the one before it and the rows that were written."""
    try:
        head = msgspec.json.decode(fresh, type=Head)
    except msgspec.ValidationError as error:
        raise Damaged(path, f"holds something it should not: {error}") from None
    _carry_records(before, head, touched)
    head.history = before.history | head.history
    if head.sealed:
        last_sealed = head.sealed[max(head.sealed)].last
        head.history = {key: entry for key, entry in head.history.items() if key > last_sealed}
    head.sealed = before.sealed | head.sealed
    if touched and (fault := _record_inconsistency(head)):
        raise Damaged(path, fault)
    return head


def _carry_records(before: Head, head: Head, touched: Collection[tuple[str, int]]) -> None:
    """Add the untouched records to `head`. A touched one that it lacks has been removed."""
    tables = {name: dict(before.table(name)) for name in RECORD_TYPES}
    for name, row_id in touched:
        if row_id not in head.table(name):
            tables[name].pop(row_id, None)
    for name, rows in tables.items():
        rows |= head.table(name)
        head.table(name).clear()
        head.table(name).update(rows if list(rows) == sorted(rows) else sorted(rows.items()))


def _refuse_newer_format(number: int, path: Path) -> None:
    if number > layout.FORMAT:
        sign = f"it is in format {number}, and this one reads up to format {layout.FORMAT}"
        raise layout.from_newer_release(path, sign)


def _refuse_if_newer(data: bytes, path: Path) -> None:
    """A head that is true to its hash, yet has a field we do not know, is not damaged."""
    try:
        marks = msgspec.json.decode(data, type=_AnyHead).meta[1]
    except (ValueError, KeyError, RecursionError):
        return
    _refuse_newer_format(marks.format, path)
    if marks.content and hashes.is_unchanged(data, marks.sha256, marks.content, signs_itself=True):
        raise layout.from_newer_release(path, "this one cannot read all of it")


def _sort_rows(head: Head) -> None:
    for name in Head.__struct_fields__:
        rows = getattr(head, name)
        if list(rows) != sorted(rows):
            setattr(head, name, dict(sorted(rows.items())))


def _inconsistency(head: Head) -> str:
    for name in ("meta", "settings", "clock"):
        if list(head.table(name)) != [1]:
            return f"should have one row in its {name} table"
    marks = head.meta[1]
    if not 1 <= marks.format <= layout.FORMAT:
        return f"is in format {marks.format}, which never existed"
    if any(top is not None and not 1 <= top <= marks.last for top in (marks.undo, marks.redo)):
        return "points undo or redo at an entry that is not there"
    return _wrong_id(head) or _history_inconsistency(head) or _record_inconsistency(head)


def _wrong_id(head: Head) -> str:
    last = head.meta[1].last
    for name in RECORD_TYPES:
        if any(row_id != record.id or row_id > last for row_id, record in head.table(name).items()):
            return f"has a row with the wrong id in its {name} table"
    return ""


def _history_inconsistency(head: Head) -> str:
    expected, last = 1, head.meta[1].last
    for sealed in head.sealed.values():
        if sealed.first != expected or sealed.last < sealed.first:
            return f"lacks the history file that starts at entry {expected}"
        expected = sealed.last + 1
    numbered = enumerate(head.history.items(), expected)
    in_order = all(number == row_id == entry.id for number, (row_id, entry) in numbered)
    if not in_order or expected + len(head.history) != last + 1:
        return f"should hold entries {expected} to {last}, and does not"
    return ""


def _record_inconsistency(head: Head) -> str:
    return _call_for_nothing(head) or _missing_persona(head) or _project_inconsistency(head)


def _call_for_nothing(head: Head) -> str:
    for call in head.calls.values():
        about = {"personas": call.persona, "projects": call.project, "activities": call.activity}
        if any(key and key not in head.table(name) for name, key in about.items()):
            return "has a call for something that is not there"
    return ""


def _missing_persona(head: Head) -> str:
    if any(stock.owner and stock.owner not in head.personas for stock in head.stocks.values()):
        return "has a stock whose owner is not there"
    for activity in head.activities.values():
        named = (*activity.personas, activity.paid_by)
        if any(persona and persona not in head.personas for persona in named):
            return f"puts a persona that is not there on {activity.name}"
    return ""


def _project_inconsistency(head: Head) -> str:
    for project in head.projects.values():
        if any(seat.persona not in head.personas for seat in project.team):
            return f"puts a persona that is not there on the team of {project.name}"
        others = (*project.after, *project.follows, *project.waits_for)
        if any(other not in head.projects for other in others):
            return f"has {project.name} waiting for a project that is not there"
        progress = Progress(head, project)
        if progress.under_way and not (project.run and progress.points_ahead):
            return f"has {project.name} under way with no roll ahead of it"
    return ""
