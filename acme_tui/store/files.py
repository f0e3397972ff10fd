"""Writing files whole, and the lock that lets one terminal write at a time."""

import errno
import json
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import locket
import msgspec
from tinydb.storages import Storage

from acme_tui.rules.refusal import Refusal

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
LOCK = ".lock"
# How a file system says that it does not do something, as some WSL and network mounts do.
_NOT_OFFERED = (errno.EINVAL, errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.ENOSYS)
_IN_USE_SECONDS = 2


class Unconfirmed(OSError):
    """The file was replaced, but the disk would not confirm it. Reload; never retry."""


def encode(tables: Mapping[str, Any]) -> bytes:
    """Escaped to ASCII, or stock TinyDB garbles it under another locale.

    `json.dumps` would do that by itself, but takes a third of the time of a whole save.
    """
    data = msgspec.json.encode(tables)
    if data.isascii():
        return data
    return re.sub(rb"[\x80-\xff]+", _escaped, data)


def _escaped(letters: re.Match[bytes]) -> bytes:
    return json.dumps(letters[0].decode())[1:-1].encode()


def once_free(use: Callable[[], T]) -> T:
    """Try until the file is free: Windows lets none be read and replaced at the same time."""
    deadline = time.monotonic() + _IN_USE_SECONDS
    while True:
        try:
            return use()
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
            time.sleep(0.002)


def _stat_of(*paths: Path | None) -> os.stat_result | None:
    for path in filter(None, paths):
        with suppress(FileNotFoundError):
            return path.stat()
    return None


def _create(path: Path, model: os.stat_result | None) -> BinaryIO:
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE))  # noqa: SIM115
    if model:
        _take_after(file.fileno(), model)
    return file


def write_whole(path: Path, data: bytes, *, like: Path | None = None, durable: bool = True) -> None:
    """Replace a file in one step.

    It keeps its symlink, and its mode and owner or those of `like`.
    """
    path = path.resolve() if path.is_symlink() else path
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    temporary.unlink(missing_ok=True)
    try:
        with _create(temporary, _stat_of(like, path)) as file:
            file.write(data)
            file.flush()
            if durable:
                _sync(file.fileno())
        once_free(partial(temporary.replace, path))
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    if durable:
        try:
            _sync_name(path)
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise Unconfirmed(error.errno, error.strerror) from error


def subfolder(parent: Path, name: str) -> Path:
    """Make a folder as open as its parent, so that one shared with players stays readable."""
    folder = parent / name
    if not folder.is_dir():
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        if sys.platform != "win32":
            with _opened(folder, os.O_RDONLY) as opened:
                _take_after(opened, parent.stat())
    return folder


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # not every volume has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_name(path: Path) -> None:
    """Through its folder; but Windows opens no folder, and flushes a name with its file."""
    where = (path, os.O_RDWR) if sys.platform == "win32" else (path.parent, os.O_RDONLY)
    with _opened(*where) as descriptor:
        _sync(descriptor)


def _take_after(descriptor: int, model: os.stat_result) -> None:
    """Where the file system will not have it, the file stays private, which is safe."""
    if sys.platform == "win32":  # a file takes its folder's permissions
        return
    with suppress(OSError):
        if os.geteuid() == 0:
            os.fchown(descriptor, model.st_uid, model.st_gid)
        elif model.st_gid in os.getgroups():
            os.fchown(descriptor, -1, model.st_gid)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(model.st_mode))


@contextmanager
def _opened(path: Path, flags: int) -> Iterator[int]:
    descriptor = os.open(path, flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path, timeout: float) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    path = folder / LOCK
    if not path.exists():
        with suppress(FileExistsError):  # as open as the folder, so that all who write can lock
            _create(path, folder.stat()).close()
    lock = locket.lock_file(str(path), timeout=timeout, retry_period=0.002)
    try:
        lock.acquire()
    except locket.LockError:
        raise Refusal(
            "Another acme is holding this campaign's lock, so nothing was saved. "
            "If it was suspended, resume or end it, then try again."
        ) from None
    try:
        yield
    finally:
        lock.release()


class StagedStorage(Storage):
    """TinyDB changes the tables given as often as it likes; the disk sees only the end result."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables.update(data)
