"""Automatic backups: a copy of the head after every action, thinned as the copies age."""

from itertools import count
from pathlib import Path

from acme_tui.store import files, layout

# A stride in entries, and how many of the latest strides keep their first copy.
_KEPT = ((1, 3), (25, 4), (500, 4))


def heads(folder: Path) -> dict[int, Path]:
    """By the number of entries each holds, newest first."""
    found = (folder / layout.BACKUPS).glob("[0-9]*.json")
    return dict(
        sorted(((int(path.stem), path) for path in found if path.stem.isdecimal()), reverse=True)
    )


def keep_head(folder: Path, last_id: int, data: bytes) -> None:
    # Not synced: that would double the wait, and after a power cut the older copies are there.
    path = files.subfolder(folder, layout.BACKUPS) / f"{last_id:08}.json"
    files.write_whole(path, data, like=folder / layout.HEAD, durable=False)
    copies = heads(folder)
    kept = {last_id}
    for stride, how_many in _KEPT:
        firsts = {entries // stride: entries for entries in copies}
        kept.update(list(firsts.values())[:how_many])
    for entries in copies.keys() - kept:
        copies[entries].unlink()


def next_aside(folder: Path) -> Path:
    return next(
        path for number in count(1) if not (path := folder / "set-aside" / str(number)).exists()
    )


def set_aside_newer(folder: Path, last_id: int, aside: Path | None = None) -> Path | None:
    """Copies from a future that the head has left would be overwritten as play went on."""
    for entries, path in heads(folder).items():
        if entries > last_id:
            aside = aside or next_aside(folder)
            aside.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
            path.rename(aside / f"{layout.BACKUPS}-{path.name}.old")
    return aside


def sweep(folder: Path) -> None:
    """Remove what killed writers left half written. Only the holder of the lock may call this."""
    for leftover in folder.rglob(".*.json.*.tmp"):
        leftover.unlink(missing_ok=True)
