"""The first screen, when no campaign is open."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from acme_tui import __version__
from acme_tui.ui.handlers import campaigns
from acme_tui.ui.render.text import fit, line, lines
from acme_tui.ui.screens.frame import Frame
from acme_tui.ui.widgets.bars import Hint, Piece
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from acme_tui.ui.app import RefereeApp

_CHOICES = {
    "n": ("New campaign", "start from an empty roster", campaigns.new),
    "o": ("Open", "a campaign you have saved", campaigns.switch),
    "d": ("Demo", "try a scratch copy of a sample", campaigns.demo),
    "b": ("Restore", "from a backup file", campaigns.restore),
}


def _choice(key: str, width: int) -> Text:
    title, meaning, _ = _CHOICES[key]
    return line((key, "key"), f"  {title:14}", (fit(meaning, width - 17), "faint"))


class Welcome(Frame):
    kind = "welcome"

    def __init__(self, referee: "RefereeApp") -> None:
        super().__init__(referee)
        self.rows = Rows(_choice, on_choose=lambda: self.take_key("enter"), id="choices")

    def top_pieces(self, width: int) -> Sequence[Piece]:
        return [(line(("acme ", "bold"), (__version__, "faint")), "")]

    def body(self) -> Iterable[Widget]:
        self.about = Pane(id="about", focusable=False)
        yield Vertical(self.about, self.rows, id="welcome")

    def hints(self) -> list[Hint]:
        return [
            *((key, title.split()[0].lower()) for key, (title, *_) in _CHOICES.items()),
            ("q", "quit"),
        ]

    def on_mount(self) -> None:
        said = [
            "Acme tasks for classic Traveller, and EXP projects.",
            "Every action is saved as you make it.",
            "",
        ]
        self.about.show([line(("A referee's campaign tracker", "key")), *lines(said, "faint")])
        self.rows.show(list(_CHOICES), "Welcome")
        self.set_focus(self.rows)

    def take_key(self, key: str) -> bool:
        key = self.rows.selected or "" if key == "enter" else key
        if key in ("q", "ctrl+c"):
            self.app.exit()
        elif key in _CHOICES:
            _CHOICES[key][2](self.referee)
        return self.rows.take_key(key)
