"""An open campaign: reading it, and committing an action to it whole or not at all."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.state import State
from acme_tui.rules.clock import Calendar
from acme_tui.rules.refusal import Refusal
from acme_tui.store import files, layout
from acme_tui.store.snapshot import Snapshot
from acme_tui.store.writing import write_draft

T = TypeVar("T")


class Done(Struct, Generic[T], frozen=True):
    value: T
    entries: list[Entry]
    warnings: list[str]


class _Nothing:
    """The past of a campaign about to begin."""

    state = State()
    last_id = 0
    undo_top = redo_top = None

    def entry(self, entry_id: int) -> Entry:
        raise IndexError(entry_id)


class Save:
    lock_timeout = 5.0

    def __init__(
        self, folder: Path, rng: Random | None = None, real_time: Callable[[], float] = time.time
    ) -> None:
        self.folder, self.rng, self.real_time = folder, rng or Random(), real_time
        self._head = folder / layout.HEAD
        self._stamp = self._stat()
        self.snapshot = Snapshot(folder, layout.read(self._head))

    @classmethod
    def create(
        cls,
        folder: Path,
        name: str,
        calendar: Calendar,
        now: int,
        real_time: Callable[[], float] = time.time,
    ) -> "Save":
        from acme_tui.campaign.actions.journal import begin

        draft = Draft(_Nothing(), Random(), real_time)
        begin(draft, name, calendar, now)
        try:
            if folder.exists() and (folder.is_file() or any(folder.iterdir())):
                raise Refusal(
                    f"{folder} already exists. Open it, or pick another name.", field="name"
                )
            folder.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
            with files.locked(folder, cls.lock_timeout):
                if (folder / layout.HEAD).exists():
                    raise Refusal(
                        f"{folder} was just made in another terminal. Open it instead.",
                        field="name",
                    )
                write_draft(folder, None, draft)
        except OSError as error:
            raise Refusal(
                f"{folder} cannot be made: {error.strerror}. Pick another place."
            ) from error
        return cls(folder, real_time=real_time)

    @property
    def state(self) -> State:
        return self.snapshot.state

    def _stat(self) -> tuple[int, int, int] | None:
        try:
            found = self._head.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def reload(self) -> bool:
        """True if the campaign has changed.

        Contents are compared, since a counter would miss an outside edit.
        """
        self._stamp = self._stat()
        data = layout.read(self._head)
        if data == self.snapshot.data:
            return False
        self.snapshot = Snapshot(self.folder, data)
        return True

    def poll(self) -> bool:
        """As `reload`, but cheap enough to call several times a second."""
        return self._stat() != self._stamp and self.reload()

    def rehearse(self, action: Callable[[Draft], T]) -> tuple[T, Draft]:
        """What an action would do, with nothing saved and the campaign's own dice left alone."""
        draft = Draft(self.snapshot, Random(0), self.real_time)
        return action(draft), draft

    def commit(self, action: Callable[[Draft], T], *, only_on: Snapshot | None = None) -> Done[T]:
        """With `only_on`, the action is refused if the campaign has moved on from that snapshot."""
        try:
            with files.locked(self.folder, self.lock_timeout):
                self.reload()
                if only_on and only_on.data != self.snapshot.data:
                    raise Refusal(
                        "Another terminal has just changed the campaign. "
                        "Look at the log, then try again."
                    )
                draft = Draft(self.snapshot, self.rng, self.real_time)
                value = action(draft)
                draft.finish()
                if draft.entries:
                    self.snapshot = write_draft(self.folder, self.snapshot, draft)
                    self._stamp = self._stat()
        except files.Unconfirmed as error:
            self.reload()
            raise Refusal(
                f"The disk did not confirm the save: {error.strerror}. "
                "Look at the log before you do it again."
            ) from error
        except OSError as error:
            raise Refusal(
                f"Not saved: {error.strerror} in {self.folder}. The campaign is as it was. "
                "Free some space or make the folder writable, then try again."
            ) from error
        return Done(value, draft.entries, draft.warnings)
