"""Which entries hold a secret. What players do see of them is built in `service/players`."""

from collections.abc import Set

from acme_tui.campaign.saved.entries import MARKS, Entry, MemberRoll, TaskRoll

BOOKKEEPING = ("undo", "redo", "reveal", "annotation", "setting", "library", "lost", "call", *MARKS)
_SHEET_KINDS = ("persona", "level", "award", "gift")


def is_referees(roll: TaskRoll | MemberRoll, referee_personas: Set[int]) -> bool:
    """A sheet is hidden from the moment it is the referee's, in old entries too."""
    return roll.npc or roll.persona in referee_personas


def is_wholly_secret(entry: Entry, referee_personas: Set[int]) -> bool:
    if entry.kind == "activity":
        return entry.secret or any(persona in referee_personas for persona in entry.personas)
    if entry.kind in _SHEET_KINDS and entry.personas:
        return entry.secret or all(persona in referee_personas for persona in entry.personas)
    return entry.secret


def holds_secret(entry: Entry, referee_personas: Set[int]) -> bool:
    rolls = entry.attempt.rolls if entry.attempt else entry.rolls
    by_referee = any(is_referees(roll, referee_personas) for roll in rolls)
    return by_referee or entry.uncertain or is_wholly_secret(entry, referee_personas)
