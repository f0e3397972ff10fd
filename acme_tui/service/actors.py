"""What every actor can be asked, and the referee with nothing masked.

The other actor, for the mask and for a player, is in `restricted.py`.
"""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.operations.base import Operation
from acme_tui.service.consequences import names_learnt, what_follows
from acme_tui.service.open_save import OpenSave
from acme_tui.service.view import View

R = TypeVar("R")
P = TypeVar("P")
Guard = Callable[[Draft], None]  # it may refuse, under the lock, before the operation runs
_MOST_FOLLOWED = 20


class Done(Struct, frozen=True):
    """What an operation did, as its actor may see it."""

    entries: list[Entry]
    warnings: list[str]
    last_kind: Kind | None = None  # None if nothing changed
    new_record: int | None = None  # the id of the record that it made


def done_by(draft: Draft, entries: list[Entry], warnings: list[str]) -> Done:
    made = (each.id for entry in draft.entries for each in entry.changes if each.old is None)
    last_kind = draft.entries[-1].kind if draft.entries else None
    return Done(entries, warnings, last_kind, next(made, None))


class Acting(Protocol):
    def require(self, what: str) -> None:
        """Refuse what `permissions` does not list for this actor."""

    def must_propose(self, operation: Operation[Any, Any]) -> bool:
        """Whether this actor may only leave it for the referee."""

    def look(self) -> View:
        """The campaign as it was last read."""

    def preview(self, operation: Operation[Any, P]) -> P:
        """Preview the operation on what was last looked at."""

    def commit(self, operation: Operation[R, Any], guard: Guard) -> tuple[R, Done]: ...

    def rehearse(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """As `commit`, with nothing saved."""

    def logged_after(self, entry_id: int) -> list[Entry]:
        """The entries newer than that one of the referee's, in what was last looked at."""

    def entry_id(self, row: Row) -> int:
        """The number that operations know an entry of the view by."""


class RefereeActor:
    def __init__(self, save: OpenSave) -> None:
        self._save, self._looked_at = save, save.snapshot

    def require(self, what: str) -> None:
        """The referee may do anything."""

    def must_propose(self, operation: Operation[Any, Any]) -> bool:
        return False

    def look(self) -> View:
        self._looked_at = self._save.snapshot
        return View(self._save.state, self._save.history(), shows_secrets=True)

    def preview(self, operation: Operation[Any, P]) -> P:
        return operation.preview(self._trial_draft())

    def commit(self, operation: Operation[R, Any], guard: Guard) -> tuple[R, Done]:
        def act(draft: Draft) -> R:
            guard(draft)
            return self._save.run_and_settle(operation, draft)

        result, draft = self._save.commit(act, history=self._save.history())
        return result, self._done(draft)

    def rehearse(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        draft = self._trial_draft()
        return self._save.run_and_settle(operation, draft), self._done(draft)

    def logged_after(self, entry_id: int) -> list[Entry]:
        last = self._looked_at.last_id
        newer = range(max(entry_id, last - _MOST_FOLLOWED) + 1, last + 1)
        return list(map(self._looked_at.entry, newer))

    def entry_id(self, row: Row) -> int:
        return row.id

    def _trial_draft(self) -> Draft:
        """A draft that is never saved, with dice of its own."""
        return Draft(self._looked_at, Random(0), history=self._save.loaded_history)

    def _done(self, draft: Draft) -> Done:
        warnings = what_follows(draft.past.state, draft.state) + draft.warnings
        warnings += names_learnt(draft)
        return done_by(draft, draft.entries, warnings)
