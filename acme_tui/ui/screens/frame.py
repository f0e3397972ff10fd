"""What the referee's screens share: tabs and date above, news and keys below."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.schedule import due, next_stop
from acme_tui.rules.clock import show_brief_span, weekday
from acme_tui.rules.refusal import Refusal
from acme_tui.service.view import View
from acme_tui.ui import commands
from acme_tui.ui.commands import SCREENS, Command, offered
from acme_tui.ui.render.text import Lines, fit, line
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.terminal.app import KeyScreen
from acme_tui.ui.widgets.bars import Bar, Hint, Piece, hint_pieces, key_name
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_SHORT_NAME = 5
_PHONE = 56


class Frame(KeyScreen):
    kind = ""
    HORIZONTAL_BREAKPOINTS = [(0, "phone"), (_PHONE, "narrow"), (76, "usual")]
    VERTICAL_BREAKPOINTS = [(0, "low"), (32, "high")]

    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self.owner = owner
        self.top_bar = Bar(self.top_pieces, id="top")
        self.status = Pane(id="status", focusable=False)
        self.hint_bar = Bar(self._hint_pieces, id="hints")
        self._status_shown: Lines | None = None

    def top_pieces(self, width: int) -> Sequence[Piece]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def _hint_pieces(self, width: int) -> Sequence[Piece]:
        return hint_pieces(self.hints(), width)

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.body()
        yield self.status
        yield self.hint_bar

    def on_mount(self) -> None:
        self.redraw()
        self.show_status()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Widgets cover nearly all of it, so it is not worth Textual's styling of each line."""
        return [Strip.blank(crop.width, self.rich_style)] * crop.height

    def redraw(self) -> None:
        self.top_bar.refresh()
        self.hint_bar.refresh()

    def quit_unless_overshot(self) -> None:
        """One ctrl+c too many, on a slow link, would send the next keys to the shell."""
        if self.owner.just_closed:
            self.owner.say(
                f"Nothing is left to close. {self.owner.keymap.key(commands.QUIT)} quits."
            )
        else:
            self.owner.run_command(commands.QUIT)

    def say(self, text: str) -> None:
        self.owner.say(text)

    def refused(self, refusal: Refusal) -> None:
        self.owner.refused(refusal)

    def show_status(self) -> None:
        if self.is_attached and (lines := self.status_lines()) != self._status_shown:
            self._status_shown = lines
            self.status.show(lines)

    def status_lines(self) -> Lines:
        return self.owner.status


class CampaignScreen(Frame):
    """A list with a cursor, and panes that tell more of the selected row."""

    rows: Rows[Any]

    @property
    def view(self) -> View:
        return self.owner.view

    def items(self) -> Sequence[Any]:
        raise NotImplementedError

    def identity(self, item: Any) -> int | None:
        """What the selection is remembered by."""
        raise NotImplementedError

    def show_selected(self) -> None:
        raise NotImplementedError

    def status_lines(self) -> Lines:
        return [*self.owner.status, *self.owner.standing_lines()]

    def history_grew(self) -> None:
        if self.view.history.complete and self.is_mounted:
            self.show_selected()

    @property
    def persona(self) -> Persona | None:
        return None

    @property
    def project(self) -> Project | None:
        return None

    def list_items(self) -> None:
        items, wanted = self.items(), self.owner.place.get(self.kind)
        self.rows.show(
            items,
            cursor=next(
                (at for at, item in enumerate(items) if self.identity(item) == wanted), None
            ),
        )
        if items:
            self.owner.place[self.kind] = self.identity(self.rows.selected)

    def on_mount(self) -> None:
        self.set_focus(self.rows)

    def redraw(self) -> None:
        super().redraw()
        self.list_items()
        self.guarded_show()

    def select(self, identity: int) -> None:
        self.owner.keep_place(**{self.kind: identity})
        self.redraw()

    def moved(self) -> None:
        self.owner.keep_place(**{self.kind: self.identity(self.rows.selected)})
        self.hint_bar.refresh()
        self.guarded_show()

    def guarded_show(self) -> None:
        try:
            self.show_selected()
        except Refusal as refusal:  # an old history file may turn out to be damaged
            self.owner.refused(refusal)

    def key(self, command: Command) -> str:
        return key_name(self.owner.keymap.key(command))

    def press_enter(self) -> None:
        self.take_key("enter")

    def take_key(self, key: str) -> bool:
        self.owner.key_pressed()
        if key in ("tab", "shift+tab"):
            self.cycle_focus(1 if key == "tab" else -1)
        elif key == "ctrl+c":
            self.quit_unless_overshot()
        elif not super().take_key(key):
            if command := self.owner.keymap.command(key, self.kind):
                self.owner.run_command(command)
            return bool(command)
        return True

    def hints(self) -> list[Hint]:
        """The screen's own first keys, then the three used everywhere, then the rest as room
        allows.
        """
        keymap = self.owner.keymap
        hinted = [
            each for each in offered(keymap.on(self.kind), self.view.state.house) if each.hint
        ]
        own = [(keymap.key(each), each.hint) for each in hinted if each.screen]
        shared = [(keymap.key(each), each.hint) for each in hinted if not each.screen]
        return [
            *own[:3],
            *shared[:-1],
            *own[3:],
            (keymap.key(commands.PALETTE), "more"),
            shared[-1],
        ]

    def top_pieces(self, width: int) -> Sequence[Piece]:
        """The session and weekday show if the campaign's name stays whole; the tabs' titles, if a
        little of it does.
        """
        state, keymap = self.view.state, self.owner.keymap
        name, session = state.settings.name, state.clock.session if state.clock.in_session else 0
        day = weekday(state.now, state.settings.calendar)
        extras = (
            [f" session {session}  {day} ", f" session {session}  ", f" S{session} "]
            if session
            else [f" {day} "]
        )
        for extra, titled in [*((extra, True) for extra in extras), ("", True), ("", False)]:
            right = self._date_piece(extra, width)
            tabs = [
                (self._tab(screen, titled=titled), keymap.key(commands.GO_TO[screen]))
                for screen in self._tabs_in_use()
            ]
            room = width - right.cell_len - sum(text.cell_len for text, _ in tabs) - 1
            if room >= (cell_len(name) if extra else min(cell_len(name), _SHORT_NAME)):
                break
        name = fit(name, min(room, cell_len(name)))
        gap = " " * (room - cell_len(name) + 1)
        return [
            (line((name, "bold")), ""),
            *tabs,
            (line(gap), ""),
            (right, keymap.key(commands.PASS_TIME)),
        ]

    def _tabs_in_use(self) -> list[str]:
        state = self.view.state
        unused = {
            "board": not state.projects_in_play,
            "prep": not (state.pages or state.tasks),
            "who": not state.activities,
        }
        return [screen for screen in SCREENS if screen == self.kind or not unused.get(screen)]

    def _date_piece(self, extra: str, width: int) -> Text:
        state = self.view.state
        mark = "DEMO " if self.owner.scratch and width >= 110 else ""
        if not self.view.shows_secrets and self.owner.keymap.key(commands.MASK):
            mark = "MASKED "
        start = line((mark, "secret"), (extra, "faint"), (state.date(), "bold"))
        if width < _PHONE:
            return start
        if due(state):
            return start + line((" roll due", "warn"))
        stop = next_stop(state)
        return start + line(
            (f" next {show_brief_span(stop.at - state.now)}" if stop else "", "faint")
        )

    def _tab(self, screen: str, *, titled: bool) -> Text:
        key, title = self.key(commands.GO_TO[screen]), SCREENS[screen]
        if screen == self.kind:
            return line((f" {key} {title} ", "tab"))
        return line((f" {key} ", "key"), title) if titled else line((f" {key}", "key"))
