"""The inbox."""

import click

from acme_tui.cli.support import DASHED, Invocation, answering, columns
from acme_tui.operations.inbox.listing import InboxItem, inbox_of, report_waiting
from acme_tui.operations.inbox.messages import ReadMessages
from acme_tui.operations.inbox.proposals import AcceptProposal, DeclineProposal, WithdrawProposal
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.service.permissions import VIEW


def _items(shell: Invocation) -> list[InboxItem]:
    state = shell.view().state
    waiting = inbox_of(state, shell.player, shell.campaign.state_seen_by)
    return [report_waiting(state, each) for each in waiting]


def _lines(items: list[InboxItem]) -> list[str]:
    rows: list[tuple[object, ...]] = []
    for item in items:
        first, *others = item.would or item.text.splitlines()
        if item.reason:
            others.append(f"Because: {item.reason}")
        if item.out_of_date:
            others.append(f"Out of date: {item.out_of_date}")
        rows.append((item.id, item.player or "Referee", item.kind, first))
        rows += [("", "", "", text) for text in others]
    return columns(rows, "Nothing is waiting.")


@click.group(invoke_without_command=True)
@answering(VIEW)
def inbox(shell: Invocation) -> None:
    """What is waiting: players' proposals, and unread messages."""
    if click.get_current_context().invoked_subcommand is None:
        items = _items(shell)
        shell.answer(items, _lines(items))


@inbox.command()
@click.argument("numbers", metavar="[ID]...", nargs=-1)
@answering(ReadMessages)
def read(shell: Invocation, numbers: tuple[str, ...]) -> None:
    """Mark every message as read, or those named. A player also catches up on the news."""
    before, said = _items(shell), []
    shell.do(ReadMessages(numbers=numbers))
    left = _items(shell)
    if not numbers:
        said = shell.news()
        shell.campaign.note_look()
    if read_now := [each for each in before if each.kind == "message" and each not in left]:
        said += ["Now marked as read:", *_lines(read_now)]
    if said and left:
        said.append("Still waiting:")
    shell.answer(left, said + _lines(left))


@inbox.command(context_settings=DASHED)
@click.argument("answers", metavar="ID")
@click.argument("text")
@answering(MakeNote)
def reply(shell: Invocation, answers: str, text: str) -> None:
    """Answer a message, in private."""
    shell.answer(shell.do(MakeNote(text=text, answers=answers)))


@inbox.command()
@click.argument("proposal", metavar="ID")
@answering(AcceptProposal)
def accept(shell: Invocation, proposal: str) -> None:
    """Do what a player has proposed, on the campaign as it stands."""
    shell.answer(shell.do(AcceptProposal(proposal=proposal)))


@inbox.command()
@click.argument("proposal", metavar="ID")
@click.option("--reason", default="", help="The player is told this.")
@answering(DeclineProposal)
def decline(shell: Invocation, **flags: str) -> None:
    """Say no to a proposal."""
    shell.answer(shell.do(DeclineProposal(**flags)))


@inbox.command()
@click.argument("proposal", metavar="ID")
@answering(WithdrawProposal)
def withdraw(shell: Invocation, proposal: str) -> None:
    """As a player, take a proposal back."""
    shell.answer(shell.do(WithdrawProposal(proposal=proposal)))
