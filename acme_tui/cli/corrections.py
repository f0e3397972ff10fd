"""Putting an old entry right, and changing who sees it."""

from typing import Any

import click

from acme_tui.cli.support import Invocation, answering
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Correct, Void
from acme_tui.operations.journal.marks import Hide, Reveal, Star

entry_argument = click.argument("entry", type=int)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="List the consequences, and change nothing."
)


@click.command()
@entry_argument
@click.option("--reason", default="", metavar="TEXT")
@dry_run_option
@answering(Void)
def void(shell: Invocation, entry: int, reason: str, dry_run: bool) -> None:
    """Make an entry count in nothing, and take back what it did."""
    operation = Void(entry=entry, reason=reason)
    follows = shell.campaign.preview(operation)
    shell.answer(follows if dry_run else shell.do(operation), follows.consequences)


@click.command()
@entry_argument
@click.option("--who", default="")
@click.option("--task", default="", help="The task; for free dice, the dice asked for.")
@click.option("--dice", default="", help="A ? keeps the die that was there.")
@click.option("--check", default="")
@click.option(
    "--against", default="", metavar="WHO", help="In a contest, with the three --their flags."
)
@click.option("--their-task", default="")
@click.option("--their-dice", default="")
@click.option("--their-check", default="")
@click.option("--text", default="", help="A note, a need, an award's reason, or a passage's label.")
@click.option(
    "--amount",
    default="",
    metavar="N",
    help='Of an award, stock or a need; of a wound or a healing, such as "Str 2".',
)
@click.option("--heal", default="", metavar="POINTS", help="If one entry both wounded and healed.")
@click.option(
    "--on", default="", metavar="DATE", help="A need's date. none clears it, or its amount."
)
@click.option("--reduction", default="", metavar="3,1,4", help="A project roll's d4s.")
@click.option(
    "--reason", default="", metavar="57", help="A failure's d100, or a reason of your own."
)
@click.option(
    "--member",
    "members",
    multiple=True,
    metavar="WHO",
    help="Each of a project roll's team, leader first.",
)
@click.option("--override", is_flag=True, help="Allow a team that was illegal.")
@click.option("--dd", default="", help="The DD that a project was made with.")
@click.option("--duration", default="", help="Of the latest passage of time.")
@dry_run_option
@answering(Correct)
def correct(shell: Invocation, entry: int, dry_run: bool, **typed: Any) -> None:
    """Change what an entry says, and everything that follows from it."""
    result = shell.do(Correct(entry=entry, amendment=Amendment(**typed)), dry_run=dry_run)
    shell.answer(result, result.consequences or ["Nothing changed."])


@click.command()
@entry_argument
@answering(Reveal)
def reveal(shell: Invocation, entry: int) -> None:
    """Let the players see all of an entry."""
    shell.answer(shell.do(Reveal(entry=entry)))


@click.command()
@entry_argument
@answering(Hide)
def hide(shell: Invocation, entry: int) -> None:
    """Take back a reveal, or keep all of an entry from the players."""
    shell.answer(shell.do(Hide(entry=entry)))


@click.command()
@entry_argument
@click.option("--off", is_flag=True, help="Take the star away.")
@answering(Star)
def star(shell: Invocation, entry: int, off: bool) -> None:
    """Put an entry in its session's recap."""
    shell.answer(shell.do(Star(entry=entry, off=off)))
