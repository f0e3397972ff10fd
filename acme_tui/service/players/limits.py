"""How much a player may write, and how often."""

from typing import Any

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.today.players import is_player
from acme_tui.operations.base import Operation
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.parsing import numbers
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_LOOK_BACK = 500


def check_limits(operation: Operation[Any, Any], draft: Draft, now: float) -> None:
    if isinstance(operation, MakeNote):
        limits.no_longer("The note", operation.text, limits.PLAYER_NOTE)
    if isinstance(operation, RollDice):
        asked, _ = numbers.free_dice(limits.no_longer("The roll", operation.roll, limits.NAME))
        limits.within("The number of dice", len(asked.each_die), 1, limits.PLAYER_DICE)
        if operation.dice.strip(" ?") and not draft.state.house.players_type_dice:
            raise Refusal("At this table the tracker throws players' dice.", field="dice")
    if not isinstance(operation, AnswerCall) and _lately(draft, now) >= limits.PLAYER_RATE:
        raise Refusal(
            f"That is over {limits.PLAYER_RATE} notes and rolls in a minute. Wait a moment."
        )


def _lately(draft: Draft, now: float) -> int:
    count, last = 0, draft.past.last_id
    for entry_id in range(last, max(last - _LOOK_BACK, 0), -1):
        entry = draft.past.entry(entry_id)
        if not now - 60 < (entry.real_time or 0) <= now + 60:
            break
        count += is_player(entry.by, draft.actor.player)
    return count
