"""Portable backups, and putting a campaign right from a backup.

Nothing is ever deleted, only set aside.
"""

import io
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from acme_tui.campaign.entries import Entry
from acme_tui.rules.refusal import Damaged, Refusal
from acme_tui.rules.words import counted
from acme_tui.store import files, layout, paths, rotation
from acme_tui.store.check import check, disagreements
from acme_tui.store.head import parse_head
from acme_tui.store.save import Save
from acme_tui.store.sealed import parse_sealed, read_sealed, verified
from acme_tui.store.snapshot import Snapshot

_LARGEST_MEMBER = 200_000_000


class Backup(Struct, frozen=True):
    """A whole campaign, verified."""

    data: bytes
    head: layout.Head
    history: dict[str, bytes]

    @property
    def entries(self) -> int:
        return self.head.meta[1].last

    def all_entries(self) -> Iterator[Entry]:
        for (name, data), sealed in zip(
            self.history.items(), self.head.sealed.values(), strict=True
        ):
            yield from parse_sealed(data, Entry, sealed, Path(name))
        yield from self.head.history.values()

    @property
    def summary(self) -> str:
        last = self.head.history.get(self.entries) or [*self.all_entries()][-1]
        saved = datetime.fromtimestamp(last.real_time or 0).strftime("%Y-%m-%d %H:%M")
        return (
            f"{counted(self.entries, 'entry', 'entries')}, up to {self.head.date()}, saved {saved}"
        )


def _gathered(data: bytes, path: Path, read: Callable[[int, layout.Sealed], bytes]) -> Backup:
    head = parse_head(data, path)
    return Backup(
        data,
        head,
        {sealed.name(number): read(number, sealed) for number, sealed in head.sealed.items()},
    )


def portable_name(folder: Path) -> str:
    return f"{folder.name}-{datetime.now():%Y%m%d-%H%M%S}.zip"


def write_portable(snapshot: Snapshot, path: Path) -> None:
    """The head is in hand first, and the files it names never change, so play can go on
    meanwhile.
    """
    whole = _gathered(
        snapshot.data,
        path,
        lambda number, sealed: read_sealed(snapshot.folder, number, sealed),
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(layout.HEAD, whole.data)
        for name, data in whole.history.items():
            archive.writestr(f"{layout.HISTORY}/{name}", data)
    files.write_whole(path, packed.getvalue())


def read_portable(path: Path) -> Backup:
    def member(archive: zipfile.ZipFile, name: str, sealed: layout.Sealed | None = None) -> bytes:
        if archive.getinfo(name).file_size > _LARGEST_MEMBER:
            raise ValueError(f"{name} is too large")
        data = archive.read(name)
        return verified(data, sealed, Path(name)) if sealed else data

    try:
        with zipfile.ZipFile(path) as archive:
            return _gathered(
                member(archive, layout.HEAD),
                path,
                lambda number, sealed: member(
                    archive, f"{layout.HISTORY}/{sealed.name(number)}", sealed
                ),
            )
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, Damaged) as error:
        fault = error.fault if isinstance(error, Damaged) else error.args[0]
        raise Refusal(
            f"{path} is not a whole acme backup ({fault}). Use a file made by `acme backup`."
        ) from None


def newest_good(folder: Path) -> tuple[Backup, str]:
    """The best that the folder's own copies can make, and what that lacks."""

    def either_copy(number: int, sealed: layout.Sealed) -> bytes:
        try:
            return read_sealed(folder, number, sealed)
        except Damaged:
            return read_sealed(folder / layout.BACKUPS, number, sealed)

    copies = rotation.heads(folder)
    known = max(copies, default=0)
    for path in (folder / layout.HEAD, *copies.values()):
        try:
            data = layout.read(path)
            known = max(known, parse_head(data, path).meta[1].last)
            backup = _gathered(data, path, either_copy)
        except Damaged:
            continue
        if not disagreements(backup.head, backup.all_entries()):
            if known > backup.entries:
                return (
                    backup,
                    f"It lacks the last {counted(known - backup.entries, 'entry', 'entries')}.",
                )
            return backup, "It lacks no entry that acme has a trace of."
    raise Refusal(
        f"{folder} has no good backup of its own. "
        "Use `acme restore FILE` with a file from `acme backup`."
    )


def repair(folder: Path) -> str:
    with files.locked(folder, Save.lock_timeout):
        if not check(folder).problems:
            raise Refusal(
                f"Nothing in {folder} is damaged. "
                "To bring back a backup file, run `acme restore FILE`."
            )
        backup, lacks = newest_good(folder)
        return f"Restored {backup.summary}. {lacks}{_install(backup, folder)}"


def restore(file: Path, folder: Path | None = None) -> tuple[Path, str]:
    """Into that folder, or by default a new one."""
    backup = read_portable(file)
    folder = folder or paths.unused_folder(backup.head.settings.name)
    folder.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
    with files.locked(folder, Save.lock_timeout):
        text = f"Restored {backup.summary}, in {folder}.{_install(backup, folder)}"
    paths.note_opened(folder)
    return folder, text


def _install(backup: Backup, folder: Path) -> str:
    """Sealed files first and the head last, as in any commit."""
    head = folder / layout.HEAD
    aside = rotation.next_aside(folder)

    def put(path: Path, data: bytes) -> None:
        if path.exists():
            if path.read_bytes() == data:
                return
            aside.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
            shutil.copy2(path, aside / f"{'-'.join(path.relative_to(folder).parts)}.old")
        files.write_whole(path, data, like=head)

    for parent in (folder, files.subfolder(folder, layout.BACKUPS)):
        for name, data in backup.history.items():
            put(files.subfolder(parent, layout.HISTORY) / name, data)
    put(head, backup.data)
    rotation.set_aside_newer(folder, backup.entries, aside)
    rotation.keep_head(folder, backup.entries, backup.data)
    return f" What it replaced is in {aside}." if aside.exists() else ""
