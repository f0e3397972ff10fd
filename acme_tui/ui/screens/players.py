"""The players' view: date, party, projects and the public log.

It draws nothing but what the filter lets through.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import board
from acme_tui.rules.clock import weekday
from acme_tui.rules.refusal import Refusal
from acme_tui.service.view import View
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.personas import RosterColumns, sheet_lines, sheet_title
from acme_tui.ui.render.projects import BoardColumns
from acme_tui.ui.render.stock import stock_line
from acme_tui.ui.render.text import Lines, fit, line, lines, unwrapped
from acme_tui.ui.terminal.app import KeyScreen
from acme_tui.ui.widgets.bars import Bar, Piece, hint_pieces
from acme_tui.ui.widgets.pane import Pane

NEWEST = 200
_HINTS = [("tab", "next box"), ("down", "scroll"), ("enter", "enlarge"), ("q", "leave")]
_ROOM_FOR_DICE = 12


class PlayersScreen(KeyScreen):
    def __init__(
        self, source: Callable[[], View], leave: Callable[[], object], *, escapes: bool = True
    ) -> None:
        """Without `escapes`, Escape never leaves: a player would have to log in again."""
        super().__init__()
        self._source, self._leave, self._escapes = source, leave, escapes
        self._view = source()
        self._title = self._date = ""
        self._has_projects = False
        self.top_bar = Bar(self._top, id="top")
        self.party, self.projects, self.public_log = (
            Pane("Party", id="party"),
            Pane("Projects", id="work"),
            Pane("Log", id="news"),
        )

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self.party, self.projects, self.public_log)
        yield Bar(partial(hint_pieces, _HINTS), id="hints")

    def _top(self, width: int) -> Sequence[Piece]:
        note = "players' view  "
        return [
            (
                line(
                    (fit(self._title, width - len(self._date) - len(note)), "bold"),
                    (note, "faint"),
                    (self._date, "bold"),
                ),
                "",
            )
        ]

    def on_mount(self) -> None:
        self.set_focus(self.public_log)
        self._draw_state()
        self._draw_log()

    def follow(self) -> None:
        with suppress(Refusal):  # the last good view stays up until the save is put right
            shown, self._view = self._view, self._source()
            if self._view is shown:
                return
            if self._view.state != shown.state:
                self._draw_state()
            self._draw_log()

    def _draw_state(self) -> None:
        state = self._view.state
        self._title, self._date = (
            state.settings.name,
            f"{weekday(state.now, state.settings.calendar)} {state.date()}",
        )
        self.top_bar.refresh()
        every = board(state)
        self._has_projects = bool(every)
        self.projects.display = self._has_projects and (not self.nesting or self.projects.has_focus)
        work = BoardColumns(state, every)
        self.party.show(self._party_lines, keep_place=True)
        self.projects.show(
            lambda width: _listed(work.header(width), [work.row(each, width) for each in every]),
            keep_place=True,
        )

    def _draw_log(self) -> None:
        state, history = self._view.state, self._view.history
        revealed = [
            line(("Revealed  ", "secret"), news_line(each.text, each.outcome))
            for each in self._view.just_revealed
        ]
        self.public_log.show(
            lambda width: [*revealed, *_log(state, history, self.public_log.size.height)],
            keep_place=True,
        )

    @property
    def nesting(self) -> int:
        return int(self.has_class("enlarged"))

    def _party_lines(self, width: int) -> Lines:
        state, party = self._view.state, self._view.state.party
        columns = RosterColumns(party, state.house)
        if not (self.nesting and party):
            rows = [columns.row(each, width) for each in party]
            return _listed(
                columns.header(width), rows + ([stock_line(state)] if state.party_stocks else [])
            )
        sheets = [
            [line((sheet_title(each), "bold")), *sheet_lines(each, state.house, width), line()]
            for each in party
        ]
        return [text for sheet in sheets for text in sheet]

    def _enlarge(self, enlarged: bool) -> None:
        self.set_class(enlarged, "enlarged")
        for pane in self.query(Pane):
            is_in_use = pane is not self.projects or self._has_projects
            pane.display = is_in_use and (pane is self.focused or not enlarged)
        self.party.show(self._party_lines)

    def _leaves_by(self, key: str) -> bool:
        if key == "ctrl+c":  # not one too many, where the way back in is a login
            return self._escapes or not getattr(self.app, "just_closed", False)
        return key == "q" or (key == "escape" and self._escapes)

    def take_key(self, key: str) -> bool:
        if key in ("escape", "ctrl+c") and self.nesting:
            self._enlarge(False)
        elif self._leaves_by(key):
            self._leave()
        elif key == "enter":
            self._enlarge(not self.has_class("enlarged"))
        elif key in ("tab", "shift+tab"):
            self._enlarge(False)
            self.cycle_focus(1 if key == "tab" else -1)
        else:
            super().take_key(key)
        return True


def _log(state: State, history: History, height: int) -> Lines:
    found = []
    for row in history.rows:
        found.append(line((f"{state.day(row.at)}  ", "faint"), news_line(row.text, row.outcome)))
        if height >= _ROOM_FOR_DICE and row.kind in ("task", "contest", "attempt"):
            found += lines((f"    {text}" for text in history.details(row)), "faint")
    return found


def _listed(header: Text, rows: list[Text]) -> Lines:
    header.stylize("faint")
    return unwrapped([header, *rows]) if rows else lines(["None yet."], "faint")
