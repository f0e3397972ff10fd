"""An open campaign: reading it, and committing an action to it whole or not at all."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TypeVar

from acme_tui.campaign.draft import REFEREE, Actor, Draft, without_history
from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.state import State
from acme_tui.rules.refusal import Refusal
from acme_tui.store import files, layout
from acme_tui.store.snapshot import Snapshot
from acme_tui.store.tables import HeadTables
from acme_tui.store.writing import write_draft

T = TypeVar("T")


def _is_taken(folder: Path) -> bool:
    if not folder.exists():
        return False
    return folder.is_file() or any(path.name != files.LOCK for path in folder.iterdir())


class Save:
    lock_timeout = 5.0

    def __init__(
        self, folder: Path, rng: Random | None = None, real_time: Callable[[], float] = time.time
    ) -> None:
        self.folder, self.rng, self.real_time = folder, rng or Random(), real_time
        self._head = folder / layout.HEAD
        self._stamp = self._stat()
        self._tables: HeadTables | None = None  # as this process last wrote them
        self.snapshot = Snapshot(folder, layout.read(self._head))

    @classmethod
    def create(
        cls,
        folder: Path,
        begin: Callable[[Draft], None],
        real_time: Callable[[], float] = time.time,
    ) -> "Save":
        draft = Draft(without_history(State()), Random(), real_time)
        begin(draft)
        try:
            if _is_taken(folder):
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
                write_draft(folder, None, draft, HeadTables(None))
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
        self.snapshot, self._tables = Snapshot(self.folder, data), None
        return True

    @property
    def is_behind(self) -> bool:
        """Whether the head has been replaced since it was last read."""
        return self._stat() != self._stamp

    def poll(self) -> bool:
        """As `reload`, but cheap enough to call many times a second."""
        return self.is_behind and self.reload()

    def commit(
        self,
        action: Callable[[Draft], T],
        *,
        actor: Actor = REFEREE,
        history: History | None = None,
    ) -> tuple[T, Draft]:
        """Run an action on the newest state, under the lock, and save what it did."""
        try:
            with files.locked(self.folder, self.lock_timeout):
                self.reload()
                draft = Draft(self.snapshot, self.rng, self.real_time, actor=actor, history=history)
                value = action(draft)
                draft.finish()
                if draft.entries:
                    tables, self._tables = self._tables or HeadTables(self.snapshot.data), None
                    self.snapshot = write_draft(self.folder, self.snapshot, draft, tables)
                    self._tables = tables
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
        return value, draft
