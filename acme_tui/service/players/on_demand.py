"""The players' view for one command, which builds only the entries that it asks for.

Unlike the view that a screen or a program is given, it keeps a way to the referee's history.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import filterfalse, pairwise

from acme_tui.campaign.past.history import RETELLING, History
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.state import State
from acme_tui.service.players.building import players_number, public_texts
from acme_tui.service.players.entries import (
    is_one_passage,
    is_shown,
    with_passages_joined,
    with_public_notes,
)
from acme_tui.service.players.knowledge import Knowledge, open_kinds
from acme_tui.service.players.records import players_state
from acme_tui.service.view import View

_AT_ONCE = 64
Guarding = Callable[[], AbstractContextManager[None]]


def _unseen(outline: History, knowledge: Knowledge) -> set[int]:
    rows = outline.rows
    if "time" in open_kinds():  # half of the outline, and there only to be joined up
        rows = [row for row in rows if row.kind != "time" or row.secret or row.void]
    return outline.undone_ids() | {row.id for row in rows if not is_shown(row, knowledge)}


class _ShownArchive:
    def __init__(self, outline: History, knowledge: Knowledge, guarding: Guarding) -> None:
        """Players see every entry that the `outline` leaves out, unless it was undone."""
        self._outline, self._knowledge, self._guarding = outline, knowledge, guarding
        unseen = _unseen(outline, knowledge)
        self._shown = list(filterfalse(unseen.__contains__, range(1, outline.archive.last_id + 1)))
        passages = [row for row in outline.rows if row.kind == "time" and row.id not in unseen]
        joined = {
            earlier.id
            for later, earlier in pairwise(passages)
            if unseen.issuperset(range(earlier.id + 1, later.id)) and is_one_passage(earlier, later)
        }
        self.source_ids = list(filterfalse(joined.__contains__, self._shown))
        self.last_id = len(self.source_ids)
        self._built = lru_cache(maxsize=None)(self._build)

    def _build(self, entry_id: int) -> Entry:
        after = self.source_ids[entry_id - 2] if entry_id > 1 else 0
        first = bisect_left(self._shown, after + 1)
        last = bisect_left(self._shown, self.source_ids[entry_id - 1], first)
        parts = [self._outline.entry_numbered(each) for each in self._shown[first : last + 1]]
        shown = [with_public_notes(part, self._outline, self._knowledge) for part in parts]
        (entry,) = with_passages_joined(shown) if shown[1:] else filter(None, shown)
        entry.id, entry.caused_by = entry_id, players_number(self.source_ids, parts[-1].caused_by)
        entry.part_of = None  # only the app's log folds entries
        return entry

    def entry(self, entry_id: int) -> Entry:
        with self._guarding():
            return self._built(entry_id)

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        with self._guarding():
            return list(map(self._built, range(max(entry_id - _AT_ONCE, 0) + 1, entry_id + 1)))

    def retold_in(self, session: int) -> list[Entry]:
        remarks = (row for row in self._outline.rows if row.session == session)
        targets = {row.target for row in remarks if row.target and row.kind in RETELLING}
        numbers = (players_number(self.source_ids, target) for target in sorted(targets))
        return [self.entry(number) for number in numbers if number]


class ShownHistory(History):
    def __init__(self, shown: _ShownArchive) -> None:
        super().__init__(shown)
        self._shown = shown

    def retold_in(self, session: int) -> list[Entry]:
        return self._shown.retold_in(session)

    def source_id(self, entry_id: int) -> int:
        """The referee's own number for one of its entries."""
        return self._shown.source_ids[entry_id - 1]


def view_on_demand(
    state: State, outline: History, knowledge: Knowledge, guarding: Guarding
) -> View:
    """Whatever it reads later, it reads within `guarding`."""
    history = ShownHistory(_ShownArchive(outline, knowledge, guarding))
    shown = players_state(state, knowledge)
    texts = public_texts(state, shown, outline)
    return View(shown, history, public_texts=texts, player=knowledge.player)
