"""Verifying a campaign: hashes, references, and that its history adds up to its records."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct

from acme_tui.campaign.draft import plain
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.records import RECORD_TYPES
from acme_tui.store import layout


class Report(Struct, frozen=True):
    entries: int
    problems: list[str]


def check(folder: Path) -> Report:
    path = folder / layout.HEAD
    try:
        head = layout.parse_head(layout.read(path), path)
    except layout.Damaged as damage:
        return Report(0, [damage.fault])
    problems = []
    for number, sealed in head.sealed.items():
        try:
            layout.read_sealed(folder, number, sealed)
        except layout.Damaged as damage:
            problems.append(damage.fault)
    if not problems:
        files = (
            layout.read_sealed(folder, number, sealed) for number, sealed in head.sealed.items()
        )
        problems = [f"{path}: {problem}" for problem in disagreements(head, files)]
    return Report(head.meta[1].last, problems)


def disagreements(head: layout.Head, sealed_files: Iterable[bytes]) -> list[str]:
    """Replay every change from the first entry, and compare the outcome with the head."""
    tables: dict[str, dict[int, dict[str, Any]]] = {name: {} for name in RECORD_TYPES}
    problems: list[str] = []
    expected = 1
    for data in (*sealed_files, None):
        for entry in layout.parse_sealed(data, Entry) if data else head.history.values():
            if entry.id != expected:
                return [f"entry {expected} is missing"]
            expected += 1
            earlier = (
                *entry.personas,
                entry.project,
                entry.target,
                entry.began,
                entry.follows,
                *(entry.covers or ()),
            )
            if any(other is not None and not 1 <= other <= entry.id for other in earlier):
                problems.append(f"entry {entry.id} refers to something that did not exist yet")
            for change in entry.changes:
                if change.new is None:
                    tables[change.table].pop(change.id, None)
                else:
                    tables[change.table].setdefault(change.id, {}).update(change.new)
    for name, replayed in tables.items():
        held = {row_id: plain(record) for row_id, record in head.table(name).items()}
        for row_id in sorted(held.keys() | replayed.keys()):
            saved, told = held.get(row_id, {}), replayed.get(row_id, {})
            if fields := [
                field for field in {**told, **saved} if saved.get(field) != told.get(field)
            ]:
                what = f"in {', '.join(fields)}" if saved and told else "on whether it exists"
                problems.append(f"{name} row {row_id} disagrees with the history {what}")
    return problems
