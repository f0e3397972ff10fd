"""What the referee's screens share: tabs and date above, news and keys below."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.rules.game_words import in_game_words
from acme_tui.rules.refusal import Refusal
from acme_tui.service.view import View
from acme_tui.ui import commands
from acme_tui.ui.commands import SCREENS, Command, offered
from acme_tui.ui.render.text import Lines
from acme_tui.ui.render.top_line import Tab, top_line
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.terminal.app import KeyScreen
from acme_tui.ui.widgets.bars import Bar, Hint, Piece, hint_pieces, key_name
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_ROOM_FOR_DEMO = 110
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

    def in_game_words(self, message: str) -> str:
        return in_game_words(self.view.state.house, message)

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

    def first_hints(self) -> list[Hint]:
        return []

    def hints(self) -> list[Hint]:
        """The screen's first keys, then the three used everywhere, then the rest if they fit."""
        keymap = self.owner.keymap
        here = offered(keymap.on(self.kind), self.view.state, self.kind)
        hinted = [command for command in here if command.hint]
        own = self.first_hints()
        own += [(keymap.key(command), command.hint) for command in hinted if command.screen]
        shared = [(keymap.key(command), command.hint) for command in hinted if not command.screen]
        more = (keymap.key(commands.PALETTE), "more")
        return [*own[:3], *shared[:-1], *own[3:], more, shared[-1]]

    def top_pieces(self, width: int) -> Sequence[Piece]:
        keymap, tabs = self.owner.keymap, []
        for screen, title in self.tab_titles().items():
            key = keymap.key(commands.GO_TO[screen])
            tabs.append(Tab(key, key_name(key), title, is_open=screen == self.tab))
        date_key = keymap.key(commands.PASS_TIME)
        return top_line(self.view.state, tabs, self._mark(width), date_key, width)

    @property
    def tab(self) -> str:
        """The screen whose tab this one is under."""
        return self.kind

    def tab_titles(self) -> dict[str, str]:
        """The tabs' titles by screen. What the campaign does not use has none, unless open."""
        state, titles = self.view.state, dict(SCREENS)
        del titles["who"]
        if not state.projects_in_play and self.kind != "board":
            del titles["board"]
        if self.view.player is not None:
            titles["prep"] = "Pages"
            if not state.pages and self.kind != "prep":
                del titles["prep"]
        return titles

    def _mark(self, width: int) -> str:
        if not self.view.shows_secrets and self.owner.keymap.key(commands.MASK):
            return "MASKED "
        return "DEMO " if self.owner.scratch and width >= _ROOM_FOR_DEMO else ""
