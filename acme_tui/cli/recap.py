"""A session's recap, and the referee's changes to it."""

from typing import Any

import click

from acme_tui.campaign.recap import story
from acme_tui.cli.support import Invocation, answering, players_option
from acme_tui.operations.journal.recap import DropLine, WriteOpening
from acme_tui.service import exports
from acme_tui.service.permissions import VIEW

session_option = click.option("--session", type=int, metavar="N")


@click.command()
@click.argument("number", type=int, required=False)
@players_option
@answering(VIEW)
def recap(shell: Invocation, number: int | None, players: bool) -> None:
    """A session's recap in Markdown: by default the latest."""
    view = shell.view(players=players)
    told = story.recap(view.state, view.history, number)
    keys = ("title", "summary", "sections", "opening", "story")
    fields = {key: getattr(told, key) for key in keys}
    shell.answer(fields, exports.recap_markdown(told).splitlines())


@click.command("recap-opening")
@click.argument("text")
@session_option
@answering(WriteOpening)
def recap_opening(shell: Invocation, **flags: Any) -> None:
    """Begin the latest recap with a paragraph of your own. An empty TEXT removes it."""
    shell.answer(shell.do(WriteOpening(**flags)))


@click.command("recap-drop")
@click.argument("line")
@session_option
@click.option("--off", is_flag=True, help="Put it back.")
@answering(DropLine)
def recap_drop(shell: Invocation, **flags: Any) -> None:
    """Leave a line out of a recap.

    LINE is the number in your log of an entry that it tells of, or else date, balances, wounds,
    levels, threads or next.
    """
    shell.answer(shell.do(DropLine(**flags)))
