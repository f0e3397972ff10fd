"""An action's working copy. Nothing in it counts until the store commits it."""

import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar, Unpack

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past.history import Archive, History
from acme_tui.campaign.saved.entries import Change, Entry, Facts, Row
from acme_tui.campaign.saved.kinds import KINDS, Kind
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project, Record
from acme_tui.campaign.saved.state import RECORD_TYPES, State
from acme_tui.rules import limits
from acme_tui.rules.refusal import NeedsUnmasking, Refusal

R = TypeVar("R", bound=Record)


class Past(Archive, Protocol):
    """The saved campaign that a draft starts from."""

    @property
    def state(self) -> State: ...
    @property
    def undo_top(self) -> int | None: ...
    @property
    def redo_top(self) -> int | None: ...


class Actor(Struct, frozen=True):
    """Who is acting. By default, the referee with nothing masked."""

    player: str | None = None
    known: State | None = None  # the records as this actor sees them, if that is not all of them

    @property
    def sees_secrets(self) -> bool:
        return self.known is None


REFEREE = Actor()


def plain(value: object) -> Any:
    """The value as it reads back from JSON, so that saved and fresh values compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


class _WithDraft(Struct, frozen=True):
    """A saved history, as it will be once some entries have been added."""

    saved: Archive
    added: tuple[Entry, ...]

    @property
    def last_id(self) -> int:
        return self.saved.last_id + len(self.added)

    def entry(self, entry_id: int) -> Entry:
        own = entry_id - self.saved.last_id - 1
        return self.added[own] if own >= 0 else self.saved.entry(entry_id)

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        own = entry_id - self.saved.last_id
        return self.added[:own] if own > 0 else self.saved.rows_up_to(entry_id)


class _NoHistory(Struct, frozen=True):
    state: State
    last_id: int = 0
    undo_top: int | None = None
    redo_top: int | None = None

    def entry(self, entry_id: int) -> Entry:
        raise IndexError(entry_id)

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        return []


def without_history(state: State) -> Past:
    return _NoHistory(state)


def trial_on(state: State, actor: Actor) -> "Draft":
    """A draft of those records alone, which is never saved and has dice of its own."""
    return Draft(without_history(state), Random(0), actor=actor)


class Draft:
    def __init__(
        self,
        past: Past,
        rng: Random,
        real_time: Callable[[], float] = time.time,
        *,
        actor: Actor = REFEREE,
        history: History | None = None,
    ) -> None:
        """`history` saves reading again what the caller has already loaded."""
        self.past, self.rng, self.actor = past, rng, actor
        self.state = past.state.copy()
        self.undo_top, self.redo_top = past.undo_top, past.redo_top
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.public_warnings: list[str] = []
        self._real_time, self._history = real_time, history
        self._unlogged: list[Change] = []
        self._finished = 0
        self.on_progress: Callable[[float], None] | None = None
        self._progress_due = time.monotonic() + 1

    def report_progress(self, share: float) -> None:
        """Passed on only once the action has taken a second, and then five times a second."""
        if self.on_progress and time.monotonic() >= self._progress_due:
            self._progress_due = time.monotonic() + 0.2
            self.on_progress(share)

    @property
    def known(self) -> State:
        """What typed names are looked up in."""
        return self.actor.known or self.state

    def persona(self, who: str | Persona) -> Persona:
        """Find a persona by name, or as a screen showed it."""
        if isinstance(who, str):
            who = self.known.persona(limits.no_longer("The name", who, limits.LINE))
        persona = self.current(who)
        self.require_visible(persona)
        return persona

    def project(self, which: str | Project) -> Project:
        if isinstance(which, str):
            which = self.known.project(limits.no_longer("The name", which, limits.LINE))
        return self.current(which)

    def require_visible(self, persona: Persona) -> None:
        if not persona.npc or self.actor.sees_secrets:
            return
        if self.actor.player is None:
            raise NeedsUnmasking
        raise Refusal(f"{self.known.personas[persona.id].name} is one of the referee's personas.")

    def history_back_to(self, entry_id: int) -> History:
        """The saved history, loaded at least that far. It lacks this draft's own entries."""
        if self._history is None or self._history.archive is not self.past:
            self._history = History(self.past)
        return self._history.load_back_to(entry_id)

    def history_with_own(self, entry_id: int) -> History:
        """As `history_back_to`, but as it would read if this draft were saved now."""
        history = self.history_back_to(entry_id).detached()
        history.catch_up(_WithDraft(self.past, tuple(self.entries)))
        return history

    def standing_entry(self, entry_id: int) -> Entry:
        """A saved entry as it now is, unless it was undone."""
        history = self.history_back_to(self.entry(entry_id).id)
        entry = history.entry_numbered(entry_id)
        if history.undone(entry):
            covered = self.entry(self.redo_top).covers if self.redo_top else None
            can_redo = covered and covered[0] <= entry_id <= covered[1]
            way = " Redo it first." if can_redo else ""
            raise Refusal(f"That entry was undone, and counts in nothing.{way}")
        return entry

    def is_in_last_action(self, entry_id: int) -> bool:
        """Whether one undo would take it back."""
        top = self.undo_top
        return top is not None and (self.entry(top).began or top) <= entry_id <= top

    def warn(self, text: str, *, public: bool = False) -> None:
        """Add a warning. Only a `public` one shows on a screen that players can see."""
        self.warnings.append(text)
        if public:
            self.public_warnings.append(text)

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

    def latest(self, wanted: Callable[[Entry], bool]) -> int | None:
        """The id of the last such entry that this draft has logged or corrected."""
        for logged in reversed(self.entries):
            entry = logged.now if logged.kind == "correction" and logged.now else logged
            if wanted(entry):
                return entry.id
        return None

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
        """Change the fields that differ from `seen`, but never over another terminal's edit."""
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

    def log(self, kind: Kind, text: str, **facts: Unpack[Facts]) -> Entry:
        """Add an entry, which takes with it every change made since the last one."""
        clock = self.state.clock
        today = Facts(at=clock.now, session=clock.session if clock.in_session else None)
        changes, self._unlogged = tuple(self._unlogged), []
        entry = Entry(
            id=self.next_id,
            kind=KINDS[kind].under or kind,
            subkind=kind,
            text=text,
            real_time=int(self._real_time()),
            by=self.actor.player,
            changes=changes,
            **today | facts,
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
