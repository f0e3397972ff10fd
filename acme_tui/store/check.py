"""Verifying a campaign: hashes, references, and that its history adds up to its records."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Record
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.rules.refusal import Damaged
from acme_tui.store import files, layout, rotation
from acme_tui.store.head import parse_head
from acme_tui.store.save import Save
from acme_tui.store.sealed import load_sealed


class CheckReport(Struct, frozen=True):
    entries: int
    problems: list[str]
    warnings: list[str] = []


def check(folder: Path) -> CheckReport:
    path = folder / layout.HEAD
    try:
        head = parse_head(layout.read(path), path)
    except Damaged as damage:
        return CheckReport(0, [damage.fault])
    damaged = []

    def entries() -> Iterator[Entry]:
        for number, sealed in head.sealed.items():
            try:
                yield from load_sealed(folder, number, sealed, Entry)
            except Damaged as damage:
                damaged.append(damage.fault)
        yield from head.history.values()

    problems = [f"{path}: {problem}" for problem in disagreements(head, entries())]
    return CheckReport(head.meta[1].last, damaged or problems)


def disagreements(head: layout.Head, entries: Iterable[Entry]) -> list[str]:
    """Replay every change from the first entry, and compare the outcome with the head.

    After a salvaged file, only what has changed since can be compared.
    """
    gap_end = max((sealed.last for sealed in head.sealed.values() if sealed.salvaged), default=0)
    tables: dict[str, dict[int, dict[str, Any]]] = {name: {} for name in RECORD_TYPES}
    problems: list[str] = []
    for expected, entry in enumerate(entries, 1):
        if entry.id != expected and not problems:
            problems.append(f"entry {expected} is missing")
        if any(not 1 <= other <= entry.id for other in _references(entry)):
            problems.append(f"entry {entry.id} refers to something that did not exist yet")
        for change in entry.changes if entry.id > gap_end else ():
            rows = tables.setdefault(change.table, {})
            if change.new is None:
                rows.pop(change.id, None)
            else:
                rows.setdefault(change.id, {}).update(change.new)
    for name in RECORD_TYPES:
        saved, replayed = head.table(name), tables[name]
        if gap_end:
            replayed |= {
                row_id: plain(row) | replayed.get(row_id, {}) for row_id, row in saved.items()
            }
        for row_id in sorted(saved.keys() | replayed.keys()):
            if difference := _difference(saved.get(row_id), replayed.get(row_id)):
                problems.append(f"{name} row {row_id} disagrees with the history {difference}")
    return problems


def _references(entry: Entry) -> list[int]:
    undoing = (entry.began, entry.follows, *(entry.covers or ()))
    optional = (entry.project, entry.target, entry.caused_by, *undoing)
    linked = [link.id for link in entry.links]
    return [*entry.personas, *linked, *(other for other in optional if other is not None)]


def _difference(saved: Record | None, replayed: dict[str, Any] | None) -> str:
    """Compared as typed records, so a field added since the history was written has its default."""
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


def check_and_renew(folder: Path) -> CheckReport:
    """As `check`. If the campaign is sound but its own backups are not, they are made again."""
    report = check(folder)
    if report.problems:
        return report
    save = Save(folder)
    if rotation.has_copy_of_head(save.snapshot) and not rotation.copies_lacking(
        save.snapshot, verify=True
    ):
        return report
    outcome = "The next action makes the missing ones again."
    if (
        save.snapshot.head.meta[1].format == layout.FORMAT
    ):  # an older one is left until it is played
        try:
            with files.locked(folder, save.lock_timeout):
                save.reload()
                rotation.renew(save.snapshot, verify=True)
            outcome = "They have been made again."
        except OSError as error:
            outcome = f"They could not be made again: {error.strerror}."
    warning = f"Copies in {folder / layout.BACKUPS} were missing or damaged. {outcome}"
    return replace(report, warnings=[warning])
