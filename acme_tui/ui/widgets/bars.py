"""One-line bars whose parts can be clicked: the tabs at the top, and the keys at the bottom."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.strip import Strip

from acme_tui.ui.render.text import keyed, line
from acme_tui.ui.widgets.pane import LineWidget

Piece = tuple[Text, str]  # what is drawn, and the key a click on it presses
Hint = tuple[str, str]  # a key and what it does
_KEY_NAMES = {
    " ": "space",
    "escape": "esc",
    "delete": "del",
    "f1": "F1",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


class Bar(LineWidget):
    def __init__(self, pieces: Callable[[int], Sequence[Piece]], *, id: str) -> None:
        super().__init__(id=id)
        self._pieces = pieces

    def render_line(self, y: int) -> Strip:
        return self.strip(line(*(text for text, _ in self._pieces(self.size.width))))

    def on_click(self, event: events.Click) -> None:
        offset, right = event.get_content_offset(self), 0
        for text, key in self._pieces(self.size.width):
            right += text.cell_len
            if offset is not None and offset.x < right:
                if key:
                    self.app.post_message(events.Key(key, key if len(key) == 1 else None))
                return


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key.replace("ctrl+", "^"))


def hint_pieces(hints: Sequence[Hint], width: int) -> list[Piece]:
    """The hints that fit whole. The last always stays: it leads to the rest, or out."""
    pieces = [(line(keyed([(key_name(key), label)]), "  "), key) for key, label in hints if key]
    while len(pieces) > 1 and sum(text.cell_len for text, _ in pieces) - 2 > width:
        del pieces[-2]
    return pieces
