"""Replacing a campaign's files. Nothing is ever deleted, only set aside."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from acme_tui.store import files, layout, rotation, sources
from acme_tui.store.salvage import Recovered
from acme_tui.store.save import Save


class Installing:
    """Keeps each file that it replaces in a new folder under `set-aside`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._aside = folder, rotation.next_aside(folder)

    @classmethod
    @contextmanager
    def under_lock(cls, folder: Path) -> Iterator["Installing"]:
        folder.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
        with files.locked(folder, Save.lock_timeout):
            yield cls(folder)

    @property
    def way_back(self) -> str:
        if not self._aside.exists():
            return ""
        return f" What it replaced is in {self._aside}, which `acme restore` can bring back."

    def _copy_aside(self, path: Path) -> None:
        shutil.copy2(path, rotation.place_aside(self._folder, self._aside, path))

    def _move_aside(self, path: Path) -> None:
        path.rename(rotation.place_aside(self._folder, self._aside, path))

    def put(self, path: Path, data: bytes) -> None:
        if path.exists():
            if path.read_bytes() == data:
                return
            self._copy_aside(path)
        files.write_whole(path, data, like=self._folder / layout.HEAD)

    def install(self, recovered: Recovered, *, keep_backups: bool) -> None:
        """Sealed files first and the head last, as in any commit."""
        folder, head = self._folder, self._folder / layout.HEAD
        if head.exists():  # even if it stays, so that what is set aside is a whole campaign
            self._copy_aside(head)
        parents = (folder, files.subfolder(folder, layout.BACKUPS))
        homes = [files.subfolder(parent, layout.HISTORY) for parent in parents]
        for home in homes:
            for name, data in recovered.history.items():
                self.put(home / name, data)
        self.put(head, recovered.data)
        # Left where they are, the files of another past could be taken for this one's.
        for home in homes:
            self._move_others_aside(home, recovered)
        self._move_heads_aside(recovered.own_heads if keep_backups else frozenset())
        rotation.set_aside_newer(folder, recovered.entries, self._aside)
        rotation.keep_head(folder, recovered.entries, recovered.data)

    def _move_others_aside(self, home: Path, recovered: Recovered) -> None:
        for path in list(home.glob("[!.]*.json*")):
            if path.name not in recovered.history:
                self._move_aside(path)

    def _move_heads_aside(self, but: frozenset[bytes]) -> None:
        for name, data in sources.read_folder(self._folder).heads.items():
            path = self._folder / name
            stays = name == layout.HEAD or data in but or path.name.startswith("format-")
            if not stays and path.exists():
                self._move_aside(path)
