"""Writing a draft to disk: full history is sealed first, and the head is replaced last."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.table import Document

from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.state import RECORD_TYPES
from acme_tui.store import files, hashes, layout, migrations, rotation
from acme_tui.store.snapshot import Snapshot


def write_draft(folder: Path, before: Snapshot | None, draft: Draft) -> Snapshot:
    tables = tables_of(before.data) if before else {}
    for name in ("meta", *RECORD_TYPES, "history", "sealed"):
        tables.setdefault(name, {})
    db = TinyDB(tables, storage=files.StagedStorage)
    try:
        if before:
            migrations.upgrade(db, before)
        _apply(db, draft)
        for chunk in _full_chunks(tables["history"]):
            _seal(db, folder, chunk)
    except files.Unconfirmed as error:  # the head is untouched, so nothing was saved
        raise OSError(error.errno, error.strerror) from error
    snapshot = Snapshot(folder, hashes.signed(tables))  # so nothing unreadable is ever written
    if aside := rotation.set_aside_newer(folder, draft.past.last_id):
        draft.warn(
            f"This campaign had been put back to an older state. Its newer backups are in {aside}.",
            public=True,
        )
    files.write_whole(folder / layout.HEAD, snapshot.data)
    try:
        rotation.renew(snapshot)
    except OSError as error:
        draft.warn(f"Saved, but no backup could be made: {error.strerror}.", public=True)
    return snapshot


def tables_of(data: bytes) -> files.Tables:
    """With each table's rows in order of id, however the file has them."""
    tables: files.Tables = msgspec.json.decode(hashes.without_mark(data))
    return {
        name: {row_id: rows[row_id] for row_id in sorted(rows, key=int)}
        for name, rows in tables.items()
    }


def _apply(db: TinyDB, draft: Draft) -> None:
    for name, row_id in dict.fromkeys(
        (change.table, change.id) for entry in draft.entries for change in entry.changes
    ):
        if record := draft.state.table(name).get(row_id):
            db.table(name).upsert(Document(plain(record), row_id))
        elif db.table(name).contains(doc_id=row_id):
            db.table(name).remove(doc_ids=[row_id])
    marks = layout.Bookmarks(layout.FORMAT, draft.next_id - 1, draft.undo_top, draft.redo_top)
    db.table("meta").upsert(Document(plain(marks), 1))
    db.table("history").insert_multiple(
        Document(entry, entry["id"]) for entry in plain(draft.entries)
    )


def _full_chunks(history: dict[str, Any]) -> list[list[dict[str, Any]]]:
    chunks: list[list[dict[str, Any]]] = [[]]
    size = 0
    for entry in history.values():
        chunks[-1].append(entry)
        size += len(msgspec.json.encode(entry))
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
