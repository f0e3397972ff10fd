"""Putting the players' view together."""

from collections.abc import Sequence

from msgspec import Struct

from acme_tui.campaign import wording
from acme_tui.campaign.entries import Entry, Row
from acme_tui.campaign.history import Filter, History
from acme_tui.campaign.state import State
from acme_tui.service.players.entries import for_players
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.records import blank_state, players_state
from acme_tui.service.view import View


class PublicPast(Struct):
    """What players know of a campaign, in the form that a history or a draft starts from."""

    state: State
    entries: list[Entry]  # numbered from 1
    undo_top: int | None = None
    redo_top: int | None = None

    @property
    def last_id(self) -> int:
        return len(self.entries)

    def entry(self, entry_id: int) -> Entry:
        return self.entries[entry_id - 1]

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        return self.entries[:entry_id]


def blank_view(state: State) -> View:
    shown = blank_state(state)
    return View(shown, History(PublicPast(shown, [])))


def build_view(
    state: State, history: History, knowledge: Knowledge, newest: int | None = None
) -> tuple[View, list[int]]:
    """With all history, or its newest entries; and the referee's own number for each of them."""
    entries: list[Entry] = []
    source_ids: list[int] = []
    for row in history.scan(Filter(hide_undone=True)):
        entry = shown_of(row, history, knowledge)
        if entry is None:
            continue
        later = entries[-1] if entries else None
        if later and _one_passage(entry, later):
            # A reminder splits a stretch of time in two; joined up again, it leaves no trace.
            later.passed += entry.passed
            later.starred |= entry.starred
            later.text, later.lines = (
                wording.time_text(later.passed, later.label),
                entry.lines + later.lines,
            )
        elif len(entries) == newest:
            break
        else:
            entries.append(entry)
            source_ids.append(row.id)
    entries.reverse()
    for number, entry in enumerate(entries, 1):
        entry.id = number
    shown = players_state(state, knowledge)
    view = View(
        shown,
        History(PublicPast(shown, entries)),
        just_revealed=_just_revealed(history, knowledge),
        public_texts={
            page_id: history.archive.entry(state.pages[page_id].text_entry).body
            for page_id in shown.pages
        },
    )
    return view, source_ids[::-1]


def _one_passage(entry: Entry, later: Entry) -> bool:
    same = (entry.session, entry.label) == (later.session, later.label)
    return entry.kind == later.kind == "time" and same


def shown_of(row: Row, history: History, knowledge: Knowledge) -> Entry | None:
    """An entry as players see it, with its public annotations."""
    if history.undone(row):
        return None
    entry = for_players(history.entry(row), knowledge)
    if entry:
        for note in history.annotations(row):
            if not note.secret or note.revealed:
                entry.lines += (f"Note: {history.entry(note).lines[0]}",)
    return entry


def _just_revealed(history: History, knowledge: Knowledge) -> tuple[Entry, ...]:
    """Those revealed since the last thing players saw happen. They keep their old places too."""
    revealed = []
    for row in history.scan(Filter(hide_undone=True)):
        if row.kind == "reveal" and row.target:
            target = history.entry_numbered(row.target)
            if target.revealed:
                revealed.append(shown_of(target, history, knowledge))
        elif for_players(history.entry(row), knowledge):
            break
    return tuple(entry for entry in revealed if entry)
