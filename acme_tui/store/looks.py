"""How far each player had got in the campaign when they last looked.

It is kept beside the invitations, so that looking writes nothing in the campaign itself.
"""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from acme_tui.rules.words import fold
from acme_tui.store import files, hashes, layout
from acme_tui.store.snapshot import Snapshot


class _Look(Struct):
    entry: int
    real_time: int | None  # of that entry, to tell it from another past's


def _path(snapshot: Snapshot, player: str) -> Path:
    return snapshot.folder / layout.HOST / f"{hashes.sha256(fold(player).encode())[:16]}.look"


def last_look(snapshot: Snapshot, player: str) -> int | None:
    """The newest entry that there was. None if they have never looked at this past."""
    with suppress(OSError, ValueError):
        look = msgspec.json.decode(_path(snapshot, player).read_bytes(), type=_Look)
        is_there = 1 <= look.entry <= snapshot.last_id
        if is_there and snapshot.entry(look.entry).real_time == look.real_time:
            return look.entry
    return None


def note_look(snapshot: Snapshot, player: str) -> None:
    path, look = (
        _path(snapshot, player),
        _Look(snapshot.last_id, snapshot.entry(snapshot.last_id).real_time),
    )
    with suppress(OSError):  # a player can still look on in a folder that is read-only
        path.parent.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
        files.write_whole(path, msgspec.json.encode(look), durable=False)
