"""Checking, backing up and restoring."""

from pathlib import Path

import click

from acme_tui.cli.support import Invocation, answering
from acme_tui.rules.refusal import Refusal
from acme_tui.store import check as checking
from acme_tui.store import paths, recovery


@click.command()
@answering
def check(call: Invocation) -> None:
    """Verify hashes, references, and that history agrees with the records."""
    report = checking.check(call.folder)
    value = {"ok": not report.problems, "entries": report.entries, "problems": report.problems}
    if call.as_json or not report.problems:
        call.answer(value, [f"Sound: {report.entries:,} entries."])
    if report.problems:
        raise Refusal(
            f"{'; '.join(report.problems[:5])}. Run `acme restore` to use the newest good backup."
        )


@click.command()
@click.option(
    "-o", "--output", metavar="FILE", help="By default, a dated .zip in the current folder."
)
@answering
def backup(call: Invocation, output: str | None) -> None:
    """Write the whole campaign to one portable file. Play can go on meanwhile."""
    path = paths.output_path(output or recovery.portable_name(call.folder))
    recovery.write_portable(call.save.snapshot, path)
    call.answer({"path": str(path), "entries": call.save.snapshot.last_id}, [f"Wrote {path}"])


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@answering
def restore(call: Invocation, file: Path | None) -> None:
    """Repair a damaged campaign from its own backups, or bring back a FILE from `acme backup`.

    A FILE becomes a new campaign, unless -c says where it goes. Whatever is replaced is set aside,
    never deleted.
    """
    if file is None:
        folder, text = call.folder, recovery.repair(call.folder)
    else:
        folder, text = recovery.restore(
            file, paths.folder_for(call.campaign) if call.campaign else None
        )
    call.answer({"path": str(folder), "text": text}, [text])
