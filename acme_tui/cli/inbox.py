"""The inbox."""

import click

from acme_tui.cli.support import DASHED, Invocation, answering, columns
from acme_tui.operations.inbox.listing import InboxItem, inbox_of
from acme_tui.operations.inbox.messages import ReadMessages
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.service.permissions import VIEW


def _lines(items: list[InboxItem]) -> list[str]:
    rows = (
        (each.id, each.player or "Referee", each.kind, " / ".join(each.text.splitlines()))
        for each in items
    )
    return columns(rows, "Nothing is waiting.")


@click.group(invoke_without_command=True)
@answering(VIEW)
def inbox(shell: Invocation) -> None:
    """What is waiting: players' proposals, and unread messages."""
    if click.get_current_context().invoked_subcommand is None:
        items = inbox_of(shell.view().state, shell.player)
        shell.answer(items, _lines(items))


@inbox.command()
@click.argument("numbers", metavar="[ID]...", nargs=-1)
@answering(ReadMessages)
def read(shell: Invocation, numbers: tuple[str, ...]) -> None:
    """Mark every message as read, or those named."""
    before = inbox_of(shell.view().state, shell.player)
    shell.do(ReadMessages(numbers=numbers))
    left = inbox_of(shell.view().state, shell.player)
    read_now = [each for each in before if each not in left]
    shell.answer(left, [*(["Read:", *_lines(read_now), ""] if read_now else []), *_lines(left)])


@inbox.command(context_settings=DASHED)
@click.argument("answers", metavar="ID")
@click.argument("text")
@answering(MakeNote)
def reply(shell: Invocation, answers: str, text: str) -> None:
    """Answer a message, in private."""
    shell.answer(shell.do(MakeNote(text=text, answers=answers)))
