"""The log: all of history as a table, newest first, searched as you type."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from rich.text import Text
from textual.containers import Container
from textual.timer import Timer
from textual.widget import Widget

from acme_tui.campaign.past.filters import show_filter
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.entries import Row
from acme_tui.ui import commands
from acme_tui.ui.render.log import entry_lines, entry_title
from acme_tui.ui.render.log_table import LogTable
from acme_tui.ui.render.text import keyed, line
from acme_tui.ui.screens.finding import FindingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

# While a search is typed, a screenful of matches among the newest rows is shown at once. The rest
# are found when the typing pauses.
_NEWEST, _PAUSE_SECONDS = 2_000, 0.2


class LogScreen(FindingScreen):
    kind = "log"
    find_hint = "Search all of history: any words, in any order; or #60 for that entry"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.wanted, self.words = owner.log_filter, owner.log_filter.search
        self.rows: Rows[Row] = Rows(
            self._row,
            header=self._heading,
            on_move=self.moved,
            on_choose=self.press_enter,
            id="log",
        )
        self.rows.legend = "S secret  c corrected  ? uncertain"
        self.entry = Pane(id="entry")
        self._table = LogTable(self.view)
        self._matches: Sequence[Row] = []  # before any are folded
        self._counting: Timer | None = None  # set while only the newest matches are listed
        self._searched = 0  # how many rows of history the matches come from

    def _row(self, row: Row, width: int) -> Text:
        return self._table.row(row, width, above=self.rows.above)

    def _heading(self, width: int) -> Text:
        """The heading of the session that the top row is in, so that it never scrolls away."""
        return self._table.heading(self.rows.items[self.rows.top], width)

    def body(self) -> Iterable[Widget]:
        yield Container(self.rows, self.entry, id="entries")

    def identity(self, item: Row | None) -> int | None:
        """An entry's id, but None for the newest, so that a cursor at the top stays there."""
        return item.id if item and self.rows.cursor and self.view.shows_secrets else None

    def _find(self, start: int = 0, stop: int | None = None) -> Sequence[Row]:
        history = self.view.history
        self._searched = stop or len(history.rows)
        return history.find(replace(self.wanted, hide_marks=True), start, stop)

    def items(self) -> Sequence[Row]:
        self._table = LogTable(self.view)
        if self._counting:
            self._counting.stop()
            self._counting = None
        if self.finding and self.words and len(self.view.history.rows) > _NEWEST:
            self._matches = self._find(0, _NEWEST)
            if len(self._matches) > self.size.height and not self.owner.place.get(self.kind):
                self._counting = self.set_timer(_PAUSE_SECONDS, self._count_the_rest)
                return self._matches
        self._matches = self._find()
        return self._matches

    def _count_the_rest(self) -> None:
        if self._counting:
            self._counting.stop()
            self._counting, self._matches = None, self._find()
            self._show_matches()

    def take_key(self, key: str) -> bool:
        if len(key) > 1 and key != "backspace":  # it may move among the matches
            self._count_the_rest()
        return super().take_key(key)

    def select(self, identity: int) -> None:
        if self.view.shows_secrets:  # a masked log is numbered afresh at every change
            super().select(identity)

    def list_items(self) -> None:
        self.items()
        self._show_matches()

    def _show_matches(self) -> None:
        history, wanted = self.view.history, self.owner.place.get(self.kind)
        terms = [
            f"{name} {value}" for name, value in show_filter(self.view.state, self.wanted).items()
        ]
        if self.wanted.hide_undone:
            terms.append("undone hidden")
        if self._counting:
            terms.append("counting")
        if not history.complete:
            terms.append(f"loading {10 * len(history.rows) // history.archive.last_id * 10}%")
        self.rows.empty = [line("No entry matches."), keyed([("esc", "show everything again")])]
        listed, at = self._listed(), 0
        if isinstance(wanted, int) and self.view.shows_secrets:
            at = bisect_left(listed, -history.standing_for(wanted), key=lambda row: -row.id)
        self.rows.show(listed, " · ".join(["Log", *terms]), at)

    def _listed(self) -> Sequence[Row]:
        """A filter by kind asks for the entries themselves, which another kind may stand for."""
        if self.wanted.kind in ("call", "activity"):
            return self._matches
        return self.view.history.one_row_each(self._matches)

    def history_grew(self) -> None:
        if self.is_mounted:
            before = self.rows.selected
            self._matches = [*self._matches, *self._find(self._searched)]
            self._show_matches()
            if self.rows.selected is not before:
                self.guarded_show()

    def show_selected(self) -> None:
        row, history = self.rows.selected, self.view.history
        if row is None:
            self.entry.show([], "")
        else:
            title = entry_title(self.view.state, history, row, numbered=self.view.shows_secrets)
            self.entry.show(entry_lines(self.view, row), title)

    def narrow(self, wanted: Filter, at: int | None = None) -> None:
        """Filter the log, and put the cursor `at` that entry or on the newest."""
        self.wanted = self.owner.log_filter = wanted
        self.words = wanted.search
        self.owner.keep_place(log=at if self.view.shows_secrets else None)
        if self.is_mounted:
            self.redraw()

    def go_to_entry(self, entry_id: int) -> None:
        self.view.history.load_back_to(entry_id)
        self.narrow(Filter(), at=entry_id)

    def words_changed(self) -> None:
        words, number = self.words, re.fullmatch(r"#(\d{0,9})", self.words.strip())
        if number and self.view.shows_secrets:
            self.go_to_entry(int(number[1] or self.view.history.archive.last_id))
            self.words = words
        else:
            self.narrow(replace(self.wanted, search=words))

    def accept_words(self) -> None:
        self.words = self.wanted.search

    def show_all(self) -> None:
        """The entry that was found stays selected, now among its neighbours."""
        kept = self.rows.selected
        self.narrow(Filter(hide_undone=self.wanted.hide_undone), at=kept.id if kept else None)

    def hints(self) -> list[Hint]:
        if self.finding or self.words:
            return super().hints()
        search = (self.owner.keymap.key(commands.SEARCH), "search")
        return [("escape", "show all") if self.wanted.narrows else search, *super().hints()]
