"""The files that a campaign can be brought back from: a folder, a zip, or what was set aside."""

import lzma
import re
import struct
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from msgspec import Struct

from acme_tui.rules.refusal import Refusal
from acme_tui.store import layout, paths

_HISTORY = (f"{layout.HISTORY}/*", f"{layout.BACKUPS}/{layout.HISTORY}/*")
_LARGEST_ZIP = 2_000_000_000
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
)
# Release 1.0.0 set files aside under flattened names that end in .old.
_HEAD = re.compile(r"campaign\.json(\.old)?")
_OLDER_HEAD = re.compile(r"(?:backups-)?(?:(\d+)|format-[\d-]+)\.json(?:\.old)?")
_HISTORY_FILE = re.compile(r"(?:backups-)?(?:history-)?(\d{6,}-[0-9a-f]{12}\.json)(?:\.old)?")


class Source(Struct):
    """Every file's bytes, sound or not."""

    head: bytes | None = None
    older_heads: list[bytes] = []
    last_named: int = 0  # the most entries that any older head's name speaks of
    history: dict[str, list[bytes]] = {}  # the copies of each sealed file, by its name

    def add(self, name: str, data: bytes) -> None:
        if _HEAD.fullmatch(name) and self.head is None:
            self.head = data
        elif match := _OLDER_HEAD.fullmatch(name):
            self.older_heads.append(data)
            self.last_named = max(self.last_named, int(match[1] or 0))
        elif match := _HISTORY_FILE.fullmatch(name):
            copies = self.history.setdefault(match[1], [])
            if data not in copies:
                copies.append(data)

    def add_files(self, folder: Path, *patterns: str) -> None:
        for pattern in patterns:
            for path in sorted(folder.glob(pattern)):
                if path.is_file():
                    self.add(path.name, layout.read(path))


def read_folder(folder: Path) -> Source:
    source = Source()
    source.add_files(folder, layout.HEAD, f"{layout.BACKUPS}/*", *_HISTORY)
    return source


def read_set_aside(path: Path, campaign: Path) -> Source:
    """A folder of files set aside, or one head; with the campaign's own history behind them."""
    source = Source()
    if path.is_dir():
        source.add_files(path, "*", f"{layout.BACKUPS}/*", *_HISTORY)
    else:
        source.head = layout.read(path)
    source.add_files(campaign, *_HISTORY)
    source.add_files(campaign, *(f"{layout.SET_ASIDE}/*/{pattern}" for pattern in _HISTORY))
    return source


def read_zip(path: Path) -> Source:
    """A portable backup, or a zip of a campaign's folder."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                return _read_members(archive)
        except NotImplementedError:
            fault = (
                "it is compressed in a way that acme cannot read; unzip it and restore the folder"
            )
        except RuntimeError:
            fault = "it has a password; unzip it and restore the folder"
        except _ZIP_FAULTS as error:
            fault = str(error) or "it is cut short"
    raise not_a_backup(path, fault)


def _read_members(archive: zipfile.ZipFile) -> Source:
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_ZIP:
        raise ValueError("it unpacks to more than 2 GB")
    members = {PurePosixPath(name.replace("\\", "/")): name for name in archive.namelist()}
    members = {path: name for path, name in members.items() if layout.SET_ASIDE not in path.parts}
    if sum(path.name == layout.HEAD for path in members) > 1:
        raise ValueError("it holds more than one campaign; unzip it and restore one folder")
    source = Source()
    for path, name in members.items():
        source.add(path.name, archive.read(name))
    return source


def not_a_backup(path: Path, fault: str) -> Refusal:
    return Refusal(f"{path} is not a whole acme backup: {fault}.")


def campaign_around(path: Path) -> Path | None:
    """The campaign that this is one of the own files of."""
    for part, parent in zip([path, *path.parents], path.parents, strict=False):
        own = part.name in (layout.HEAD, layout.BACKUPS, layout.SET_ASIDE) and path.suffix != ".zip"
        if own and parent.parent.name != layout.SET_ASIDE and paths.is_campaign(parent):
            return parent
    return None
