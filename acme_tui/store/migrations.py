"""Bringing an older head up to date. That happens at its first write: reading changes nothing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tinydb import TinyDB

from acme_tui.store import files, hashes, layout
from acme_tui.store.damage import Damaged
from acme_tui.store.sealed import read_sealed
from acme_tui.store.snapshot import Snapshot


def _add_content_hashes(db: TinyDB, old: Snapshot) -> None:
    for number, sealed in old.head.sealed.items():
        with suppress(Damaged):  # play goes on, and the file keeps the hash of its bytes
            content = hashes.content_hash(read_sealed(old.folder, number, sealed))
            db.table("sealed").update({"content": content}, doc_ids=[number])


# By the format that each step starts from.
_STEPS: dict[int, Callable[[TinyDB, Snapshot], None]] = {1: _add_content_hashes}


def upgrade(db: TinyDB, old: Snapshot) -> None:
    """Keep the old head in `backups/`, and make each step on its tables in `db`."""
    number = old.head.meta[1].format
    if number == layout.FORMAT:
        return
    files.write_whole(_unused_name(old.folder, number), old.data, like=old.folder / layout.HEAD)
    for step in range(number, layout.FORMAT):
        _STEPS[step](db, old)


def _unused_name(folder: Path, number: int) -> Path:
    backups = files.subfolder(folder, layout.BACKUPS)
    path = backups / f"format-{number}.json"
    if path.exists():  # a restored campaign is upgraded a second time
        return backups / f"format-{number}-{len(list(backups.glob('format-*'))) + 1}.json"
    return path
