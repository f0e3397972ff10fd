"""The hosts that are running, and the key by which players' clients know them."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from acme_tui.store import files, layout, paths, presence
from acme_tui.store.save import Save

_SHARED_KEY, _OWN_KEY = ".host-key", "key"


class Host(Struct, frozen=True):
    address: str
    port: int
    command: str  # what a player types, with NAME for their name
    fingerprint: str
    path: str  # the campaign's folder
    pid: int

    @property
    def name(self) -> str:
        return Path(self.path).name


def _record(campaign: Path, pid: int) -> Path:
    return campaign / layout.HOST / f"{pid}.hosting"


def _lock(host: Host) -> Path:
    return _record(Path(host.path), host.pid).with_suffix(".alive")


@contextmanager
def running(host: Host) -> Iterator[Callable[[], bool]]:
    """Let other processes find this host. It gives a test of whether it is still wanted."""
    record = _record(Path(host.path), host.pid)
    _forget_the_killed(record.parent)
    with presence.held(_lock(host)):
        files.write_whole(record, msgspec.json.encode(host), durable=False)
        try:
            yield record.exists
        finally:
            record.unlink(missing_ok=True)


def _forget_the_killed(folder: Path) -> None:
    """Remove dead hosts' records. A mere look must not, as it could stop another machine's host."""
    for record in folder.glob("*.hosting"):
        if not presence.is_held(record.with_suffix(".alive")):
            record.unlink(missing_ok=True)
            record.with_suffix(".alive").unlink(missing_ok=True)


def hosting(campaign: Path) -> list[Host]:
    found = []
    for record in sorted((campaign / layout.HOST).glob("*.hosting")):
        with suppress(OSError, ValueError):
            if presence.is_held(record.with_suffix(".alive")):
                host = msgspec.json.decode(record.read_bytes(), type=Host)
                found.append(msgspec.structs.replace(host, path=os.fspath(campaign)))
    return found


def ask_to_stop(host: Host) -> None:
    """Take its record away. A signal could reach another process that now has its number."""
    _record(Path(host.path), host.pid).unlink(missing_ok=True)


def is_running(host: Host) -> bool:
    return presence.is_held(_lock(host))


def key_file(campaign: Path, make: Callable[[], bytes]) -> Path:
    """One key serves the saves folder, since a client remembers only one for each port.

    Release 1.1.0 gave each campaign its own. Those stay, and the shared key starts as the one
    whose players came last.
    """
    own, saves = campaign / layout.HOST / _OWN_KEY, paths.saves_folder()
    shared = saves / _SHARED_KEY
    if not shared.exists():
        saves.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
        with files.locked(saves, Save.lock_timeout):
            if not shared.exists():
                files.write_whole(shared, _newest_own_key(campaign) or make())
    return own if own.exists() else shared


def _newest_own_key(campaign: Path) -> bytes | None:
    keys = [folder / layout.HOST / _OWN_KEY for folder in (campaign, *paths.campaigns())]
    keys = [key for key in keys if key.exists()]
    if not keys:
        return None
    return max(keys, key=lambda key: key.parent.stat().st_mtime).read_bytes()
