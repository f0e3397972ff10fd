"""What is waiting for the referee, or for a player. Here a reader of None is the referee."""

from acme_tui.campaign.saved.records import Message, Proposal
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player
from acme_tui.rules.words import counted


def is_reader(name: str | None, reader: str | None) -> bool:
    return name is None if reader is None else is_player(name, reader)


def unread(state: State, reader: str | None) -> list[Message]:
    """Oldest first."""
    messages = state.messages.values()
    return [each for each in messages if any(is_reader(name, reader) for name in each.unread_by)]


def proposals_for(state: State, reader: str | None) -> list[Proposal]:
    """The referee has them all, and a player their own."""
    proposals = state.proposals.values()
    return [each for each in proposals if reader is None or is_player(each.player, reader)]


def inbox_summary(state: State, reader: str | None) -> str:
    """Blank if it is empty."""
    messages, proposals = unread(state, reader), proposals_for(state, reader)
    if reader is None:
        return _referees_summary(messages, proposals)
    counts = {"unread": len(messages), "with the referee": len(proposals)}
    return ", ".join(f"{count} {where}" for where, count in counts.items() if count)


def _referees_summary(messages: list[Message], proposals: list[Proposal]) -> str:
    counts = {"proposal": len(proposals), "unread message": len(messages)}
    waiting = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    senders = [*(each.player for each in proposals), *(each.sender or "" for each in messages)]
    return waiting and f"{waiting}, from {', '.join(dict.fromkeys(senders))}"
