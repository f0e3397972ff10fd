"""Making the best campaign that a source's files allow.

The records come from the newest good head. A sealed file with no good copy is made again from the
entries that can still be read anywhere, with a mark in place of each one that cannot.
"""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.rules.refusal import Damaged
from acme_tui.rules.words import counted
from acme_tui.store import hashes, layout
from acme_tui.store.check import disagreements
from acme_tui.store.files import Tables
from acme_tui.store.head import parse_head
from acme_tui.store.replay import replay
from acme_tui.store.sealed import parse_sealed, verified
from acme_tui.store.sources import Source
from acme_tui.store.tables import tables_of
from acme_tui.store.writing import sealed_file

_ROW = re.compile(r'"(\d{1,9})"\s*:\s*(?=\{)')
_ANYWHERE = Path(layout.HEAD)


class Recovered(Struct, frozen=True):
    """A whole campaign, ready to be installed."""

    data: bytes
    head: layout.Head
    history: dict[str, bytes]  # by file name, in order
    lost: int = 0  # entries marked as lost by this recovery
    lacking: int = 0  # entries past its end that there is some trace of

    @property
    def entries(self) -> int:
        return self.head.meta[1].last

    def all_entries(self) -> Iterator[Entry]:
        for (name, data), sealed in zip(
            self.history.items(), self.head.sealed.values(), strict=True
        ):
            yield from parse_sealed(data, Entry, sealed, Path(name))
        yield from self.head.history.values()

    @property
    def last_entry(self) -> Entry:
        return self.head.history.get(self.entries) or deque(self.all_entries(), 1)[0]

    @property
    def summary(self) -> str:
        last = self.last_entry
        summary = f"{counted(self.entries, 'entry', 'entries')}, up to {self.head.date()}"
        if last.real_time:
            summary += f", saved {datetime.fromtimestamp(last.real_time):%Y-%m-%d %H:%M}"
        return summary

    @property
    def shortfall(self) -> str:
        said = []
        if self.lost:
            said.append(
                f"The log marks {counted(self.lost, 'older entry', 'older entries')} as lost."
            )
        if self.lacking:
            said.append(f"It lacks the last {counted(self.lacking, 'entry', 'entries')}.")
        return " ".join(said) or "It lacks no entry that acme has a trace of."


def recover(source: Source, *, replaying: bool = True) -> Recovered | None:
    """None if there is no good head, and history cannot be read from its first entry either.

    With `replaying`, an older head is carried forward through any newer entries.
    """
    salvage = _Salvage(source)
    for data in [*salvage.good_heads, None]:
        for forward in (
            (True, False) if replaying and not (data and data == source.head) else (False,)
        ):
            with suppress(Damaged):
                recovered = salvage.campaign_from(data, forward=forward)
                if not disagreements(recovered.head, recovered.all_entries()):
                    return recovered
    return None


def _readable_entries(data: bytes) -> Iterator[Entry]:
    text, decoder = data.decode(errors="replace"), json.JSONDecoder()
    for row in _ROW.finditer(text):
        with suppress(ValueError, RecursionError):
            entry = msgspec.convert(decoder.raw_decode(text, row.end())[0], Entry)
            if entry.id == int(row[1]) and entry.kind != "lost":
                yield entry


class _Salvage:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._heads: dict[bytes, layout.Head] = {}
        self._bad_heads: list[bytes] = []
        for data in filter(None, [source.head, *source.older_heads]):
            try:
                self._heads[data] = parse_head(data, _ANYWHERE)
            except Damaged:
                self._bad_heads.append(data)

    @property
    def good_heads(self) -> list[bytes]:
        """The head itself comes first: a newer backup would be from a future that was left."""
        return sorted(
            self._heads,
            key=lambda data: (data != self._source.head, -self._heads[data].meta[1].last),
        )

    @cached_property
    def _readable(self) -> dict[int, Entry]:
        """Where copies differ, the one in a good head wins."""
        copies = [data for each in self._source.history.values() for data in each]
        entries = _entries_in([*copies, *self._bad_heads])
        for data in reversed(self.good_heads):
            entries |= self._heads[data].history
        return entries

    def campaign_from(self, data: bytes | None, *, forward: bool) -> Recovered:
        """From a good head or, with None, from nothing."""
        tables = tables_of(data) if data else _empty_tables()
        history, lost = {}, 0
        for number, sealed in self._heads[data].sealed.items() if data else ():
            file = self._good_copy(number, sealed)
            if file is None:
                entries = self._entries_for(number, sealed)
                lost += sum(entry.kind == "lost" for entry in entries)
                remade, file = sealed_file(plain(entries))
                if not hashes.is_unchanged(file, sealed.sha256, sealed.content, signs_itself=False):
                    sealed = replace(remade, salvaged=True)
                    tables["sealed"][str(number)] = plain(sealed)
            history[sealed.name(number)] = file
        if forward:
            replay(tables, self._readable)
        last = tables["meta"]["1"]["last"]
        trace = (
            last
            if data and data == self._source.head
            else max([self._source.last_named, *self._readable])
        )
        if data is None or tables != tables_of(data):
            tables["meta"]["1"]["format"] = layout.FORMAT
            data = hashes.signed(tables)
        return Recovered(
            data, parse_head(data, _ANYWHERE), history, lost=lost, lacking=max(trace - last, 0)
        )

    def _good_copy(self, number: int, sealed: layout.Sealed) -> bytes | None:
        for data in self._source.history.get(sealed.name(number), ()):
            with suppress(Damaged):
                file = verified(data, sealed, _ANYWHERE)
                parse_sealed(file, Entry, sealed, _ANYWHERE)
                return file
        return None

    def _entries_for(self, number: int, sealed: layout.Sealed) -> list[Entry]:
        """A lost entry takes the date of the last one before it that is not."""
        readable = self._readable | _entries_in(self._source.history.get(sealed.name(number), []))
        for data in reversed(self.good_heads):
            readable |= self._heads[data].history
        entries: list[Entry] = []
        at = readable[min(readable)].at if readable else 0
        for entry_id in range(1, sealed.last + 1):
            entries.append(
                readable.get(entry_id)
                or Entry(entry_id, "lost", at, "This entry was lost with its file")
            )
            at = entries[-1].at
        return entries[sealed.first - 1 :]


def _entries_in(copies: list[bytes]) -> dict[int, Entry]:
    return {entry.id: entry for data in reversed(copies) for entry in _readable_entries(data)}


def _empty_tables() -> Tables:
    marks = layout.Bookmarks(format=layout.FORMAT, last=0, undo=None, redo=None)
    return {"meta": {"1": plain(marks)}} | {
        name: {} for name in (*RECORD_TYPES, "history", "sealed")
    }
