"""Automatic backups: a copy of the head after every action, thinned as the copies age."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from acme_tui.rules.refusal import Refusal
from acme_tui.store import files, layout
from acme_tui.store.damage import Damaged
from acme_tui.store.head import parse_head
from acme_tui.store.sealed import read_sealed
from acme_tui.store.snapshot import Snapshot

# A stride in entries, and how many of the latest strides keep their first copy.
_KEPT = ((1, 3), (25, 4), (500, 4))


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (it runs at every save, and is much quicker)
    except OSError:
        return []


def heads(folder: Path) -> dict[int, str]:
    """The names in `backups/`, by the number of entries each holds, newest first."""
    return numbered(_names_in(folder / layout.BACKUPS))


def numbered(names: list[str]) -> dict[int, str]:
    names = [name for name in names if name.endswith(".json") and name[:-5].isdecimal()]
    return dict(sorted(((int(name[:-5]), name) for name in names), reverse=True))


def thinned(last_id: int, copies: dict[int, str]) -> set[int]:
    """The copies that go when one with that many entries is added."""
    kept, newest_first = {last_id}, (last_id, *copies)
    for stride, how_many in _KEPT:
        firsts = {entries // stride: entries for entries in newest_first}
        kept.update(list(firsts.values())[:how_many])
    return copies.keys() - kept


def keep_head(
    folder: Path, last_id: int, data: bytes, copies: dict[int, str] | None = None
) -> None:
    # Not synced: that would double the wait, and after a power cut the older copies are there.
    path = files.subfolder(folder, layout.BACKUPS) / f"{last_id:08}.json"
    files.write_whole(path, data, like=folder / layout.HEAD, durable=False)
    copies = copies or heads(folder)
    for entries in thinned(last_id, copies):
        path.with_name(copies[entries]).unlink()


def next_aside(folder: Path) -> Path:
    return next(
        path
        for number in count(1)
        if not (path := folder / layout.SET_ASIDE / str(number)).exists()
    )


def set_aside_newer(
    folder: Path, last_id: int, aside: Path | None = None, copies: dict[int, str] | None = None
) -> Path | None:
    """Copies from a future that the head has left would be overwritten as play went on."""
    for entries, name in (copies or heads(folder)).items():
        if entries > last_id:
            aside, path = aside or next_aside(folder), folder / layout.BACKUPS / name
            path.rename(place_aside(folder, aside, path))
    return aside


def sweep(folder: Path) -> None:
    """Remove what killed writers left half written. Only the holder of the lock may call this."""
    for leftover in folder.rglob(".*.json.*.tmp"):
        leftover.unlink(missing_ok=True)


def last_aside(folder: Path) -> Path:
    return folder / layout.SET_ASIDE / str(int(next_aside(folder).name) - 1)


def place_aside(folder: Path, aside: Path, path: Path) -> Path:
    """Where one of a campaign's files goes when it is set aside."""
    place = aside / path.relative_to(folder)
    place.parent.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
    return place


def copies_lacking(snapshot: Snapshot, *, verify: bool) -> dict[Path, Callable[[], bytes]]:
    """The second copies of sealed files that are missing or, with `verify`, damaged."""
    backups = snapshot.folder / layout.BACKUPS
    there = set(_names_in(backups / layout.HISTORY))
    lacking: dict[Path, Callable[[], bytes]] = {}
    for number, sealed in snapshot.head.sealed.items():
        name = sealed.name(number)
        if name not in there or (
            verify and not _reads(partial(read_sealed, backups, number, sealed))
        ):
            lacking[backups / layout.HISTORY / name] = partial(
                read_sealed, snapshot.folder, number, sealed
            )
    return lacking


def has_copy_of_head(snapshot: Snapshot) -> bool:
    path = snapshot.folder / layout.BACKUPS / f"{snapshot.last_id:08}.json"
    return _reads(lambda: parse_head(layout.read(path), path))


def _reads(read: Callable[[], object]) -> bool:
    try:
        read()
    except Refusal:
        return False
    return True


def renew(
    snapshot: Snapshot, *, verify: bool = False, copies: dict[int, str] | None = None
) -> None:
    """Copy the head, and any sealed file that lacks a good copy. It needs the lock."""
    folder = snapshot.folder
    keep_head(folder, snapshot.last_id, snapshot.data, copies)
    for path, read in copies_lacking(snapshot, verify=verify).items():
        with suppress(Damaged):  # `check` names a file that has no good copy at all
            files.subfolder(path.parent.parent, layout.HISTORY)
            files.write_whole(path, read(), like=folder / layout.HEAD)
