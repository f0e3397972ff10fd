"""A campaign as it was at one commit.

It never changes, so any thread may read it, without the lock.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Raw, ValidationError, json

from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.state import State
from acme_tui.store import layout
from acme_tui.store.head import parse_head
from acme_tui.store.sealed import load_sealed

_ENTRY = json.Decoder(Entry)


@lru_cache(maxsize=24)
def _undecoded(folder: Path, number: int, sealed: layout.Sealed) -> list[Raw]:
    """A screen of search results needs one entry from each of many files."""
    return load_sealed(folder, number, sealed, Raw)


class Snapshot:
    def __init__(self, folder: Path, data: bytes, head: layout.Head | None = None) -> None:
        """With `head`, the data need not be read again."""
        self.folder, self.data = folder, data
        self.head = head or parse_head(data, folder / layout.HEAD)
        self.state: State = self.head
        marks = self.head.meta[1]
        self.last_id, self.undo_top, self.redo_top = marks.last, marks.undo, marks.redo
        self._sealed = list(self.head.sealed.items())

    def _file_with(self, entry_id: int) -> tuple[int, layout.Sealed]:
        return self._sealed[
            bisect_left(self._sealed, entry_id, key=lambda numbered: numbered[1].last)
        ]

    def entry(self, entry_id: int) -> Entry:
        if entry_id in self.head.history:
            return self.head.history[entry_id]
        number, sealed = self._file_with(entry_id)
        try:
            return _ENTRY.decode(_undecoded(self.folder, number, sealed)[entry_id - sealed.first])
        except ValidationError:  # reading the whole file says why
            return load_sealed(self.folder, number, sealed, Entry)[entry_id - sealed.first]

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        if entry_id in self.head.history:
            return [entry for entry in self.head.history.values() if entry.id <= entry_id]
        number, sealed = self._file_with(entry_id)
        return load_sealed(self.folder, number, sealed, Row)[: entry_id - sealed.first + 1]
