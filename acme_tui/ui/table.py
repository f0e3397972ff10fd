"""The campaign on the table: its save, its history, and what this screen may show of them."""

from collections.abc import Callable
from typing import TypeVar

from acme_tui.campaign import secrets, wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Entry, Row
from acme_tui.campaign.history import History
from acme_tui.campaign.state import State
from acme_tui.rules.words import counted
from acme_tui.store.save import Done, Save
from acme_tui.store.snapshot import Snapshot

T = TypeVar("T")
MASKED_ENTRIES = 1_000
_UNSAID = {"undo": "Undid the last action.", "redo": "Redid the last action undone."}


class Table:
    """Screens draw `shown` and `shown_history`, which are the players' versions while secrets are
    masked.
    """

    def __init__(self, save: Save, *, masked: bool = False) -> None:
        save.lock_timeout = 2.0  # the screen waits meanwhile
        self.save = save
        self.history = History(save.snapshot)
        self.drawn_from: Snapshot = save.snapshot
        self.mask(masked)

    @property
    def state(self) -> State:
        return self.save.state

    def mask(self, masked: bool) -> None:
        self.masked = masked
        self.shown = secrets.players_state(self.state) if masked else self.state
        self.shown_history = (
            secrets.players_history(self.history, MASKED_ENTRIES) if masked else self.history
        )

    def catch_up(self) -> bool:
        """True if the campaign has moved on since it was last drawn."""
        if self.drawn_from is self.save.snapshot:
            return False
        self.drawn_from = self.save.snapshot
        self.history.catch_up(self.drawn_from)
        self.mask(self.masked)
        return True

    def rehearse(self, action: Callable[[Draft], T]) -> T:
        return self.save.rehearse(action)[0]

    def whole_history(self) -> Callable[[], History]:
        """All that may be shown, to be called for in another thread."""
        history, masked = self.history.detached(), self.masked
        return lambda: secrets.players_history(history) if masked else history.load_all()

    def source(self, row: Row) -> Row:
        """The referee's own entry behind a row on the screen."""
        archive = self.shown_history.archive
        if isinstance(archive, secrets.PublicArchive):
            return self.history.rows[self.history.archive.last_id - archive.source_ids[row.id - 1]]
        return row

    def sayable(self, entries: list[Entry]) -> list[Entry]:
        return (
            [shown for each in entries if (shown := secrets.for_players(each))]
            if self.masked
            else entries
        )

    def news(self, done: Done[T]) -> tuple[str, list[str]]:
        """What an action did, in a line, and its warnings."""
        entries, warnings = self.sayable(done.entries), done.warnings
        if self.masked:
            hidden = [persona.name for persona in self.state.personas.values() if persona.npc]
            warnings = [
                warning for warning in warnings if not any(name in warning for name in hidden)
            ]
        if not entries:
            return _UNSAID.get(
                done.entries[-1].kind, "Saved."
            ) if done.entries else "Nothing changed.", warnings
        told = [entry for entry in entries if entry.kind != "undo"] or entries
        if told[0].kind == "time" and len(told) > 3:
            events = sum(entry.kind != "time" for entry in told)
            passed = wording.time_text(sum(entry.passed for entry in told))
            return (
                f"{passed}, to {self.state.date()}"
                + f", with {counted(events, 'event')}" * bool(events),
                warnings,
            )
        if len(told) > 3:
            return f"{told[0].text}, and {len(told) - 1:,} more entries.", warnings
        return ". ".join(map(wording.announcement, told)), warnings
