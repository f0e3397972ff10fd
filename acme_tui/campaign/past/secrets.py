"""Which entries hold a secret. What players do see of them is built in `service/players`."""

from collections.abc import Set

from acme_tui.campaign.saved.entries import Entry, MemberRoll, TaskRoll


def is_referees(roll: TaskRoll | MemberRoll, referee_personas: Set[int]) -> bool:
    """A sheet is hidden from the moment it is the referee's, in old entries too."""
    return roll.npc or roll.persona in referee_personas


def is_wholly_secret(entry: Entry, referee_personas: Set[int]) -> bool:
    kind = entry.kind_row
    if entry.secret or (kind.players == "nothing" and not kind.bookkeeping):
        return True
    if kind.hidden_by == "nobody" or referee_personas.isdisjoint(entry.personas):
        return False
    return kind.hidden_by == "any" or all(each in referee_personas for each in entry.personas)


def holds_secret(entry: Entry, referee_personas: Set[int]) -> bool:
    rolls = entry.attempt.rolls if entry.attempt else entry.rolls
    by_referee = any(is_referees(roll, referee_personas) for roll in rolls)
    return by_referee or entry.uncertain or is_wholly_secret(entry, referee_personas)
