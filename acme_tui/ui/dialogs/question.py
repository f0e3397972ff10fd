"""A question on the bottom line, before something is lost."""

from collections.abc import Callable

from textual.app import ComposeResult

from acme_tui.ui.render.text import fit, line
from acme_tui.ui.terminal.app import KeyScreen
from acme_tui.ui.widgets.bars import Bar, Piece, hint_pieces

CANCEL = ("escape", "ctrl+c")  # Escape is slow under tmux
_BACK = "left"


class Question(KeyScreen):
    """It ignores every key but its answers.

    On a slow link, the keys that follow were typed for something else. If they reached the form
    beneath, an Enter among them would save them.
    """

    def __init__(self, words: str, key: str, verb: str, go_ahead: Callable[[], object]) -> None:
        super().__init__()
        self._words, self._key, self._verb, self._go_ahead = words, key, verb, go_ahead

    def compose(self) -> ComposeResult:
        yield Bar(self._pieces, id="question")

    def _pieces(self, width: int) -> list[Piece]:
        answers = hint_pieces([(self._key, self._verb), (_BACK, "back")], width)
        room = width - sum(text.cell_len for text, _ in answers)
        return [(line((fit(self._words, room).rstrip(), "warn"), "  "), ""), *answers]

    def _close(self) -> KeyScreen:
        """Gives the screen beneath."""
        self.app.pop_screen()
        assert isinstance(self.app.screen, KeyScreen)
        return self.app.screen

    def take_key(self, key: str) -> bool:
        if key in CANCEL:
            key = "escape"
        if key == self._key:
            self._close()
            self._go_ahead()
        elif key in (_BACK, "escape"):
            self._close().follow()
        return True

    def quit(self) -> None:
        if self._key == "ctrl+q":
            self._go_ahead()
        else:
            self._close().quit()
