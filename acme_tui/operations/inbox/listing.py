"""The inbox, as commands and screens show it."""

from typing import Literal

from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.records import Message
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import unread


class InboxItem(Report, frozen=True, kw_only=True):
    id: int
    kind: Literal["proposal", "message"]
    player: str | None  # who sent it; None for the referee
    text: str
    date: str


def report_message(state: State, message: Message) -> InboxItem:
    return InboxItem(
        id=message.number,
        kind="message",
        player=message.sender,
        text=message.text,
        date=state.date(message.at),
    )


def inbox_of(state: State, reader: str | None) -> list[InboxItem]:
    """Oldest first. The `state` is as that reader sees it."""
    return [report_message(state, message) for message in unread(state, reader)]
