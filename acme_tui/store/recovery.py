"""Portable backups, and putting a campaign right. Nothing is ever deleted, only set aside."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from acme_tui.campaign.past.history import continues
from acme_tui.rules.refusal import Refusal
from acme_tui.store import files, layout, paths, rotation, sources
from acme_tui.store.check import check
from acme_tui.store.salvage import Recovered, recover
from acme_tui.store.save import Save
from acme_tui.store.sealed import read_sealed
from acme_tui.store.snapshot import Snapshot


def portable_name(folder: Path) -> str:
    return f"{folder.name}-{datetime.now():%Y%m%d-%H%M%S}.zip"


def write_portable(snapshot: Snapshot, path: Path) -> None:
    """The files that a head names never change, so play can go on meanwhile."""
    if paths.is_backup(path) and not _supersedes(snapshot, path):
        raise Refusal(
            f"{path} is a backup with entries that this campaign lacks. Pick another name.",
            field="file",
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(layout.HEAD, snapshot.data)
        for number, sealed in snapshot.head.sealed.items():
            data = read_sealed(snapshot.folder, number, sealed)
            archive.writestr(f"{layout.HISTORY}/{sealed.name(number)}", data)
    files.write_whole(path, packed.getvalue())


def _supersedes(snapshot: Snapshot, path: Path) -> bool:
    try:
        return continues(snapshot, read_portable(path).last_entry)
    except Refusal:
        return False


def read_portable(path: Path) -> Recovered:
    source = sources.read_zip(path)
    recovered = recover(source)
    if recovered is None:
        fault = "its campaign.json is damaged" if source.head else "it has no campaign.json"
        raise sources.not_a_backup(path, fault)
    if recovered.lost or recovered.lacking:
        raise sources.not_a_backup(
            path, "a file in it is damaged. To save what is left, unzip it and restore the folder"
        )
    return recovered


def newest_good(folder: Path) -> Recovered:
    """The best that a folder's own files can make."""
    if recovered := recover(sources.read_folder(folder)):
        return recovered
    raise Refusal(
        f"{folder} has no good backup of its own. Use `acme restore FILE` with a file "
        "from `acme backup`."
    )


def repair(folder: Path) -> str:
    with files.locked(folder, Save.lock_timeout):
        if not check(folder).problems:
            raise Refusal(
                f"Nothing in {folder} is damaged. To bring back a backup file, run `acme "
                "restore FILE`."
            )
        recovered, installing = newest_good(folder), _Installing(folder)
        installing.install(recovered, keep_backups=True)
        return f"Restored {recovered.summary}. {recovered.shortfall}{installing.way_back}"


def restore(path: Path, folder: Path | None = None) -> tuple[Path, str]:
    """Bring back a backup, a campaign's folder or its zip, or what was set aside.

    It goes into `folder`, or by default a new one.
    """
    path = paths.typed_path(path)
    if path.name == layout.SET_ASIDE and path.is_dir():
        path = rotation.last_aside(path.parent)
    if campaign := sources.campaign_around(path):
        source = sources.read_set_aside(path, campaign)
        recovered = recover(source, replaying=False)
        if recovered is None or recovered.lost or source.head not in (None, recovered.data):
            return _put_back(source, path, folder or paths.unused_folder(campaign.name))
    elif not path.is_dir():
        recovered = read_portable(path)
    elif paths.is_campaign(path):
        recovered = newest_good(path)
    else:
        raise Refusal(f"{path} is not a campaign's folder. Give one, or a file from `acme backup`.")
    folder = folder or paths.unused_folder(recovered.head.settings.name)
    with _Installing.under_lock(folder) as installing:
        installing.install(recovered, keep_backups=False)
    shortfall = f" {recovered.shortfall}" if recovered.lost or recovered.lacking else ""
    return folder, f"Restored {recovered.summary}, in {folder}.{shortfall}{installing.way_back}"


def _put_back(source: sources.Source, path: Path, folder: Path) -> tuple[Path, str]:
    """Take back a repair."""
    if source.head is None:
        raise Refusal(f"{path} holds no head to bring back.")
    with _Installing.under_lock(folder) as installing:
        for name, copies in source.history.items():
            installing.put(files.subfolder(folder, layout.HISTORY) / name, copies[0])
        installing.put(folder / layout.HEAD, source.head)
    return (
        folder,
        f"Put the files back in {folder} as they were, damage and all.{installing.way_back}",
    )


class _Installing:
    """Replaces a campaign's files, and keeps each old one in a new folder under `set-aside`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._aside = folder, rotation.next_aside(folder)

    @classmethod
    @contextmanager
    def under_lock(cls, folder: Path) -> Iterator["_Installing"]:
        folder.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
        with files.locked(folder, Save.lock_timeout):
            yield cls(folder)
        paths.note_opened(folder)

    @property
    def way_back(self) -> str:
        if not self._aside.exists():
            return ""
        return f" What it replaced is in {self._aside}, which `acme restore` can bring back."

    def _copy_aside(self, path: Path) -> None:
        shutil.copy2(path, rotation.place_aside(self._folder, self._aside, path))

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
        homes = [
            files.subfolder(each, layout.HISTORY)
            for each in (folder, files.subfolder(folder, layout.BACKUPS))
        ]
        for home in homes:
            for name, data in recovered.history.items():
                self.put(home / name, data)
        self.put(head, recovered.data)
        # Left where they are, the files of another past could be taken for this one's.
        for path in (path for home in homes for path in list(home.glob("*.json"))):
            if path.name not in recovered.history:
                path.rename(rotation.place_aside(folder, self._aside, path))
        rotation.set_aside_newer(folder, recovered.entries if keep_backups else 0, self._aside)
        rotation.keep_head(folder, recovered.entries, recovered.data)
