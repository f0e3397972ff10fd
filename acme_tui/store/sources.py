"""The files that a campaign can be brought back from: a folder, a zip, or what was set aside."""

import lzma
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from acme_tui.rules.refusal import Refusal
from acme_tui.store import layout, paths
from acme_tui.store.damage import Damaged

_HISTORY = (f"{layout.HISTORY}/*", f"{layout.BACKUPS}/{layout.HISTORY}/*")
_HISTORY_SET_ASIDE = tuple(f"{layout.SET_ASIDE}/*/{pattern}" for pattern in _HISTORY)
_LARGEST_ZIP, _LARGEST_MEMBER = 2_000_000_000, 50_000_000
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
# Sync tools and git add to the names of their copies. Release 1.0.0 set files aside under
# flattened names that end in .old.
_HEAD = re.compile(r"campaign\.json(\.old)?")
_HEAD_COPY = re.compile(r"(?!\.).*campaign.*\.json.*", re.IGNORECASE)
_HISTORY_FILE = re.compile(r"(?:backups-)?(?:history-)?(\d{6,}-[0-9a-f]{12}).*\.json.*")
_OLDER_HEAD = re.compile(r"(?:backups-)?((?:\d{8}|format-\d).*\.json.*?)(?:\.old)?")


class Source(Struct):
    """Every file, sound or not."""

    heads: dict[str, bytes] = {}  # by their places in a campaign's folder
    history: dict[str, list[Path | bytes]] = {}  # the copies of each sealed file, by its name
    spares: dict[str, list[Path | bytes]] = {}  # as `history`, but used only if a head names them
    aside_folders: list[Path] = []

    @property
    def head(self) -> bytes | None:
        return self.heads.get(layout.HEAD)

    def add(self, name: str, file: Path | bytes) -> None:
        if _HEAD.fullmatch(name):
            self.heads.setdefault(layout.HEAD, _bytes_of(file))
        elif match := _HISTORY_FILE.fullmatch(name):
            self.history.setdefault(f"{match[1]}.json", []).append(file)
        elif match := _OLDER_HEAD.fullmatch(name):
            self.heads[f"{layout.BACKUPS}/{match[1]}"] = _bytes_of(file)
        elif _HEAD_COPY.fullmatch(name) and b'"sha256"' in (data := _bytes_of(file)):
            self.heads[name] = data  # and not an export, which has no hash

    def add_files(self, folder: Path, *patterns: str) -> None:
        for pattern in patterns:
            for path in sorted(folder.glob(pattern)):
                with suppress(Damaged):  # play goes on, and thins the backups
                    if path.is_file():
                        self.add(path.name, path)

    def add_spares(self, folder: Path, *patterns: str) -> None:
        found = Source()
        found.add_files(folder, *patterns)
        for name, copies in found.history.items():
            self.spares.setdefault(name, []).extend(copies)

    def copies_of(self, name: str) -> Iterator[bytes]:
        for file in [*self.history.get(name, ()), *self.spares.get(name, ())]:
            with suppress(Damaged):
                yield _bytes_of(file)

    def set_aside(self) -> Iterator["Source"]:
        return map(read_folder, self.aside_folders)


def _bytes_of(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else layout.read(file)


def read_history(folder: Path) -> Source:
    """Read only the sealed files, those set aside included."""
    source = Source()
    source.add_spares(folder, *_HISTORY, *_HISTORY_SET_ASIDE)
    return source


def read_folder(folder: Path) -> Source:
    source = Source(aside_folders=sorted(folder.glob(f"{layout.SET_ASIDE}/*/")))
    source.add_files(folder, "*", f"{layout.BACKUPS}/*", *_HISTORY)
    source.add_spares(folder, *_HISTORY_SET_ASIDE)
    return source


def read_set_aside(path: Path, campaign: Path) -> Source:
    """A folder of files set aside, or one head; with the campaign's own history behind them."""
    source = read_folder(path) if path.is_dir() else Source({layout.HEAD: layout.read(path)})
    source.spares = read_history(campaign).spares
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
    members = _json_members(archive)
    if sum(path.name == layout.HEAD for path in members) > 1:
        raise ValueError("it holds more than one campaign; unzip it and restore one folder")
    if any(archive.getinfo(name).file_size > _LARGEST_MEMBER for name in members.values()):
        raise ValueError("a file in it unpacks to more than 50 MB; unzip it and restore the folder")
    source = Source()
    for path, name in members.items():
        source.add(path.name, archive.read(name))
    return source


def _json_members(archive: zipfile.ZipFile) -> dict[PurePosixPath, str]:
    """Their names in the zip, by path, less any that were set aside."""
    members = {PurePosixPath(name.replace("\\", "/")): name for name in archive.namelist()}
    return {
        path: name
        for path, name in members.items()
        if ".json" in path.name and layout.SET_ASIDE not in path.parts
    }


def not_a_backup(path: Path, fault: str) -> Refusal:
    return Refusal(f"{path} is not a whole acme backup: {fault}.")


def campaign_around(path: Path) -> Path | None:
    """The campaign that this is one of the own files of."""
    if path.suffix == ".zip":
        return None
    for part, parent in zip([path, *path.parents], path.parents, strict=False):
        is_head = part.is_file() and _HEAD_COPY.fullmatch(part.name)
        is_own = is_head or part.name in (layout.HEAD, layout.BACKUPS, layout.SET_ASIDE)
        if is_own and parent.parent.name != layout.SET_ASIDE and paths.is_campaign(parent):
            return parent
    return None
