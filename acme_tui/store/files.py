"""Writing files whole, and the lock that lets one terminal write at a time."""

import errno
import fcntl
import json
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from acme_tui.rules.refusal import Refusal

Tables = dict[str, dict[str, Any]]
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


# How a file system says that it does not do something, as some WSL and network mounts do.
_NOT_OFFERED = (errno.EINVAL, errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.ENOSYS)


class Unconfirmed(OSError):
    """The file was replaced, but the disk would not confirm it. Reload; never retry."""


def encode(tables: Tables) -> bytes:
    """Escaped to ASCII, or stock TinyDB garbles it under another locale.

    `json.dumps` would do that by itself, but takes a third of the time of a whole save.
    """
    data = msgspec.json.encode(tables)
    if data.isascii():
        return data
    return re.sub(rb"[\x80-\xff]+", _escaped, data)


def _escaped(letters: re.Match[bytes]) -> bytes:
    return json.dumps(letters[0].decode())[1:-1].encode()


def write_whole(path: Path, data: bytes, *, like: Path | None = None, durable: bool = True) -> None:
    """Replace a file in one step, keeping its symlink, and the mode and owner of `like` or of the
    file itself.
    """
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    model = next((each.stat() for each in (like, path) if each and each.exists()), None)
    temporary.unlink(missing_ok=True)
    try:
        with open(
            temporary, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)
        ) as file:
            if model:
                _take_after(file.fileno(), model, stat.S_IMODE(model.st_mode))
            file.write(data)
            file.flush()
            if durable:
                _sync(file.fileno())
        temporary.replace(path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    if durable:
        try:
            with _opened(path.parent) as folder:
                _sync(folder)
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise Unconfirmed(error.errno, error.strerror) from error


def subfolder(parent: Path, name: str) -> Path:
    """As open as its parent, so a folder shared with the players' account stays readable."""
    folder = parent / name
    if not folder.is_dir():
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        with _opened(folder) as opened:
            _take_after(opened, parent.stat(), stat.S_IMODE(parent.stat().st_mode))
    return folder


def _sync(descriptor: int) -> None:
    if hasattr(fcntl, "F_FULLFSYNC"):  # on macOS, fsync stops at the drive's own cache
        with suppress(OSError):  # not every volume has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _take_after(descriptor: int, model: os.stat_result, mode: int) -> None:
    """Where the file system will not have it, the file stays private, which is safe."""
    with suppress(OSError):
        if os.geteuid() == 0:
            os.fchown(descriptor, model.st_uid, model.st_gid)
        elif model.st_gid in os.getgroups():
            os.fchown(descriptor, -1, model.st_gid)
    with suppress(OSError):
        os.fchmod(descriptor, mode)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path, timeout: float) -> Iterator[None]:
    """A lock on the folder itself. The kernel drops it when the process ends, however it ends."""
    deadline = time.monotonic() + timeout
    with _opened(folder) as descriptor:
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise Refusal(
                        "Another acme is holding this campaign's lock, so nothing was saved. "
                        "If it was suspended, resume or end it, then try again."
                    ) from None
                time.sleep(0.002)
        yield


class StagedStorage(Storage):
    """TinyDB changes the tables given as often as it likes; the disk sees only the end result."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables.update(data)
