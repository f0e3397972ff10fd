"""Reading history: newest first, loaded a file at a time, with what later entries say of earlier
ones.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from copy import copy
from itertools import compress
from operator import attrgetter
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past.parts import Parts
from acme_tui.campaign.past.remarks import Remarks
from acme_tui.campaign.past.search import Found
from acme_tui.campaign.past.skills_used import NO_SKILL, was_rolled_with
from acme_tui.campaign.past.wording import change_line, details
from acme_tui.campaign.saved.entries import Entry, Outcome, Row
from acme_tui.campaign.saved.kinds import MARKS, Kind
from acme_tui.campaign.saved.older_facts import with_facts
from acme_tui.rules.skills import skill_key
from acme_tui.rules.words import fold

RETELLING = ("reveal", "correction")
Sieve = Callable[[Sequence[Row]], list[Row]]


class Archive(Protocol):
    """Entries numbered from 1 without gaps."""

    @property
    def last_id(self) -> int: ...
    def entry(self, entry_id: int) -> Entry: ...
    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        """Oldest first: that entry, and as many before it as come in one read."""


class InMemory(Struct):
    """An archive of whole entries."""

    entries: list[Entry]  # numbered from 1

    @property
    def last_id(self) -> int:
        return len(self.entries)

    def entry(self, entry_id: int) -> Entry:
        return self.entries[entry_id - 1]

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        return self.entries[:entry_id]


def continues(archive: Archive, entry: Entry) -> bool:
    """Whether the archive has that entry in its past, as it may not after a restore."""
    return archive.last_id >= entry.id and archive.entry(entry.id) == entry


class Filter(Struct, frozen=True):
    search: str = ""
    persona: int | None = None
    project: int | None = None
    skill: str | None = None
    rolled_with: str | None = None  # by the `persona`: just the rolls in their skill record
    kind: Kind | None = None
    outcome: Outcome | None = None
    since: int | None = None
    until: int | None = None
    session: int | None = None
    hide_undone: bool = False  # and void
    hide_marks: bool = False

    @property
    def narrows(self) -> bool:
        return self != Filter(hide_undone=self.hide_undone, hide_marks=self.hide_marks)

    @property
    def words(self) -> list[str]:
        return fold(self.search).split()

    @property
    def with_marks(self) -> bool:
        """Whether marks can match. Asking for a kind finds it even if it is a mark."""
        return bool(self.kind) or not self.hide_marks

    def by_fields(self, rows: list[Row]) -> list[Row]:
        """Narrow the rows in a pass for each field that is set, which is quicker than one pass."""
        return self._by_roll(self._by_time(self._by_subject(rows)))

    def _by_subject(self, rows: list[Row]) -> list[Row]:
        if self.persona is not None:
            rows = [row for row in rows if self.persona in row.personas]
        if self.project is not None:
            rows = [row for row in rows if row.project == self.project]
        if self.kind:
            rows = [row for row in rows if row.kind == self.kind]
        return rows

    def _by_time(self, rows: list[Row]) -> list[Row]:
        if self.session is not None:
            rows = [row for row in rows if row.session == self.session]
        if self.since is not None:
            rows = [row for row in rows if row.at >= self.since]
        if self.until is not None:
            rows = [row for row in rows if row.at <= self.until]
        return rows

    def _by_roll(self, rows: list[Row]) -> list[Row]:
        if self.outcome:
            outcomes = ("failure", "mishap") if self.outcome == "failure" else (self.outcome,)
            rows = [row for row in rows if row.outcome in outcomes]
        if self.skill:
            key = skill_key(self.skill)
            rows = [row for row in rows if row.skills and key in map(skill_key, row.skills)]
        return rows


def searchable(row: Row) -> str:
    """What a search looks through."""
    return " ".join((row.text, *row.skills, row.by or "", *row.to))


def _retellings(row: Row) -> list[tuple[int | None, int]]:
    """Sessions, each with an entry that this row shows to have been revealed or corrected in it."""
    if row.target and row.kind in RETELLING:
        return [(row.session, row.target)]
    # A players' history holds no remarks, only what came of them.
    corrected_in = row.telling.corrected_in if isinstance(row, Entry) and row.telling else ()
    return [(session, row.id) for session in (row.revealed_in, *corrected_in) if session]


class History:
    def __init__(self, archive: Archive, keep: Sieve | None = None) -> None:
        """With `keep`, only the rows that it picks are held, and they cannot be searched."""
        self._keep = keep
        self._restart(archive)

    def _restart(self, archive: Archive) -> None:
        self.archive = archive
        self.rows: list[Row] = []  # newest first
        self._folded: list[str] = []
        self._unmarked = bytearray()
        self._last_found: Found | None = None
        self._effects: tuple[int, dict[int, list[Row]]] | None = None  # of those from that id on
        self._unread = archive.last_id  # the newest entry that has not been loaded
        self._remarks, self._parts = Remarks(), Parts()
        self.load_older()

    @property
    def complete(self) -> bool:
        return self._unread == 0

    def load_older(self) -> bool:
        """Read one more file. False when there was none left."""
        if self.complete:
            return False
        rows = self.archive.rows_up_to(self._unread)
        self._unread = rows[0].id - 1
        self._take(rows[::-1], at=len(self.rows))
        return True

    def load_back_to(self, entry_id: int) -> "History":
        while self._unread >= entry_id and self.load_older():
            pass
        return self

    def load_all(self) -> "History":
        return self.load_back_to(1)

    def catch_up(self, archive: Archive) -> bool:
        """Move on to a later state. False if it was restored to another, and began again."""
        if archive is self.archive:
            return True
        known = self.archive.last_id
        if not continues(archive, self.archive.entry(known)):
            self._restart(archive)
            return False
        newer = [archive.entry(entry_id) for entry_id in range(archive.last_id, known, -1)]
        self.archive = archive
        self._take(newer, at=0)
        return True

    def detached(self) -> "History":
        """A copy for another thread, which the next action will not change."""
        twin = copy(self)
        twin.rows, twin._folded = self.rows[:], self._folded[:]
        twin._unmarked, twin._last_found = self._unmarked[:], None
        twin._remarks, twin._parts = self._remarks.copy(), self._parts.copy()
        return twin

    def in_memory(self) -> "History":
        """This history with every entry read whole, for a reader who comes back to each often."""
        if isinstance(self.archive, InMemory):
            return self
        return History(InMemory(list(map(self.archive.entry, range(1, self.archive.last_id + 1)))))

    def _take(self, rows: Sequence[Row], at: int) -> None:
        touched, self._effects = self._remarks.take(rows), None
        remarked_on = self._remarks.remarked_on
        if remarked_on:
            rows = [self.current(row) if row.id in remarked_on else row for row in rows]
        if self._keep:
            self.rows[at:at] = self._keep(rows)
        else:
            self._take_searchable(rows, at, changes_older=bool(touched))
            self._parts.take(rows, touched)
        if at == 0:
            for entry_id in touched:
                self._read_again(entry_id)

    def _take_searchable(self, rows: Sequence[Row], at: int, *, changes_older: bool) -> None:
        self.rows[at:at] = rows
        self._folded[at:at] = map(fold, map(searchable, rows))
        self._unmarked[at:at] = bytes(row.kind not in MARKS for row in rows)
        if self._last_found and at == 0 and not changes_older:
            self._last_found.take_newer(self._search(0, len(rows), self._last_found.with_marks))
        else:
            self._last_found = None

    def _read_again(self, entry_id: int) -> None:
        """Bring a loaded row up to date, after a new remark on it."""
        if entry_id <= self._unread:
            return
        entry = self.entry_numbered(entry_id)
        place = bisect_left(self.rows, -entry_id, key=lambda row: -row.id)
        if self._keep:
            is_held = place < len(self.rows) and self.rows[place].id == entry_id
            self.rows[place : place + is_held] = self._keep([entry])
        else:
            self.rows[place], self._folded[place] = entry, fold(searchable(entry))

    def current(self, logged: Row) -> Row:
        return self._remarks.as_it_now_is(logged, lambda remark: remark)

    def entry(self, row: Row) -> Entry:
        """The whole entry, as it now is."""
        return self.entry_numbered(row.id)

    def entry_numbered(self, entry_id: int) -> Entry:
        logged = self.archive.entry(entry_id)
        return with_facts(self._remarks.as_it_now_is(logged, self._as_logged))

    def _as_logged(self, row: Row) -> Entry:
        return self.archive.entry(row.id)

    def undone(self, row: Row) -> bool:
        return self._remarks.undone(row.id)

    def undone_ids(self) -> set[int]:
        """The entries that are undone, as far as history has been loaded."""
        return self._remarks.undone_ids()

    def counts(self, row: Row) -> bool:
        return not (row.void or self._remarks.undone(row.id))

    def parts(self, row: Row) -> list[Entry]:
        """That entry and the others that are one thing with it, oldest first."""
        self.load_back_to(row.part_of or row.id)
        return list(map(self.entry_numbered, self._parts.together_with(row.id, self._remarks)))

    def standing_for(self, entry_id: int) -> int:
        """The entry that this one is folded into, or else itself."""
        return self._parts.folded(self._remarks).get(entry_id, entry_id)

    def one_row_each(self, matches: Sequence[Row]) -> Sequence[Row]:
        """Newest first, with each part that is folded replaced by the row that stands for it."""
        folded = self._parts.folded(self._remarks)
        if not folded:
            return matches
        if len(matches) == self._unmarked.count(1):
            return self._all_but(folded)
        whole = [row for row in matches if row.id not in folded]
        lacking = {folded[row.id] for row in matches if row.id in folded}
        lacking.difference_update(row.id for row in whole)
        whole += [self.rows[self.archive.last_id - entry_id] for entry_id in lacking]
        return sorted(whole, key=attrgetter("id"), reverse=True) if lacking else whole

    def _all_but(self, entry_ids: Iterable[int]) -> list[Row]:
        """The rows less those and the marks. It runs after every action, so it reads no row."""
        wanted, last_id, unread = self._unmarked[:], self.archive.last_id, self._unread
        for entry_id in entry_ids:
            if entry_id > unread:
                wanted[last_id - entry_id] = False
        return list(compress(self.rows, wanted))

    def is_remarked_on(self, row: Row) -> bool:
        return row.id in self._remarks.remarked_on

    def remarks_on(self, row: Row, *kinds: Kind) -> list[Entry]:
        """Those that were not undone, oldest first."""
        return list(map(self._as_logged, self._remarks.on(row.id, *kinds)))

    def void_of(self, row: Row) -> Entry | None:
        return next(iter(self.remarks_on(row, "void")), None)

    def annotations(self, row: Row) -> list[Row]:
        notes = map(self.current, self._remarks.on(row.id, "annotation"))
        return [note for note in notes if not note.void]

    def details(self, row: Row) -> list[str]:
        if not self.is_remarked_on(row):
            return details(self.entry(row))
        notes = [note.text for note in self.annotations(row)]
        return details(self.entry(row)) + notes + self._earlier_readings(row)

    def _earlier_readings(self, row: Row) -> list[str]:
        """What it said before each correction, and when each was made."""
        remarks = self.remarks_on(row, "void", "correction")
        if not remarks:
            return []
        lines, was = [], self._as_logged(row)
        for remark in remarks:
            lines.append(change_line(remark, was))
            was = remark.now or was
        return lines

    def _search(self, start: int, stop: int | None, with_marks: bool) -> Found:
        found = Found((), with_marks, self.rows[start:stop], self._folded[start:stop])
        return found if with_marks else found.where(self._unmarked[start:stop])

    def _containing(
        self, words: list[str], start: int, stop: int | None, with_marks: bool
    ) -> list[Row]:
        """Runs at every keystroke, so it looks only among the last search's matches if it can."""
        if start or stop:
            return self._search(start, stop, with_marks).with_words(words).rows
        found = self._last_found
        if found is None or not found.includes(words, with_marks):
            found = self._search(0, None, with_marks)
        self._last_found = found.with_words(words)
        return self._last_found.rows

    def find(self, wanted: Filter, start: int = 0, stop: int | None = None) -> Sequence[Row]:
        """The matches among the rows loaded so far, from `start` to `stop`, newest first.

        Ask again after `catch_up`, which may add to an earlier answer.
        """
        rows = wanted.by_fields(self._containing(wanted.words, start, stop, wanted.with_marks))
        if (skill := wanted.rolled_with) is not None:
            rows = [row for row in rows if self._was_rolled(row, wanted.persona, skill)]
        if wanted.hide_undone:
            rows = [row for row in rows if not row.covers and self.counts(row)]
        return rows

    def _was_rolled(self, row: Row, persona: int | None, skill: str) -> bool:
        """A task's row tells enough, unless it is the players' copy, which may have no roll."""
        if row.kind == "task" and not isinstance(row, Entry):
            return skill_key(skill) in map(skill_key, row.skills or [NO_SKILL])
        return row.kind in ("task", "contest") and was_rolled_with(self.entry(row), persona, skill)

    def newest_first(self) -> Iterator[Row]:
        """Every row, reading older files only when the caller gets to them."""
        place = 0
        while place < len(self.rows) or self.load_older():
            yield self.rows[place]
            place += 1

    def scan(self, wanted: Filter) -> Iterator[Row]:
        """Every match, newest first, reading older files only when the caller gets to them."""
        start = 0
        while start < len(self.rows) or self.load_older():
            found, before, start = self.find(wanted, start), start, len(self.rows)
            yield from found
            if self._is_past_session(wanted, self.rows[before:start]):
                return

    def _is_past_session(self, wanted: Filter, rows: list[Row]) -> bool:
        """Whether these rows reach back to an earlier session. Only undone rows lie beyond."""
        if wanted.session is None or not wanted.hide_undone:
            return False
        marks = (row for row in rows if row.kind == "session" and self.counts(row))
        return any((row.session or 0) < wanted.session for row in marks)

    def retold_in(self, session: int) -> list[Entry]:
        """Every entry that was revealed or corrected in that session, oldest first."""
        list(self.scan(Filter(session=session, hide_undone=True)))  # which reads back to it
        return self.retold_by_session(only=session)[session]

    def retold_by_session(self, only: int | None = None) -> defaultdict[int, list[Entry]]:
        """As `retold_in`, as far as history has been loaded."""
        found = {
            (session, entry_id)
            for row in self.rows
            for session, entry_id in _retellings(row)
            if session and only in (None, session) and self.counts(row)
        }
        retold = defaultdict(list)
        for session, entry_id in sorted(found):
            if self.counts(entry := self.entry_numbered(entry_id)):
                retold[session].append(entry)
        return retold

    def since(self, entry_id: int, kinds: Container[str] | None = None) -> list[Row]:
        """That entry's row and each after it, oldest first, unless it was undone."""
        rows = self.load_back_to(entry_id).rows[: self.archive.last_id - entry_id + 1]
        if kinds is not None:
            rows = [row for row in rows if row.kind in kinds]
        return [row for row in reversed(rows) if not row.covers and not self.undone(row)]

    def standing_since(self, entry_id: int, kinds: Container[str] | None = None) -> list[Row]:
        """As `since`, without void entries and marks."""
        rows = self.since(entry_id, kinds)
        return [row for row in rows if not row.void and row.kind not in MARKS]

    def caused_by(self, entry_id: int) -> list[Row]:
        """Those that still count, oldest first. One void may ask this of thousands of entries."""
        self.load_back_to(entry_id + 1)
        if self._effects is None or self._effects[0] > entry_id:
            by_cause = defaultdict(list)
            for row in self.standing_since(entry_id + 1):
                if row.caused_by:
                    by_cause[row.caused_by].append(row)
            self._effects = entry_id, by_cause
        return self._effects[1].get(entry_id, [])

    def standing(self, wanted: Filter) -> list[Entry]:
        """Whole entries that match and still count, oldest first."""
        rows = list(self.scan(replace(wanted, hide_undone=True, hide_marks=True)))
        return [self.entry(row) for row in reversed(rows)]
