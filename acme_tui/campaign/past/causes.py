"""Which entries followed by themselves from which."""

from msgspec.structs import replace

from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.older_causes import guessed_cause, guessed_effects
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State


def cause_of(history: History, entry: Entry) -> int | None:
    return entry.caused_by or guessed_cause(history, entry)


def effects_of(state: State, history: History, cause: Entry) -> list[Entry]:
    """Those that still count, oldest first. Each names its cause, even if that was guessed."""
    rows = history.caused_by(cause.id)
    rows = guessed_effects(state, history, cause) + rows
    return [replace(history.entry(row), caused_by=cause.id) for row in rows]
