"""Making the best campaign that each of a source's pasts allows.

The records come from the past's newest good head. A sealed file with no good copy is made again
from the entries of that past that can still be read, with a mark in place of each one that cannot.
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.rules.words import counted
from acme_tui.store import hashes, layout, splices
from acme_tui.store.agreement import disagreements
from acme_tui.store.damage import Damaged
from acme_tui.store.files import Tables
from acme_tui.store.head import parse_head
from acme_tui.store.past_reports import where_they_part
from acme_tui.store.pasts import Past, Pasts
from acme_tui.store.replay import replay
from acme_tui.store.sealed import parse_sealed
from acme_tui.store.sources import Source
from acme_tui.store.tables import tables_of
from acme_tui.store.traces import Entries, HeadTrace
from acme_tui.store.writing import sealed_file

_ANYWHERE = Path(layout.HEAD)
_NAMED_ENTRIES = re.compile(rf"{layout.BACKUPS}/(\d+)")
# A garbled value can make an entry that reads well and does not replay.
Filling = Literal["all that is readable", "only what changes no record"]


class Recovered(Struct, frozen=True):
    """A whole campaign, ready to be installed."""

    data: bytes
    head: layout.Head
    history: dict[str, bytes]  # by file name, in order
    lost: int = 0  # entries marked as lost by this recovery
    lacking: int = 0  # entries past its end that there is some trace of
    missing: list[str] = []  # the sealed files that the lost entries were in
    own_heads: frozenset[bytes] = frozenset()  # those in the source that are of its past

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
        return self.losses or "It lacks no entry that acme has a trace of."

    @property
    def losses(self) -> str:
        said = []
        if self.lost:
            said.append(
                f"The log marks {counted(self.lost, 'older entry', 'older entries')} as lost."
            )
        if self.missing:
            said.append(
                f"If another machine has {', '.join(self.missing[:3])}, copy it into "
                f"{layout.HISTORY}/ and run `acme restore` again."
            )
        if self.lacking:
            said.append(f"It lacks the last {counted(self.lacking, 'entry', 'entries')}.")
        return " ".join(said)


class Salvage(Struct, frozen=True):
    """What a source's files come to."""

    campaign: Recovered  # the past of its head
    others: list[Recovered] = []
    parting: str = ""  # where they part, in words
    too_scant: list[str] = []  # a file of each past that has too little left to make a campaign
    is_joined: bool = False  # an earlier repair made `campaign` out of the others

    @property
    def plan(self) -> list[str]:
        """What a repair would do."""
        campaign = self.campaign
        if not self.parting:
            return [
                f"The newest good backup has {campaign.summary}.",
                campaign.shortfall,
                "Restoring sets the damaged file aside; it deletes nothing.",
            ]
        return [
            "Restoring keeps each past as a campaign. It merges nothing and deletes nothing.",
            f"This one will have {campaign.summary}. {campaign.losses}",
            *(f"A new one will have {other.summary}. {other.losses}" for other in self.others),
            *self.left_out,
        ]

    @property
    def left_out(self) -> list[str]:
        return [
            f"The past in {name} cannot be opened without its {layout.HEAD}, which is not here."
            for name in self.too_scant
        ]


def recover(source: Source, *, replaying: bool = True) -> Salvage | None:
    """None if there is no good head, and history cannot be read from its first entry either.

    With `replaying`, an older head is carried forward through any newer entries.
    """
    pasts = Pasts(source)
    if unspliced := splices.taken_back(pasts):
        pasts = Pasts(unspliced)
    found = _sorted_out(pasts)
    campaigns = [_Rebuilding(pasts, past).best(replaying=replaying) for past in found]
    whole = [campaign for campaign in campaigns if campaign]
    if not whole:
        return None
    if len(found) == 1:
        return Salvage(whole[0])
    scant = [past.tip.name for past, made in zip(found, campaigns, strict=True) if not made]
    return Salvage(whole[0], whole[1:], where_they_part(found, pasts.head), scant)


def _sorted_out(pasts: Pasts) -> list[Past]:
    """Trust the unproved files, unless they do not replay and so were of another past."""
    found = pasts.found()
    if found and not _is_borne_out(pasts, found[0]):
        return pasts.found(trusting=False)
    return found


def _is_borne_out(pasts: Pasts, past: Past) -> bool:
    if not past.has_unproved_files or not past.heads:
        return True
    rebuilding = _Rebuilding(pasts, past)
    return bool(rebuilding.from_head(past.heads[0], "all that is readable", forward=False))


class _Rebuilding:
    def __init__(self, pasts: Pasts, past: Past) -> None:
        self._pasts, self._past, self._files = pasts, past, pasts.files

    def best(self, *, replaying: bool) -> Recovered | None:
        fillings: list[Filling] = ["all that is readable", "only what changes no record"]
        for head in [*self._starts(), None]:
            ways = [True, False] if replaying and not self._is_the_head(head) else [False]
            for filling, forward in product(fillings, ways):
                if recovered := self.from_head(head, filling, forward=forward):
                    return recovered
        return None

    def _starts(self) -> list[HeadTrace]:
        """The head itself comes first: a newer backup would be from a future that was left."""
        past, heads = self._past, self._past.heads
        if past.trunk and (parting := past.trunk.parting(past)):
            heads += [head for head in past.trunk.heads if head.last < parting.earliest]
        return sorted(heads, key=lambda head: (head is not self._pasts.head, -head.last))

    def from_head(
        self, head: HeadTrace | None, filling: Filling, *, forward: bool
    ) -> Recovered | None:
        """Rebuild from a good head or, with None, from nothing. It is None unless it replays."""
        with suppress(Damaged):
            recovered = self._campaign(head, filling, forward=forward)
            if not disagreements(recovered.head, recovered.all_entries()):
                return recovered
        return None

    def _campaign(self, head: HeadTrace | None, filling: Filling, *, forward: bool) -> Recovered:
        tables, sealed = (tables_of(head.data), head.sealed) if head else (_empty_tables(), {})
        history, lost, missing = self._history(sealed, tables, filling)
        if forward and self._past.tip.last > tables["meta"]["1"]["last"]:
            replay(tables, self._past.entries)
        last = tables["meta"]["1"]["last"]
        if head and tables == tables_of(head.data):
            data = head.data
        else:
            tables["meta"]["1"]["format"] = layout.FORMAT
            data = hashes.signed(tables)
        return Recovered(
            data,
            parse_head(data, _ANYWHERE),
            history,
            lost=lost,
            lacking=0 if self._is_the_head(head) else max(self._last_trace() - last, 0),
            missing=missing,
            own_heads=frozenset(each.data for each in self._past.heads),
        )

    def _history(
        self, rows: dict[int, layout.Sealed], tables: Tables, filling: Filling
    ) -> tuple[dict[str, bytes], int, list[str]]:
        """Find or remake each sealed file, and name any remade one in `tables`.

        It gives the files by name, how many entries are lost, and the files that would have them.
        """
        history, lost, missing = {}, 0, []
        for number, named in rows.items():
            sealed, file, marks = self._file_for(number, named, filling)
            history[sealed.name(number)] = file
            lost += marks
            if marks and named.original.sha256 != hashes.UNSIGNED:
                missing.append(named.original.name(number))
            if sealed != named:
                tables["sealed"][str(number)] = plain(sealed)
        return history, lost, missing

    def _is_the_head(self, head: HeadTrace | None) -> bool:
        return head is not None and head is self._pasts.head

    def _last_trace(self) -> int:
        """The newest entry that is known of. Even an empty backup has a number in its name."""
        lasts = [trace.last for trace in (*self._past.traces, *self._past.strays)]
        for trace in self._pasts.traces:
            is_ours = trace.is_damaged and (trace in self._past.traces or not trace.own)
            if is_ours and (named := _NAMED_ENTRIES.match(trace.name)):
                lasts.append(int(named[1]))
        return max(lasts)

    def _file_for(
        self, number: int, named: layout.Sealed, filling: Filling
    ) -> tuple[layout.Sealed, bytes, int]:
        """A sealed file, its row, and how many entries had to be marked as lost in it."""
        for sealed in (named.original, named):
            if file := self._files.good_copy(number, sealed):
                return sealed, file, 0
        entries = _with_lost_marks(self._readable(number, named, filling), named)
        remade, file = sealed_file(plain(entries))
        for sealed in (named.original, named):
            if hashes.is_unchanged(file, sealed.sha256, sealed.content, signs_itself=False):
                return sealed, file, 0
        lost = sum(entry.kind == "lost" for entry in entries)
        return replace(remade, salvaged=True, stands_for=named.original), file, lost

    def _readable(self, number: int, sealed: layout.Sealed, filling: Filling) -> Entries:
        """Where copies differ, the one in a good head wins."""
        readable = self._past.entries | self._files.remains(number, sealed)
        if filling == "only what changes no record":
            readable = {key: entry for key, entry in readable.items() if not entry.changes}
        for head in self._past.heads:
            readable |= head.own
        return readable


def _with_lost_marks(readable: Entries, sealed: layout.Sealed) -> list[Entry]:
    """A lost entry takes the date of the last one before it that is not."""
    entries: list[Entry] = []
    at = readable[min(readable)].at if readable else 0
    for entry_id in range(1, sealed.last + 1):
        entries.append(
            readable.get(entry_id)
            or Entry(entry_id, "lost", at, "This entry was lost with its file")
        )
        at = entries[-1].at
    return entries[sealed.first - 1 :]


def _empty_tables() -> Tables:
    marks = layout.Bookmarks(format=layout.FORMAT, last=0, undo=None, redo=None)
    return {"meta": {"1": plain(marks)}} | {
        name: {} for name in (*RECORD_TYPES, "history", "sealed")
    }
