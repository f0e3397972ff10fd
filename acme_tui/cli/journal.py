"""Writing in the log, and taking it back."""

import sys
from typing import Any

import click

from acme_tui.cli.support import DASHED, Invocation, answering, secret_option
from acme_tui.operations.journal.notes import Annotate, EndSession, MakeNote, StartSession
from acme_tui.operations.journal.undo import Redo, Undo


@click.command(context_settings=DASHED)
@click.argument("text")
@secret_option
@click.option("--persona", metavar="WHO", help="Put it in that persona's history too.")
@click.option("--project", metavar="NAME", help="Put it in that project's story too.")
@click.option(
    "--to", multiple=True, metavar="PLAYER", help="For that player, or the referee. Repeatable."
)
@answering(MakeNote)
def note(shell: Invocation, **flags: Any) -> None:
    """Write a note in the log."""
    shell.answer(shell.do(MakeNote(**flags)))


@click.command()
@click.argument("edge", type=click.Choice(["start", "end"], case_sensitive=False))
@answering(StartSession)
def session(shell: Invocation, edge: str) -> None:
    """Start or end a numbered game session."""
    shell.answer(shell.do(StartSession() if edge == "start" else EndSession()))


@click.command(context_settings=DASHED)
@click.argument("entry", type=int)
@click.argument("text")
@secret_option
@answering(Annotate)
def annotate(shell: Invocation, **flags: Any) -> None:
    """Add a note to an old entry."""
    shell.answer(shell.do(Annotate(**flags)))


@click.command()
@answering(Undo)
def undo(shell: Invocation) -> None:
    """Take back the last action, whole."""
    if sys.stdin and sys.stdin.isatty():
        undone = shell.campaign.dry_run(Undo())[1].entries[0]
        if (
            player := shell.view()
            .history.entry_numbered(undone.covers[0] if undone.covers else 1)
            .by
        ):
            click.confirm(f"That was {player}'s action. Take it back?", abort=True, err=True)
    shell.answer(shell.do(Undo()))


@click.command()
@answering(Redo)
def redo(shell: Invocation) -> None:
    """Do again what was last undone."""
    shell.answer(shell.do(Redo()))
