"""Checking, backing up and restoring."""

import os

import click

from acme_tui.cli.support import FILE, Invocation, answering
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders, saves
from acme_tui.service.permissions import MACHINE


@click.command()
@answering(MACHINE)
def check(shell: Invocation) -> None:
    """Verify hashes, that history agrees with the records, and that there is only one past."""
    report = saves.check_and_renew(shell.folder)
    value = {"ok": not report.problems, "entries": report.entries, "problems": report.problems}
    if report.pasts:
        value["pasts"] = report.pasts
    shell.warnings = report.warnings
    if shell.as_json or not report.problems:
        shell.answer(value, [report.verdict])
    if report.problems:
        raise Refusal(f"{report.fault}. {report.advice}")


@click.command()
@click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="FILE",
    help="By default, a dated .zip in the current folder.",
)
@answering(MACHINE)
def backup(shell: Invocation, output: str | None) -> None:
    """Write the whole campaign to one portable file. Play can go on meanwhile."""
    path = folders.output_path(output or saves.portable_name(shell.folder), for_backup=True)
    entries = saves.back_up(shell.folder, path)
    shell.saved, shell.warnings = True, saves.left_out_of_backup(shell.folder)
    shell.answer({"path": str(path), "entries": entries}, [f"Wrote {path}"])


@click.command()
@click.argument("file", required=False, type=FILE)
@answering(MACHINE)
def restore(shell: Invocation, file: str | None) -> None:
    """Repair a damaged campaign from its own backups, or bring back a FILE from `acme backup`.

    FILE may also be a campaign's folder, a zip of one, or what a restore set aside. It becomes a
    new campaign, unless -c says where it goes. Whatever is replaced is set aside, never deleted.
    If the files hold two pasts, each is kept as a campaign.
    """
    if file is None:
        restored = saves.repair(shell.folder)
    else:
        restored = saves.restore(
            folders.typed_path(file), folders.folder_for(shell.chosen) if shell.chosen else None
        )
    shell.saved = True
    folder, lines = restored.folder, list(restored.paragraphs)
    if file and not shell.chosen and not os.environ.get("ACME_CAMPAIGN"):
        lines.append(f"Commands now go to {folder.name}, unless -c names another campaign.")
    others = [str(other) for other in restored.others]
    shell.answer({"path": str(folder), "text": restored.text, "others": others}, lines)
