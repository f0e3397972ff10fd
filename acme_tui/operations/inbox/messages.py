"""Marking messages as read."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.today.inbox import unread
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.message_steps import mark_read, unread_message
from acme_tui.rules.words import counted


class ReadMessages(DicelessOperation[int], frozen=True, kw_only=True):
    """Those with the `numbers`, or else all. It gives how many there were."""

    numbers: tuple[int | str, ...] = ()

    def run(self, draft: Draft) -> int:
        reader = draft.actor.player
        named = dict.fromkeys(unread_message(draft, number) for number in self.numbers)
        messages = list(named) or unread(draft.known, reader)
        for message in messages:
            mark_read(draft, message, reader)
        if messages:
            draft.log("read", f"{reader or 'The referee'} read {counted(len(messages), 'message')}")
        return len(messages)
