"""Writing a draft to disk: full history is sealed first, and the head is replaced last."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.table import Document, Table

from acme_tui.campaign.draft import Draft, plain
from acme_tui.store import files, hashes, layout, migrations, rotation, strangers
from acme_tui.store.head import carried_forward
from acme_tui.store.snapshot import Snapshot
from acme_tui.store.tables import HeadTables


def write_draft(
    folder: Path, before: Snapshot | None, draft: Draft, tables: HeadTables
) -> Snapshot:
    """Save the draft. `tables` are those of `before`, and are of no use if this fails."""
    touched = dict.fromkeys(
        (change.table, change.id) for entry in draft.entries for change in entry.changes
    )
    try:
        _stage(folder, before, draft, tables, touched)
    except files.Unconfirmed as error:  # the head is untouched, so nothing was saved
        raise OSError(error.errno, error.strerror) from error
    data = tables.signed()
    if before and before.head.meta[1].format == layout.FORMAT:
        snapshot = Snapshot(folder, data, _read_back(before.head, tables, touched, folder))
    else:
        snapshot = Snapshot(folder, data)
    copies = _protect_backups(before, snapshot, draft, tables)
    files.write_whole(folder / layout.HEAD, snapshot.data)
    tables.openings[snapshot.last_id] = data[: strangers.OPENING]
    try:
        rotation.renew(snapshot, copies=copies)
    except OSError as error:
        draft.warn(f"Saved, but no backup could be made: {error.strerror}.", public=True)
    return snapshot


def _protect_backups(
    before: Snapshot | None, after: Snapshot, draft: Draft, tables: HeadTables
) -> dict[int, str]:
    """Take out of rotation the backups of another past or a later day, and give those left."""
    folder = after.folder
    copies = rotation.heads(folder)
    if before and strangers.keep_out_of_rotation(before, after.last_id, copies, tables.openings):
        copies = rotation.heads(folder)
        draft.warn(strangers.WARNING, public=True)
    if aside := rotation.set_aside_newer(folder, draft.past.last_id, copies=copies):
        copies = rotation.heads(folder)
        draft.warn(
            f"This campaign had been put back to an older state. Its newer backups are in {aside}.",
            public=True,
        )
    return copies


def _stage(
    folder: Path,
    before: Snapshot | None,
    draft: Draft,
    tables: HeadTables,
    touched: Collection[tuple[str, int]],
) -> None:
    """Apply the draft to the tables in memory, and seal any history that is full."""
    db = TinyDB(tables.rows, storage=files.StagedStorage)
    if before:
        migrations.upgrade(db, before)
    for table, row_id in touched:
        tables.forget(table, row_id)
    _apply(db, draft, touched)
    tables.encode_new_rows()
    for chunk in _full_chunks(tables):
        _seal(db, folder, [tables.rows["history"][row_id] for row_id in chunk])


def _read_back(
    before: layout.Head, tables: HeadTables, touched: Collection[tuple[str, int]], folder: Path
) -> layout.Head:
    """Read and check each new row as any reader will, so that nothing unreadable is written."""
    fresh: files.Tables = {"meta": tables.rows["meta"]}
    fresh["history"] = _after(before.meta[1].last, tables.encoded("history"))
    fresh["sealed"] = _after(max(before.sealed, default=0), tables.encoded("sealed"))
    for name, row_id in touched:
        if row := tables.encoded(name).get(str(row_id)):
            fresh.setdefault(name, {})[str(row_id)] = row
    return carried_forward(before, msgspec.json.encode(fresh), touched, folder / layout.HEAD)


def _after(last_id: int, rows: dict[str, Any]) -> dict[str, Any]:
    newer = takewhile(lambda row_id: int(row_id) > last_id, reversed(rows))
    return {row_id: rows[row_id] for row_id in reversed(list(newer))}


def _apply(db: TinyDB, draft: Draft, touched: Iterable[tuple[str, int]]) -> None:
    by_table: dict[str, list[int]] = {}
    for name, row_id in touched:
        by_table.setdefault(name, []).append(row_id)
    for name, row_ids in by_table.items():
        _apply_records(db.table(name), draft.state.table(name), row_ids)
    marks = layout.Bookmarks(layout.FORMAT, draft.next_id - 1, draft.undo_top, draft.redo_top)
    db.table("meta").upsert(Document(plain(marks), 1))
    db.table("history").insert_multiple(
        Document(entry, entry["id"]) for entry in plain(draft.entries)
    )


def _apply_records(table: Table, records: dict[int, Any], row_ids: list[int]) -> None:
    """Write those rows in at most three calls, since TinyDB copies the whole table at each."""
    rows = (table.storage.read() or {})[table.name]
    changed, removed, added = [], [], []
    for row_id in row_ids:
        if str(row_id) not in rows:
            if row_id in records:
                added.append(Document(plain(records[row_id]), row_id))
        elif row_id in records:
            changed.append(row_id)
        else:
            removed.append(row_id)
    if changed:
        table.update(lambda row: row.update(plain(records[row["id"]])), doc_ids=changed)
    if removed:
        table.remove(doc_ids=removed)
    if added:
        table.insert_multiple(added)


def _full_chunks(tables: HeadTables) -> list[list[str]]:
    """The ids of each run of entries that is ready to be sealed."""
    history, size = tables.encoded("history"), 0
    if len(history) < layout.SEAL_ENTRIES and sum(map(len, history.values())) < layout.SEAL_BYTES:
        return []
    chunks: list[list[str]] = [[]]
    for row_id, entry in history.items():
        chunks[-1].append(row_id)
        size += len(entry)
        if len(chunks[-1]) >= layout.SEAL_ENTRIES or size >= layout.SEAL_BYTES:
            chunks.append([])
            size = 0
    return chunks[:-1]


def sealed_file(entries: list[dict[str, Any]]) -> tuple[layout.Sealed, bytes]:
    data = files.encode({"history": {str(entry["id"]): entry for entry in entries}})
    sealed = layout.Sealed(
        first=entries[0]["id"],
        last=entries[-1]["id"],
        sha256=hashes.sha256(data),
        content=hashes.content_hash(data),
    )
    return sealed, data


def _seal(db: TinyDB, folder: Path, entries: list[dict[str, Any]]) -> None:
    """The file is on disk before any head names it, and means nothing until one does."""
    sealed, data = sealed_file(entries)
    name = sealed.name(db.table("sealed").insert(plain(sealed)))
    for parent in (folder, files.subfolder(folder, layout.BACKUPS)):
        path = files.subfolder(parent, layout.HISTORY) / name
        files.write_whole(path, data, like=folder / layout.HEAD)
    db.table("history").remove(doc_ids=[entry["id"] for entry in entries])
    rotation.sweep(folder)
