"""The first screen, when no campaign is open."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from acme_tui import __version__
from acme_tui.ui import commands
from acme_tui.ui.render.text import fit, line, lines
from acme_tui.ui.screens.frame import Frame
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint, Piece
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_CHOICES = {
    "n": ("New campaign", "start from an empty roster", commands.NEW_CAMPAIGN),
    "o": ("Open", "a campaign you have saved", commands.SWITCH_CAMPAIGN),
    "d": ("Demo", "try a scratch copy of a sample", commands.DEMO),
    "b": ("Restore", "from a backup file", commands.RESTORE),
}


def _choice(key: str, width: int) -> Text:
    title, meaning, _ = _CHOICES[key]
    return line((key, "key"), f"  {title:14}", (fit(meaning, width - 17), "faint"))


class Welcome(Frame):
    kind = "welcome"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.rows = Rows(_choice, on_choose=partial(self.take_key, "enter"), id="choices")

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
        if key == "q":
            self.app.exit()
        elif key == "ctrl+c":
            self.quit_unless_overshot()
        elif key in _CHOICES:
            self.owner.run_command(_CHOICES[key][2])
        return self.rows.take_key(key)
