"""Portable backups, and putting a campaign right."""

import io
import zipfile
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from acme_tui.campaign.past.history import continues
from acme_tui.campaign.saved.entries import Entry
from acme_tui.rules.refusal import Refusal
from acme_tui.store import conflicts, files, layout, paths, rotation, sources, splices
from acme_tui.store.check import check
from acme_tui.store.installing import Installing
from acme_tui.store.pasts import Pasts
from acme_tui.store.salvage import Recovered, Salvage, recover
from acme_tui.store.save import Save
from acme_tui.store.sealed import read_sealed
from acme_tui.store.snapshot import Snapshot


class Restored(Struct, frozen=True):
    folder: Path
    paragraphs: list[str]
    others: list[Path] = []  # the campaigns that other pasts are kept as

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)

    @property
    def has_several_pasts(self) -> bool:
        return len(self.paragraphs) > 1


def portable_name(folder: Path) -> str:
    return f"{folder.name}-{datetime.now():%Y%m%d-%H%M%S}.zip"


def write_portable(snapshot: Snapshot, path: Path) -> None:
    """The files that a head names never change, so play can go on meanwhile."""
    if paths.is_backup(path) and not _supersedes(snapshot, path):
        raise Refusal(
            f"{path} is a backup with entries that this campaign lacks. Pick another name.",
            field="file",
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(layout.HEAD, snapshot.data)
        for number, sealed in snapshot.head.sealed.items():
            data = read_sealed(snapshot.folder, number, sealed)
            archive.writestr(f"{layout.HISTORY}/{sealed.name(number)}", data)
    files.write_whole(path, packed.getvalue())


def _supersedes(snapshot: Snapshot, path: Path) -> bool:
    try:
        salvage = read_portable(path)
        return not salvage.parting and continues(snapshot, salvage.campaign.last_entry)
    except Refusal:
        return False


def read_portable(path: Path) -> Salvage:
    source = sources.read_zip(path)
    salvage = recover(source)
    if salvage is None:
        fault = "its campaign.json is damaged" if source.head else "it has no campaign.json"
        raise sources.not_a_backup(path, fault)
    if salvage.campaign.lost or salvage.campaign.lacking:
        raise sources.not_a_backup(
            path, "a file in it is damaged. To save what is left, unzip it and restore the folder"
        )
    return salvage


def newest_good(folder: Path) -> Salvage:
    """The best that a folder's own files can make."""
    source = sources.read_folder(folder)
    salvage = recover(source)
    if salvage is None:
        raise Refusal(
            f"{folder} has no good backup of its own. Use `acme restore FILE` with a file "
            "from `acme backup`."
        )
    joined = splices.joined_at(Pasts(source))
    sides = joined and recover(sources.read_set_aside(joined[1], folder))
    if not sides:
        return salvage
    # What was played since rests on both, so the joined campaign stays beside them.
    others = [sides.campaign, *sides.others, *salvage.others]
    return Salvage(salvage.campaign, others, sides.parting, salvage.too_scant, is_joined=True)


def repair(folder: Path) -> Restored:
    with files.locked(folder, Save.lock_timeout):
        if not check(folder).problems:
            raise Refusal(
                f"Nothing in {folder} is damaged. To bring back a backup file, run `acme "
                "restore FILE`."
            )
        salvage, installing = newest_good(folder), Installing(folder)
        others = _keep_others(salvage, folder)  # first, so that being killed here loses nothing
        installing.install(salvage.campaign, keep_backups=True)
    campaign = salvage.campaign
    text = f"Restored {campaign.summary}. {campaign.shortfall}"
    if salvage.is_joined:
        text = "This campaign is still a join of the two, with all that was played since."
    elif salvage.parting:
        text = f"This campaign has {campaign.summary}. {campaign.losses}".rstrip()
    return _with_others(folder, text + installing.way_back, salvage, others)


def restore(path: Path, folder: Path | None = None) -> Restored:
    """Bring back a backup, a campaign's folder or its zip, or what was set aside.

    It goes into `folder`, or by default a new one.
    """
    path = paths.typed_path(path)
    if path.name == layout.SET_ASIDE and path.is_dir():
        path = rotation.last_aside(path.parent)
    if campaign := sources.campaign_around(path):
        return _restore_own_files(path, campaign, folder)
    if not path.is_dir():
        return _install(read_portable(path), folder)
    if paths.is_campaign(path):
        return _install(newest_good(path), folder)
    raise Refusal(f"{path} is not a campaign's folder. Give one, or a file from `acme backup`.")


def _restore_own_files(path: Path, campaign: Path, folder: Path | None) -> Restored:
    source = sources.read_set_aside(path, campaign)
    salvage = recover(source, replaying=False)
    if salvage and not folder and len(conflicts.sides(source.head or b"")) > 1:
        return _install(salvage, folder)
    if salvage and not salvage.campaign.lost and source.head in (None, salvage.campaign.data):
        return _install(salvage, folder)
    return _put_back(source, path, folder or paths.unused_folder(campaign.name))


def _install(salvage: Salvage, folder: Path | None) -> Restored:
    recovered = salvage.campaign
    folder = folder or paths.unused_folder(recovered.head.settings.name)
    with Installing.under_lock(folder) as installing:
        others, newest = _keep_others(salvage, folder), _newest_entry(folder)
        installing.install(recovered, keep_backups=False)
    paths.note_opened(folder)
    text = f"Restored {recovered.summary}, in {folder}. {recovered.losses}".rstrip()
    if newest and not continues(Save(folder).snapshot, newest):
        text += f" That lacks some of the play that was here, which went to entry {newest.id:,}."
    return _with_others(folder, text + installing.way_back, salvage, others)


def _newest_entry(folder: Path) -> Entry | None:
    """None if there is no campaign there that can be read."""
    with suppress(Refusal):
        snapshot = Save(folder).snapshot
        return snapshot.entry(snapshot.last_id)
    return None


def _put_back(source: sources.Source, path: Path, folder: Path) -> Restored:
    """Take back a repair."""
    if source.head is None:
        raise Refusal(f"{path} holds no head to bring back.")
    with Installing.under_lock(folder) as installing:
        for name in source.history | source.spares:
            data = next(source.copies_of(name))
            installing.put(files.subfolder(folder, layout.HISTORY) / name, data)
        installing.put(folder / layout.HEAD, source.head)
    paths.note_opened(folder)
    text = f"Put the files back in {folder} as they were, damage and all."
    return Restored(folder, [text + installing.way_back])


def _keep_others(salvage: Salvage, folder: Path) -> list[Path]:
    return [_keep_as_campaign(other, folder) for other in salvage.others]


def _keep_as_campaign(recovered: Recovered, beside: Path) -> Path:
    """Put another past in the saves folder, unless an earlier restore has put it there."""
    for number in count(1):
        folder = paths.numbered_folder(f"{beside.name} other past", number)
        if not folder.exists():
            break
        with suppress(Refusal):
            if Save(folder).snapshot.data == recovered.data:
                return folder
    with Installing.under_lock(folder) as installing:
        installing.install(recovered, keep_backups=False)
    return folder


def _with_others(folder: Path, text: str, salvage: Salvage, others: list[Path]) -> Restored:
    if not salvage.parting:
        return Restored(folder, [text])
    kept = [
        f'The campaign "{place.name}" has {other.summary}. {other.losses}'.rstrip()
        for other, place in zip(salvage.others, others, strict=True)
    ]
    paragraphs = [f"The files held {salvage.parting}.", text, *kept, *salvage.left_out]
    return Restored(folder, paragraphs, others)
