"""The inbox, as commands and screens show it."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Actor
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.records import Message, Proposal
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import proposals_for, unread
from acme_tui.operations.inbox.outlooks import Outlook, outlook_of, waiting_operation
from acme_tui.rules.refusal import Refusal

SeenBy = Callable[[str], State]  # from a player's name to the campaign as they see it


class InboxItem(Report, frozen=True, kw_only=True):
    id: int
    kind: Literal["proposal", "message"]
    player: str | None  # who sent it; None for the referee
    text: str
    date: str
    reason: str = ""
    would: tuple[str, ...] = ()  # what accepting would do today
    out_of_date: str | None = None  # why it can no longer be done


class Waiting(Struct, frozen=True):
    record: Proposal | Message
    outlook: Outlook | None = None  # of a proposal that can be done
    out_of_date: str | None = None


def _tried(state: State, proposal: Proposal, reader: str | None) -> Waiting:
    actor = Actor(proposal.player, known=None if reader is None else state)
    try:
        operation = waiting_operation(state, actor, proposal)
        return Waiting(proposal, outlook_of(state, actor, operation))
    except Refusal as refusal:
        return Waiting(proposal, out_of_date=str(refusal))


def _tried_for_referee(state: State, proposal: Proposal, seen_by: SeenBy) -> Waiting:
    """Secret money can hide an overdraft that the player would see."""
    waiting, player = _tried(state, proposal, None), proposal.player
    ours, theirs = waiting.outlook, _tried(seen_by(player), proposal, player).outlook
    if not (ours and theirs):
        return waiting
    others = (
        f"As {player} sees it: {said}" for said in theirs.warnings if said not in ours.warnings
    )
    return replace(waiting, outlook=replace(ours, warnings=(*ours.warnings, *others)))


def inbox_of(state: State, reader: str | None, seen_by: SeenBy) -> list[Waiting]:
    """Oldest first, but a player's messages come before their proposals.

    The `state` is as that reader sees it, so each is told only what their own view shows.
    """
    messages = [Waiting(message) for message in unread(state, reader)]
    proposals = proposals_for(state, reader)
    if reader is not None:
        return [*messages, *(_tried(state, each, reader) for each in proposals)]
    seen_by = cache(seen_by)
    tried = [_tried_for_referee(state, each, seen_by) for each in proposals]
    return sorted([*messages, *tried], key=lambda each: each.record.id)


def report_waiting(state: State, waiting: Waiting) -> InboxItem:
    record, outlook = waiting.record, waiting.outlook
    number, date = record.number, state.date(record.at)
    if isinstance(record, Message):
        return InboxItem(
            id=number, kind="message", player=record.sender, text=record.text, date=date
        )
    return InboxItem(
        id=number,
        kind="proposal",
        player=record.player,
        text=record.text,
        date=date,
        reason=record.reason,
        would=(outlook.text, *outlook.warnings, *outlook.details) if outlook else (),
        out_of_date=waiting.out_of_date,
    )
