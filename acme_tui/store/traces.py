"""What each file tells of a campaign's history, and whether two files tell the same."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from acme_tui.campaign.saved.entries import Entry
from acme_tui.store import conflicts, files, hashes, layout
from acme_tui.store.damage import Damaged
from acme_tui.store.head import parse_head
from acme_tui.store.layout import Sealed
from acme_tui.store.sealed import parse_sealed, verified
from acme_tui.store.sources import Source
from acme_tui.store.tables import tables_of

_ROW = re.compile(r'"(\d{1,9})"\s*:\s*(?=\{)')
Entries = dict[int, Entry]


def readable_entries(data: bytes) -> Entries:
    """Whatever entries can still be made out in a damaged file."""
    text, decoder, entries = data.decode(errors="replace"), json.JSONDecoder(), {}
    for row in _ROW.finditer(text):
        with suppress(ValueError, RecursionError):
            entry = msgspec.convert(decoder.raw_decode(text, row.end())[0], Entry)
            if entry.id == int(row[1]) and entry.kind != "lost":
                entries[entry.id] = entry
    return entries


class SealedFiles:
    """A source's sealed files. Each is read when it is first asked for."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._entries: dict[Sealed, Entries] = {}
        self._remains: dict[Sealed, Entries] = {}

    def good_copy(self, number: int, sealed: Sealed) -> bytes | None:
        path = Path(layout.HISTORY, sealed.name(number))
        for data in self._source.copies_of(path.name):
            with suppress(Damaged):
                file = verified(data, sealed, path)
                parse_sealed(file, Entry, sealed, path)
                return file
        return None

    def entries(self, number: int, sealed: Sealed) -> Entries:
        """Those of a good copy, without the lost ones."""
        if sealed not in self._entries:
            file = self.good_copy(number, sealed.original) or self.good_copy(number, sealed)
            entries = parse_sealed(file, Entry, sealed, Path(sealed.name(number))) if file else []
            self._entries[sealed] = {each.id: each for each in entries if each.kind != "lost"}
        return self._entries[sealed]

    def remains(self, number: int, sealed: Sealed) -> Entries:
        """What can be read in the copies under its own name, however damaged."""
        if sealed not in self._remains:
            self._remains[sealed] = {}
            for name in dict.fromkeys([sealed.name(number), sealed.original.name(number)]):
                for data in self._source.copies_of(name):
                    self._remains[sealed] = readable_entries(data) | self._remains[sealed]
        return self._remains[sealed]


class Trace:
    """A run of entries in one file."""

    def __init__(
        self,
        name: str,
        own: Entries,
        *,
        is_damaged: bool = False,
        is_side: bool = False,
        sealed: dict[int, Sealed] | None = None,
    ) -> None:
        """`is_side` is for one side of a file with conflict markers."""
        self.name, self.own, self.sealed = name, own, sealed or {}
        self.is_damaged, self.is_side = is_damaged, is_side
        self.first, self.last = min(own, default=1), max(own, default=0)

    def entry(self, entry_id: int) -> Entry | None:
        return self.own.get(entry_id)

    def remnant(self, entry_id: int) -> Entry | None:
        """As `entry`, or else from a damaged copy of a file that this one names."""
        return self.entry(entry_id)


class HeadTrace(Trace):
    """A good head. Through the hashes of its sealed files, it tells of all its history."""

    def __init__(self, name: str, data: bytes, files: SealedFiles, *, is_side: bool) -> None:
        self.data, self.head, self._files = data, parse_head(data, Path(name)), files
        super().__init__(name, self.head.history, is_side=is_side, sealed=self.head.sealed)
        self.first, self.last = 1, self.head.meta[1].last

    @cached_property
    def _file_numbers(self) -> list[int]:
        """The number of the file that holds each sealed entry in turn."""
        spans = self.sealed.items()
        return [number for number, each in spans for _ in range(each.first, each.last + 1)]

    def entry(self, entry_id: int) -> Entry | None:
        if entry_id > len(self._file_numbers):
            return self.own.get(entry_id)
        number = self._file_numbers[entry_id - 1]
        return self._files.entries(number, self.sealed[number]).get(entry_id)

    def remnant(self, entry_id: int) -> Entry | None:
        entry = self.entry(entry_id)
        if entry or entry_id > len(self._file_numbers):
            return entry
        number = self._file_numbers[entry_id - 1]
        return self._files.remains(number, self.sealed[number]).get(entry_id)


def head_traces(name: str, data: bytes, files: SealedFiles) -> Iterator[Trace]:
    """One for a head, good or damaged; or one for each side of a conflict."""
    sides = conflicts.sides(data)
    for side in sides:
        try:
            yield HeadTrace(name, side, files, is_side=len(sides) > 1)
        except Damaged:
            yield Trace(name, readable_entries(side), is_damaged=True, is_side=len(sides) > 1)


def sealed_trace(name: str, source: Source) -> Trace:
    """Trace a sealed file that no good head names. Only the hash in its name can vouch for it."""
    place, entries = f"{layout.HISTORY}/{name}", Entries()
    for data in source.copies_of(name):
        own = readable_entries(data)
        entries = own | entries
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            number = int(name.partition("-")[0])
            for file in (data, files.encode(tables_of(data))):  # as it is, or as acme laid it out
                sealed = Sealed(min(own), max(own), hashes.sha256(file), hashes.content_hash(file))
                if sealed.name(number) == name and len(own) == sealed.last - sealed.first + 1:
                    return Trace(place, own, sealed={number: sealed})
    return Trace(place, entries, is_damaged=True)


class Parting(Struct, frozen=True):
    """The first entry that differs is one of these. They are the same unless a file is missing."""

    earliest: int
    latest: int


def compare(one: Trace, other: Trace) -> Parting | Literal["same", "unknown"]:
    """They are the same if they agree as far as both go, and can be seen to agree at that end."""
    start, end = max(one.first, other.first), min(one.last, other.last)
    agreed, differing_files = _compare_files(one, other, start)
    for entry_id in range(agreed + 1, end + 1):
        if _differ_at(one, other, entry_id):
            return _by_hash(differing_files, agreed, entry_id) or Parting(agreed + 1, entry_id)
        if (kept := one.remnant(entry_id)) and kept == other.remnant(entry_id):
            agreed = entry_id
    if start <= end <= agreed:
        return "same"
    return _by_hash(differing_files, agreed, end) or "unknown"


def _compare_files(one: Trace, other: Trace, start: int) -> tuple[int, list[tuple[Sealed, Sealed]]]:
    """The last entry up to which their sealed files agree, and the pairs of files that differ."""
    agreed, differing = start - 1, []
    for number in sorted(one.sealed.keys() & other.sealed.keys()):
        mine, theirs = one.sealed[number].original, other.sealed[number].original
        if not mine.is_same_file(theirs):
            differing.append((mine, theirs))
        elif mine.first <= agreed + 1:
            agreed = mine.last
    return agreed, differing


def _by_hash(differing: list[tuple[Sealed, Sealed]], agreed: int, end: int) -> Parting | None:
    """Two hashes for one place show that the entries differ, even if the files are gone."""
    for mine, theirs in differing:
        last = min(mine.last, theirs.last)
        if agreed < last <= end and not (mine.salvaged or theirs.salvaged):
            return Parting(agreed + 1, last)
    return None


def _differ_at(one: Trace, other: Trace, entry_id: int) -> bool:
    """Whether they have different entries there, and not just one that is damaged."""
    first, second = one.entry(entry_id), other.entry(entry_id)
    if not (first and second) or first == second:
        return False
    # An entry that was edited or garbled still has the moment at which it was saved.
    is_damaged = any(trace.is_damaged and not trace.is_side for trace in (one, other))
    return not (is_damaged and first.real_time == second.real_time)
