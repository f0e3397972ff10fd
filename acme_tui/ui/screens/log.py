"""The log: all of history, newest first, searched as you type."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.text import Text
from textual.containers import Container
from textual.widget import Widget

from acme_tui.campaign.entries import Row
from acme_tui.campaign.filters import show_filter
from acme_tui.campaign.history import Filter
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.render.log import entry_lines, entry_title, log_row
from acme_tui.ui.render.text import keyed, line
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from acme_tui.ui.widgets.fields import TextField


class LogScreen(CampaignScreen):
    kind = "log"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.wanted = owner.log_filter
        self.rows: Rows[Row] = Rows(
            self._row,
            on_move=self.moved,
            on_choose=self.press_enter,
            id="log",
        )
        self.entry = Pane(id="entry")
        self._search: TextField | None = (
            None  # made on first use, to keep it out of the first frame
        )
        self._matches: list[Row] = []
        self._searched = 0  # how many rows of history the matches come from

    def _row(self, row: Row, width: int) -> Text:
        return log_row(self.view.state, self.view.history, row, width)

    def body(self) -> Iterable[Widget]:
        yield Container(self.rows, self.entry, id="entries")

    def identity(self, item: Row | None) -> int | None:
        """The newest entry is not remembered as itself, so a cursor at the top stays with the
        newest.
        """
        return item.id if item and self.rows.cursor and self.view.shows_secrets else None

    def items(self) -> Sequence[Row]:
        history = self.view.history
        self._matches, self._searched = history.find(self.wanted), len(history.rows)
        return self._matches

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
        if not history.complete:
            terms.append(f"loading {10 * len(history.rows) // history.archive.last_id * 10}%")
        self.rows.empty = [line("No entry matches."), keyed([("esc", "show everything again")])]
        at = (
            bisect_left(self._matches, -wanted, key=lambda row: -row.id)
            if isinstance(wanted, int)
            else 0
        )
        self.rows.show(
            self._matches, " · ".join(["Log", *terms]), at if self.view.shows_secrets else 0
        )

    def history_grew(self) -> None:
        if self.is_mounted:
            before = self.rows.selected
            self._matches += self.view.history.find(self.wanted, self._searched)
            self._searched = len(self.view.history.rows)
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

    def narrow(self, wanted: Filter) -> None:
        self.wanted = self.owner.log_filter = wanted
        self.owner.keep_place(log=None)
        if self._search and self._search.value != wanted.search:
            self._search.set_text(wanted.search)
        if self.is_mounted:
            self.redraw()

    async def start_search(self) -> None:
        from acme_tui.ui.widgets.fields import TextField

        if self._search is None:
            self._search = TextField(
                self.wanted.search, "Search all of history: any words, in any order", id="search"
            )
            await self.mount(self._search, after=self.top_bar)
        self._search.display = True
        self.set_focus(self._search)
        self._search.select_all()
        self.hint_bar.refresh()

    @property
    def _searching(self) -> bool:
        return self._search is not None and self.focused is self._search

    @property
    def nesting(self) -> int:
        return int(self._searching)

    def on_input_changed(self) -> None:
        if self._search and self._search.value != self.wanted.search:
            self.narrow(replace(self.wanted, search=self._search.value))

    def hints(self) -> list[Hint]:
        if self._searching:
            return [("enter", "keep these"), ("down", "move"), ("escape", "clear")]
        narrowed = self.wanted.narrows
        first = (
            ("escape", "show all")
            if narrowed
            else (self.owner.keymap.key(commands.SEARCH), "search")
        )
        return [first, *super().hints()]

    def take_paste(self, text: str) -> None:
        try:
            super().take_paste(text)
        except Refusal as refusal:
            self.owner.refused(refusal)

    def take_key(self, key: str) -> bool:
        if self._searching and key not in ("enter", "tab", "escape", "ctrl+c"):
            assert self._search
            if key in ("up", "down", "pageup", "pagedown"):
                self.on_input_changed()
                return self.rows.take_key(key)
            taken = self._search.take_key(key)
            if (
                not self.app.message_queue_size
            ):  # the letter and its matches share a frame; a burst is searched once
                self.on_input_changed()
            return taken
        if not self._searching and key != "escape":
            return super().take_key(key)
        self.on_input_changed()
        if key in ("escape", "ctrl+c"):
            kept = self.rows.selected
            self.narrow(Filter(hide_undone=self.wanted.hide_undone))
            if kept:  # the entry found, now among its neighbours
                self.select(kept.id)
        self.set_focus(self.rows)
        if self._search:
            self._search.display = False
        self.hint_bar.refresh()
        return True
