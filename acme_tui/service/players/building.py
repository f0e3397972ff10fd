"""Putting the players' view together, and keeping it up to date."""

from bisect import bisect_left

from msgspec.structs import replace

from acme_tui.campaign.past.history import History, InMemory, continues
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.service.players.entries import for_players, is_one_passage, join_passage, shown_of
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.records import blank_state, players_state
from acme_tui.service.view import View


def blank_view(state: State) -> View:
    shown = blank_state(state)
    return View(shown, History(InMemory([])))


class PlayersView:
    """After new entries it works through only those, and the older ones that they bear on."""

    def __init__(self, newest: int | None = None, player: str | None = None) -> None:
        """It holds all of history or its `newest` entries, as one `player` or as all see them."""
        self._newest, self._player = newest, player
        self.source_ids: list[int] = []  # the referee's own number for each of its entries
        self.is_whole = False
        self._entries: list[Entry] = []
        self._built: tuple[Entry, Knowledge, View] | None = None

    def update(self, state: State, history: History, knowledge: Knowledge) -> View:
        """The very same view as before, if nothing that it shows has changed."""
        knowledge, archive = replace(knowledge, player=self._player), history.archive
        kept = self._still_true(history, knowledge)
        before = self._built[2] if self._built else None
        dropped = self._entries[kept:]
        newer = self._renew_after(kept, history, knowledge)
        shown = players_state(state, knowledge)
        past = InMemory(self._entries)
        if before and dropped and newer[: len(dropped)] != dropped:
            before = None
        view = View(
            shown,
            _carried_on(before.history, past) if before else History(past),
            just_revealed=_just_revealed(history, knowledge),
            public_texts=public_texts(state, shown, history),
            player=self._player,
        )
        if before and newer == dropped and replace(view, history=before.history) == before:
            view = before
        self._built = archive.entry(archive.last_id), knowledge, view
        return view

    def _renew_after(self, kept: int, history: History, knowledge: Knowledge) -> list[Entry]:
        """Replace all but that many of its oldest entries, and give the new ones, numbered."""
        last_kept = self.source_ids[kept - 1] if kept else 0
        newer, source_ids = self._shown_after(last_kept, history, knowledge)
        self.source_ids = self.source_ids[:kept] + source_ids
        self._entries = self._entries[:kept] + newer
        for number, entry in enumerate(newer, kept + 1):
            entry.id, entry.caused_by = number, players_number(self.source_ids, entry.caused_by)
            entry.part_of = self._first_part(entry)
        return newer

    def _first_part(self, entry: Entry) -> int | None:
        """The players' number of its first part, which in a passage may be joined to the next."""
        if entry.part_of is None:
            return None
        number = bisect_left(self.source_ids, entry.part_of) + 1
        if self.source_ids[number - 1] == entry.part_of:
            return number
        is_joined = entry.kind == "time" and number < entry.id
        return number if is_joined and self._entries[number - 1].kind == "time" else None

    def logged_after(self, entry_id: int) -> list[Entry]:
        """Its entries that are newer than that one of the referee's."""
        return self._entries[bisect_left(self.source_ids, entry_id + 1) :]

    def _still_true(self, history: History, knowledge: Knowledge) -> int:
        """How many of its oldest entries nothing newer bears on."""
        if self._built is None:
            return 0
        last, known, _ = self._built
        if not continues(history.archive, last):
            return 0
        if known.of_records_up_to(last.id) != knowledge.of_records_up_to(last.id):
            return 0
        history.load_back_to(last.id)
        touched = [
            _first_target(history, entry_id)
            for row in history.rows[: history.archive.last_id - last.id]
            for entry_id in (range(row.covers[0], row.covers[1] + 1) if row.covers else [row.id])
        ]
        touched += known.withdrawn ^ knowledge.withdrawn
        kept = bisect_left(self.source_ids, min(touched, default=last.id + 1))
        while kept and self._entries[kept - 1].kind == "time":  # it may join up with the next
            kept -= 1
        return kept

    def _shown_after(
        self, entry_id: int, history: History, knowledge: Knowledge
    ) -> tuple[list[Entry], list[int]]:
        entries: list[Entry] = []
        source_ids: list[int] = []
        for row in history.newest_first():
            if row.id <= entry_id:
                break
            entry = shown_of(row, history, knowledge)
            if entry is None:
                continue
            later = entries[-1] if entries else None
            if later and is_one_passage(entry, later):
                join_passage(entry, later)
            elif not entry_id and len(entries) == self._newest:
                self.is_whole = False
                break
            else:
                entry.caused_by = row.caused_by  # `update` gives it the players' own number
                entries.append(entry)
                source_ids.append(row.id)
        else:
            self.is_whole = True
        return entries[::-1], source_ids[::-1]


def players_number(source_ids: list[int], source_id: int | None) -> int | None:
    """The players' number for one of the referee's entries, or None if they do not see it."""
    if source_id is None:
        return None
    place = bisect_left(source_ids, source_id)
    return place + 1 if source_ids[place : place + 1] == [source_id] else None


def public_texts(state: State, shown: State, history: History) -> dict[int, str]:
    return {each: history.archive.entry(state.pages[each].text_entry).body for each in shown.pages}


def _carried_on(history: History, past: InMemory) -> History:
    if not history.archive.last_id:
        return History(past)
    twin = history.detached()
    twin.catch_up(past)
    return twin


def _first_target(history: History, entry_id: int) -> int:
    """A remark may be on a remark, as when an annotation is revealed."""
    while target := history.archive.entry(entry_id).target:
        entry_id = target
    return entry_id


def _just_revealed(history: History, knowledge: Knowledge) -> tuple[Entry, ...]:
    """Those revealed since the last thing players saw happen. They keep their old places too."""
    revealed = []
    for row in filter(history.counts, history.newest_first()):
        if row.kind == "reveal" and row.target:
            target = history.entry_numbered(row.target)
            if target.revealed:
                revealed.append(shown_of(target, history, knowledge))
        elif for_players(history.entry(row), knowledge):
            break
    return tuple(entry for entry in revealed if entry)
