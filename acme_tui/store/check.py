"""Verifying a campaign: hashes, references, that it adds up, and that it has one past."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.saved.entries import Entry
from acme_tui.rules.words import counted
from acme_tui.store import files, layout, rotation, sources, splices
from acme_tui.store.agreement import disagreements
from acme_tui.store.damage import Damaged
from acme_tui.store.head import parse_head
from acme_tui.store.past_reports import PastReport, report_pasts, where_they_part
from acme_tui.store.pasts import Past, Pasts, is_beside_the_head
from acme_tui.store.save import Save
from acme_tui.store.sealed import load_sealed


class CheckReport(Struct, frozen=True):
    entries: int
    problems: list[str]
    warnings: list[str] = []
    pasts: list[PastReport] = []  # none, unless there are several
    is_confirmed: bool = True  # false if it has entries that may be from another past

    @property
    def verdict(self) -> str:
        """What to say of a campaign with no problems."""
        entries = counted(self.entries, "entry", "entries")
        return f"Sound: {entries}." if self.is_confirmed else f"No damage found: {entries}."

    @property
    def fault(self) -> str:
        return ". ".join(self.problems[:5])

    @property
    def advice(self) -> str:
        """What to do about a campaign with problems."""
        if self.pasts:
            return "Run `acme restore` to keep each past as a campaign."
        return "Run `acme restore` to use the newest good backup."


def check(folder: Path) -> CheckReport:
    report = _check_own_files(folder)
    pasts = Pasts(sources.read_folder(folder))
    found = pasts.found()
    problems, warnings = [], []
    if len(found) > 1:
        problems.append(f"{folder} holds {where_they_part(found, pasts.head)}")
    if pasts.head:
        problems += splices.faults(pasts, folder) + _files_come_back(pasts, folder)
        warnings = splices.doubts(pasts)
        report = replace(report, is_confirmed=not warnings)
        warnings += _copies_ahead(found[0], pasts.head.last, folder)
    return replace(
        report,
        problems=problems + report.problems,
        warnings=warnings,
        pasts=report_pasts(found, pasts.head) if len(found) > 1 else [],
    )


def _check_own_files(folder: Path) -> CheckReport:
    """The head, and the files that it names."""
    path = folder / layout.HEAD
    try:
        head = parse_head(layout.read(path), path)
    except Damaged as damage:
        return CheckReport(0, [damage.fault])
    damaged = []

    def entries() -> Iterator[Entry]:
        for number, sealed in head.sealed.items():
            try:
                yield from load_sealed(folder, number, sealed, Entry)
            except Damaged as damage:
                damaged.append(damage.fault)
        yield from head.history.values()

    problems = [f"{path}: {problem}" for problem in disagreements(head, entries())]
    return CheckReport(head.meta[1].last, damaged or problems)


def _files_come_back(pasts: Pasts, folder: Path) -> list[str]:
    assert pasts.head
    return [
        f"{folder / layout.HISTORY / sealed.stands_for.name(number)} was lost, and has come back"
        for number, sealed in pasts.head.sealed.items()
        if sealed.stands_for and pasts.files.good_copy(number, sealed.stands_for)
    ]


def _copies_ahead(past: Past, last_id: int, folder: Path) -> list[str]:
    return [
        f"{folder / head.name} goes on for {counted(head.last - last_id, 'entry', 'entries')} "
        "after this campaign ends. Give it to `acme restore` before you play on."
        for head in past.heads
        if head.last > last_id and is_beside_the_head(head)
    ]


def check_and_renew(folder: Path) -> CheckReport:
    """As `check`. If the campaign is sound but its own backups are not, they are made again."""
    report = check(folder)
    if report.problems:
        return report
    save = Save(folder)
    if rotation.has_copy_of_head(save.snapshot) and not rotation.copies_lacking(
        save.snapshot, verify=True
    ):
        return report
    outcome = "The next action makes the missing ones again."
    if (
        save.snapshot.head.meta[1].format == layout.FORMAT
    ):  # an older one is left until it is played
        try:
            with files.locked(folder, save.lock_timeout):
                save.reload()
                rotation.renew(save.snapshot, verify=True)
            outcome = "They have been made again."
        except OSError as error:
            outcome = f"They could not be made again: {error.strerror}."
    warning = f"Copies in {folder / layout.BACKUPS} were missing or damaged. {outcome}"
    return replace(report, warnings=[*report.warnings, warning])
