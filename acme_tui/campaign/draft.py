"""An action's working copy. Nothing in it counts until the store commits it."""

import time
from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from acme_tui.campaign.entries import Change, Entry, Kind
from acme_tui.campaign.records import Record
from acme_tui.campaign.state import RECORD_TYPES, State
from acme_tui.rules.refusal import Refusal

R = TypeVar("R", bound=Record)


class Past(Protocol):
    """The saved campaign that a draft starts from."""

    @property
    def state(self) -> State: ...
    @property
    def last_id(self) -> int: ...
    @property
    def undo_top(self) -> int | None: ...
    @property
    def redo_top(self) -> int | None: ...
    def entry(self, entry_id: int) -> Entry: ...


def plain(value: object) -> Any:
    """As it reads back from JSON, so that saved and fresh values compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Draft:
    def __init__(self, past: Past, rng: Random, real_time: Callable[[], float] = time.time) -> None:
        self.past = past
        self.state = past.state.copy()
        self.rng = rng
        self.undo_top, self.redo_top = past.undo_top, past.redo_top
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self._real_time = real_time
        self._unlogged: list[Change] = []
        self._finished = 0

    @property
    def next_id(self) -> int:
        return self.past.last_id + len(self.entries) + 1

    def entry(self, entry_id: int) -> Entry:
        if not 1 <= entry_id < self.next_id:
            raise Refusal(
                f"There is no entry {entry_id}. The log runs from 1 to {self.next_id - 1}."
            )
        own = entry_id - self.past.last_id - 1
        return self.entries[own] if own >= 0 else self.past.entry(entry_id)

    def current(self, seen: R) -> R:
        """The record as it stands now, which may not be as a screen last showed it."""
        record: R | None = self.state.table(seen.table).get(seen.id)
        if record is None:
            raise Refusal(
                f"{getattr(seen, 'name', 'That')} was removed in another terminal. "
                "Nothing was changed."
            )
        return record

    def edited(self, seen: R, fields: dict[str, Any]) -> R:
        """Only the fields that differ from `seen` change, and never over another terminal's
        edit.
        """
        record = self.current(seen)
        wanted = {name: value for name, value in fields.items() if value != getattr(seen, name)}
        for name, value in wanted.items():
            if getattr(record, name) not in (getattr(seen, name), value):
                raise Refusal(
                    f"Another terminal has just changed the {name}. "
                    "Close this and open it again to see."
                )
        return replace(record, **wanted)

    def put(self, record: R) -> R:
        rows = self.state.table(record.table)
        before = rows.get(record.id)
        if before is None:
            self._unlogged.append(Change(record.table, record.id, None, plain(record)))
        elif names := [
            name
            for name in record.__struct_fields__
            if getattr(record, name) != getattr(before, name)
        ]:
            old, new = (
                plain({name: getattr(each, name) for name in names}) for each in (before, record)
            )
            self._unlogged.append(Change(record.table, record.id, old, new))
        rows[record.id] = record
        return record

    def remove(self, record: Record) -> None:
        self._unlogged.append(Change(record.table, record.id, plain(self.current(record)), None))
        del self.state.table(record.table)[record.id]

    def replay(self, change: Change) -> None:
        """Make a logged change again, if the record still holds its old values."""
        record = self.state.table(change.table).get(change.id)
        fields = plain(record) if record else {}
        record_type = RECORD_TYPES[change.table]
        if record is None or change.old is None:
            matches = record is None and change.old is None
        else:  # typed, so that a field added since the change was logged has its default
            matches = record == msgspec.convert(fields | change.old, record_type)
        if not matches:
            raise Refusal(
                f"The {change.table} table does not match its history. Run `acme check` to see how."
            )
        if change.new is None:
            self.remove(self.state.table(change.table)[change.id])
        else:
            self.put(msgspec.convert(fields | change.new, record_type))

    def log(self, kind: Kind, text: str, **facts: Any) -> Entry:
        """Add an entry, which takes with it every change made since the last one."""
        clock = self.state.clock
        facts.setdefault("session", clock.session if clock.in_session else None)
        changes, self._unlogged = tuple(self._unlogged), []
        entry = Entry(
            self.next_id,
            kind,
            clock.now,
            text,
            real_time=int(self._real_time()),
            changes=changes,
            **facts,
        )
        self.entries.append(entry)
        return entry

    def finish(self, *, undoable: bool = True) -> None:
        """Close an action: the entries since the last one closed will be undone together."""
        assert not self._unlogged, "every change belongs to an entry"
        entries, self._finished = self.entries[self._finished :], len(self.entries)
        if entries and undoable:
            entries[-1].began = entries[0].id if len(entries) > 1 else None
            entries[-1].follows = self.undo_top
            self.undo_top, self.redo_top = entries[-1].id, None
