"""Entries that are parts of one thing: a call and its roll, a passage of time, a recovery."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from acme_tui.campaign.past.remarks import Remarks
from acme_tui.campaign.saved.entries import Row


class Parts:
    """Each part names the first. The newest stands for them all, unless it was taken back."""

    def __init__(self) -> None:
        self._later: dict[int, tuple[int, ...]] = {}  # by the first part
        self._first: dict[int, int] = {}  # by each later part
        self._passages: set[int] = set()
        self._folded: dict[int, int] = {}
        self._unfolded: set[int] = set()  # the first parts of those to be worked out again

    def copy(self) -> "Parts":
        twin = Parts()
        twin._later, twin._first = dict(self._later), dict(self._first)
        twin._passages, twin._unfolded = set(self._passages), set(self._unfolded)
        twin._folded = dict(self._folded)
        return twin

    def take(self, rows: Sequence[Row], remarked_on: Iterable[int]) -> None:
        grown = self._add([row for row in rows if row.part_of])
        reversed_ids = [range(row.covers[0], row.covers[1] + 1) for row in rows if row.covers]
        for entry_id in chain(grown, remarked_on, *reversed_ids):
            if (first := self._first.get(entry_id, entry_id)) in self._later:
                self._unfolded.add(first)

    def _add(self, parts: list[Row]) -> Iterable[int]:
        """Note these later parts, and give the first parts that they belong to."""
        later: defaultdict[int, list[int]] = defaultdict(list)
        for row in parts:
            first = row.part_of or row.id
            later[first].append(row.id)
            self._first[row.id] = first
            if row.kind == "time":
                self._passages.add(first)
        for first, ids in later.items():
            self._later[first] = tuple(sorted([*self._later.get(first, ()), *ids]))
        return later

    def together_with(self, entry_id: int, remarks: Remarks) -> list[int]:
        """Oldest first. What is undone stands apart from the rest, and so does void time."""
        first = self._first.get(entry_id, entry_id)
        if first not in self._later:
            return [entry_id]
        return next(ids for ids in self._by_standing(first, remarks) if entry_id in ids)

    def _by_standing(self, first: int, remarks: Remarks) -> Iterable[list[int]]:
        alike: defaultdict[tuple[bool, bool], list[int]] = defaultdict(list)
        for entry_id in (first, *self._later[first]):
            is_void_time = first in self._passages and bool(remarks.on(entry_id, "void"))
            alike[remarks.undone(entry_id), is_void_time].append(entry_id)
        return alike.values()

    def folded(self, remarks: Remarks) -> Mapping[int, int]:
        """For each part that another stands for, that other."""
        while self._unfolded:
            for *earlier, newest in self._by_standing(self._unfolded.pop(), remarks):
                self._folded |= dict.fromkeys(earlier, newest)
                self._folded.pop(newest, None)
        return self._folded
