"""A group's roll, as a screen that every player can see shows it."""

from msgspec.structs import replace

from acme_tui.campaign.past.groups import GroupRoll, Turn
from acme_tui.campaign.past.history import History
from acme_tui.service.players.entries import shown_of
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.public_fields import public
from acme_tui.service.players.records import is_for_all_to_see


def masked_group(group: GroupRoll, history: History, knowledge: Knowledge) -> GroupRoll | None:
    turns = [
        Turn(public(turn.call), turn.stage, turn.roll and shown_of(turn.roll, history, knowledge))
        for turn in group.turns
        if is_for_all_to_see(turn.call, knowledge)
    ]
    if not turns:
        return None
    # A contest's first task may be a referee persona's.
    is_first_shown = turns[0].call.id == group.turns[0].call.id
    return replace(group, task=group.task if is_first_shown else turns[0].call.task, turns=turns)
