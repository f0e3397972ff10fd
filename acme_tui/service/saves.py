"""Campaigns as folders: finding, making, checking, backing up and restoring them."""

from pathlib import Path

from acme_tui.operations.settings import BeginCampaign
from acme_tui.rules.clock import Calendar
from acme_tui.rules.house import Game
from acme_tui.store import paths, sources
from acme_tui.store.check import CheckReport, check, check_and_renew
from acme_tui.store.pasts import Pasts
from acme_tui.store.recovery import (
    Restored,
    newest_good,
    portable_name,
    repair,
    restore,
    write_portable,
)
from acme_tui.store.save import Save

__all__ = [
    "CheckReport",
    "Restored",
    "back_up",
    "check",
    "check_and_renew",
    "create",
    "left_out_of_backup",
    "newest_good",
    "portable_name",
    "repair",
    "restore",
]


def create(name: str, calendar: Calendar, date: str, game: Game = "both") -> Path:
    """`name` may also be a path."""
    folder = paths.folder_for(name)
    title = folder.name if paths.is_path(name) else name
    begin = BeginCampaign(name=title, calendar=calendar, date=date, game=game)
    Save.create(folder, begin.validated().run)
    paths.note_opened(folder)
    return folder


def back_up(folder: Path, file: Path) -> int:
    """Write the campaign to one file, and give its number of entries."""
    snapshot = Save(folder).snapshot
    write_portable(snapshot, file)
    return snapshot.last_id


def left_out_of_backup(folder: Path) -> list[str]:
    if len(Pasts(sources.read_folder(folder)).found()) < 2:
        return []
    return ["The folder holds another past, which this backup lacks. Run `acme check`."]
