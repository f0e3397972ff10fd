"""Telling which processes are alive: each holds a lock, which the system drops however it ends."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import locket

from acme_tui.store import files

_STARTING_SECONDS = 1


@contextmanager
def held(path: Path) -> Iterator[None]:
    path.parent.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
    try:
        with locket.lock_file(path):
            yield
    finally:
        path.unlink(missing_ok=True)


def is_new_or_held(path: Path) -> bool:
    """For a lock that is found by its own file, which is there a moment before it is locked.

    One that a killed process left is removed.
    """
    with suppress(OSError):
        if abs(time.time() - path.stat().st_mtime) < _STARTING_SECONDS or is_held(path):
            return True
        path.unlink()
    return False


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with suppress(OSError), locket.lock_file(path, timeout=0):
            pass
    except locket.LockError:
        return True
    return False
