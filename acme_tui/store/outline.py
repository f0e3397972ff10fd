"""A history with its plain entries left out, kept in a file so that few sealed files need be read.

The file is only a shortcut. If it is missing, damaged or of another past, it is made again.
"""

from collections.abc import Sequence, Set
from contextlib import suppress
from operator import attrgetter

import msgspec
from msgspec import Struct

from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.store import files, hashes, layout
from acme_tui.store.snapshot import Snapshot

FEWEST_FILES = 20  # a shorter history is read quickly enough
_NAME = "outline"


class _Saved(Struct):
    key: str
    files: int  # how many sealed files it stands for
    rows: list[Row]  # oldest first, as they were logged


class Outline:
    """An archive to be read once, newest first.

    It leaves out each entry of a `plain` kind, unless that is secret, is about one of the
    `projects`, or has been remarked on.
    """

    def __init__(self, snapshot: Snapshot, plain: Set[str], projects: Set[int]) -> None:
        self._snapshot, self._plain, self._projects = snapshot, plain, projects
        self._sealed = list(snapshot.head.sealed.values())
        self._path = snapshot.folder / layout.HOST / _NAME
        self._remarked_on: set[int] = set()
        self._given: list[Row] = []
        self._saved = self._read()
        self.last_id = snapshot.last_id

    def _key(self, count: int) -> str:
        parts = [*Row.__struct_fields__, *sorted(self._plain)]
        parts += [str(each) for each in sorted(self._projects) if each <= self._last_of(count)]
        parts += [sealed.sha256 for sealed in self._sealed[:count]]
        return hashes.sha256(" ".join(parts).encode())

    def _last_of(self, count: int) -> int:
        return max((sealed.last for sealed in self._sealed[:count]), default=0)

    def _read(self) -> _Saved | None:
        with suppress(OSError, ValueError):
            signature, _, data = self._path.read_bytes().partition(b"\n")
            if signature.decode() == hashes.sha256(data):
                saved = msgspec.json.decode(data, type=_Saved)
                return saved if saved.key == self._key(saved.files) else None
        return None

    def entry(self, entry_id: int) -> Entry:
        return self._snapshot.entry(entry_id)

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        if self._saved and entry_id == self._sealed[self._saved.files - 1].last:
            rows = self._with_those_since_remarked_on(self._saved.rows, entry_id)
        else:
            rows = self._sifted(self._snapshot.rows_up_to(entry_id))
        self._given[:0] = rows
        return rows

    def _sifted(self, rows: Sequence[Row]) -> list[Row]:
        """The rows worth keeping, and the oldest, which tells where the next reading begins."""
        plain, wanted = self._plain, self._remarked_on
        wanted.update([row.target for row in rows if row.target], [rows[0].id])
        return [
            row
            for row in rows
            if (row.subkind or row.kind) not in plain
            or row.secret
            or row.id in wanted
            or row.project in self._projects
        ]

    def _with_those_since_remarked_on(self, rows: list[Row], last: int) -> list[Row]:
        lacking = {each for each in self._remarked_on if each <= last} - {row.id for row in rows}
        return sorted([*rows, *map(self.entry, lacking)], key=attrgetter("id"))

    def keep(self) -> None:
        """Save the outline of a long history, once all of it has been read."""
        count = len(self._sealed)
        if count < FEWEST_FILES or (self._saved and self._saved.files == count):
            return
        rows = [row for row in self._given if row.id <= self._sealed[-1].last]
        data = msgspec.json.encode(_Saved(self._key(count), count, rows))
        with suppress(OSError):
            self._path.parent.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
            signed = hashes.sha256(data).encode() + b"\n" + data
            files.write_whole(self._path, signed, durable=False)
