"""Where things are: the saves folder, a campaign by name, and the files that ship with the
program.
"""

import os
import re
from itertools import chain, count
from pathlib import Path

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import fold
from acme_tui.store import files, layout
from acme_tui.store.preferences import Preferences

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "bundled").is_dir()
_BUNDLE = (
    _PACKAGE / "bundled" if _INSTALLED else _PACKAGE.parent
)  # a wheel's copy, or the checkout's own

_NAME_IN_A_FILE = 40  # letters
_OWN_NAMES = (
    layout.HEAD,
    layout.HISTORY,
    layout.BACKUPS,
    layout.SET_ASIDE,
    layout.HOST,
    files.LOCK,
)

STYLES = _BUNDLE / "styles"
RULES = _BUNDLE / "docs" / "rules.md"
DEMO = _BUNDLE / "saves" / "demo"


def typed_path(text: str | Path) -> Path:
    if not text:
        raise Refusal("The file name is empty. Type one.", field="file")
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's own raises on an unknown ~name)


def saves_folder() -> Path:
    if chosen := os.environ.get("ACME_SAVES"):
        return typed_path(chosen)
    if not _INSTALLED:
        return _BUNDLE / "saves"
    import platformdirs

    return platformdirs.user_data_path("acme", appauthor=False) / "saves"


def is_campaign(folder: Path) -> bool:
    """Whether it holds a campaign, even with its head missing: that is damage, not a blank."""
    parts = (layout.HEAD, f"{layout.BACKUPS}/[0-9]*.json", f"{layout.HISTORY}/[0-9]*-*.json")
    return any(next(folder.glob(part), None) for part in parts)


def campaigns() -> list[Path]:
    folders = sorted(saves_folder().glob("*/"), key=lambda folder: fold(folder.name))
    return [folder for folder in folders if is_campaign(folder) and folder != DEMO]


def is_path(name: str) -> bool:
    """`Fate/Stay` is only a name, unless there is a folder called Fate."""
    first, *rest = name.replace(os.sep, "/").split("/")
    if first in (".", "..") or name.startswith("~"):
        return True
    return bool(rest) and (not first or Path(name).is_absolute() or Path(first).is_dir())


def _folder_name(name: str) -> str:
    return re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]', "-", " ".join(name.split())).lstrip(".")


def _on_any_system(name: str) -> str:
    """Windows drops a last dot or space, and keeps some names for its devices."""
    name = name.rstrip(". ")
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", r"\1-", name)


def folder_for(name: str) -> Path:
    """Where a campaign of that name, or at that path, is or would be."""
    if is_path(name):
        return typed_path(name)
    if not (wanted := _folder_name(name)):
        raise Refusal("The campaign needs a name. Type one.", field="name")
    for spelling in (wanted, _on_any_system(wanted)):
        same = [folder for folder in campaigns() if fold(folder.name) == fold(spelling)]
        if len(same) == 1:
            return same[0]
        if any(folder.name == spelling for folder in same):
            return saves_folder() / spelling
    return saves_folder() / _on_any_system(wanted)


def unused_folder(name: str) -> Path:
    folders = (numbered_folder(name, number) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def numbered_folder(name: str, number: int) -> Path:
    return folder_for(_folder_name(name if number == 1 else f"{name} {number}") or "restored")


def find(name: str | None) -> Path | None:
    """The campaign named, or $ACME_CAMPAIGN, or the last opened or made, or the only one."""
    if name := name or os.environ.get("ACME_CAMPAIGN"):
        return find_named(name)
    last = Preferences(saves_folder()).get("last")
    if isinstance(last, str) and last.isprintable() and is_campaign(saves_folder() / last):
        return saves_folder() / last
    known = campaigns()
    return known[0] if len(known) == 1 else None


def find_named(name: str) -> Path:
    for folder in (folder_for(name), Path(name).absolute()):
        if is_campaign(folder):
            return folder
    names = ", ".join(folder.name for folder in campaigns()[:8])
    fix = f"Choose from {names}, or make" if names else "Make"
    raise Refusal(
        f"There is no campaign {name if is_path(name) else quoted(name)}. "
        f"{fix} one with `acme new NAME`."
    )


def find_given(given: str | os.PathLike[str]) -> Path:
    """Find a campaign for a caller in Python, who may pass anything. Only text can be a name."""
    try:
        name = given if isinstance(given, str) else str(Path(given).absolute())
    except TypeError:
        raise Refusal(
            f"A campaign is opened by its name or its path, not by {type(given).__name__}."
        ) from None
    limits.no_longer("The campaign's name or path", name, limits.PATH)
    try:
        return find_named(name)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "no file can have that name"
        raise Refusal(f"{quoted(name)} cannot be opened: {why}.") from None


def note_opened(folder: Path) -> None:
    """Remember it, by name if possible, so a copy of the saves folder leads to its own copy."""
    saves = saves_folder()
    Preferences(saves).set("last", folder.name if folder.parent == saves else str(folder))


def scratch_demo(parent: Path) -> Path:
    import shutil

    return Path(shutil.copytree(DEMO, parent / "demo", copy_function=shutil.copyfile))


def output_path(name: str | Path, *, for_backup: bool = False) -> Path:
    """Where an export or a backup may be written: anywhere but among a campaign's own files."""
    path = typed_path(name)
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a plain file. Give a file name.", field="file")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}. Make it, or pick another.", field="file")
    real = path.resolve()
    for part, parent in zip([real, *real.parents], real.parents, strict=False):
        if part.name.casefold() in _OWN_NAMES and is_campaign(parent):  # a disk may ignore case
            raise Refusal(
                f"{path} is among a campaign's own files. Pick another place.", field="file"
            )
    if is_backup(path) and not for_backup:
        raise Refusal(f"{path} is a backup. Pick another name.", field="file")
    return path


def output_paths(name: str | Path, readers: list[str]) -> dict[str, Path]:
    """That file for each reader, with their name before its ending. No two are the same."""
    path, found = output_path(name), dict[str, Path]()
    for reader in readers:
        stem = f"{path.stem}-for-{_folder_name(reader)[:_NAME_IN_A_FILE]}"
        taken = {fold(each.name) for each in found.values()}
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        names = (numbered + path.suffix for numbered in stems)
        unused = next(file_name for file_name in names if fold(file_name) not in taken)
        found[reader] = output_path(path.with_name(unused))
    return found


def is_backup(path: Path) -> bool:
    """Any zip counts, since a damaged one may be the only backup that there is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"
