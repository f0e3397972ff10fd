"""How much a player may write, how often, and how much they may spend."""

from typing import Any

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player
from acme_tui.operations.base import Operation
from acme_tui.operations.inbox.messages import ReadMessages
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.parsing.free_dice import free_dice
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_LOOK_BACK = 500


def check_limits(operation: Operation[Any, Any], draft: Draft, now: float) -> None:
    if isinstance(operation, MakeNote):
        limits.no_longer("The note", operation.text, limits.PLAYER_NOTE)
        _check_unread(draft)
    if isinstance(operation, RollDice):
        asked, _ = free_dice(limits.no_longer("The roll", operation.roll, limits.NAME))
        limits.within("The number of dice", len(asked.each_die), 1, limits.PLAYER_DICE)
        if operation.dice.strip(" ?") and not draft.state.house.players_type_dice:
            raise Refusal("At this table the tracker throws players' dice.", field="dice")
    is_free = isinstance(operation, AnswerCall | ReadMessages)  # each ends something that waits
    if not is_free and _lately(draft, now) >= limits.PLAYER_RATE:
        raise Refusal(f"That is over {limits.PLAYER_RATE} things in a minute. Wait a moment.")


def _check_unread(draft: Draft) -> None:
    sent = [
        each for each in draft.state.messages.values() if is_player(each.sender, draft.actor.player)
    ]
    if len(sent) >= limits.UNREAD:
        raise Refusal(f"{limits.UNREAD} of your notes are still unread. Wait until some have been.")


def _lately(draft: Draft, now: float) -> int:
    """How many actions the player began in the last minute."""
    count, entry_id = 0, draft.past.last_id
    for _ in range(_LOOK_BACK):
        last = draft.past.entry(entry_id)
        first = draft.past.entry(last.began or last.id)
        if not now - 60 < (last.real_time or 0) <= now + 60 or first.id == 1:
            break
        count += is_player(first.by, draft.actor.player) and first.kind != "read"
        entry_id = first.id - 1
    return count


def check_means(before: State, after: State) -> None:
    """A player spends only down to zero."""
    for stock in before.stocks.values():
        left = after.stocks.get(stock.id, stock).amount
        if stock.owner and left < min(stock.amount, 0):
            name = before.personas[stock.owner].name
            held = f"only {stock.amount:,}" if stock.amount > 0 else "no"
            raise Refusal(f"{name} has {held} {stock.name}.", field="amount")
