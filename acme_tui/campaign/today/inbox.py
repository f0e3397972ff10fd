"""What is waiting for the referee, or for a player. Here a reader of None is the referee."""

from acme_tui.campaign.saved.records import Message
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player


def is_reader(name: str | None, reader: str | None) -> bool:
    return name is None if reader is None else is_player(name, reader)


def unread(state: State, reader: str | None) -> list[Message]:
    """Oldest first."""
    messages = state.messages.values()
    return [each for each in messages if any(is_reader(name, reader) for name in each.unread_by)]
