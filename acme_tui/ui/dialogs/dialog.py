"""What every dialog has: a titled box, a row of keys, and Escape."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.question import CANCEL, Question
from acme_tui.ui.render.text import line
from acme_tui.ui.terminal.app import KeyScreen, TerminalApp
from acme_tui.ui.widgets.bars import Bar, Hint, hint_pieces
from acme_tui.ui.widgets.pane import Pane


class Key(Struct, frozen=True):
    key: str
    label: str
    run: Callable[[], object]
    drops: Sequence[str] = ()  # a form's fields that it would lose: it asks if one is changed


class Dialog(KeyScreen):
    leave_word = "close"

    def __init__(self, title: str, keys: Sequence[Key] = (), classes: str = "") -> None:
        super().__init__(classes=classes)
        self.keys, self.closed = list(keys), False
        self.holds_work = False  # set once it has something unsaved that no field shows
        self.message = Pane(id="message", focusable=False)
        self.hint_bar = Bar(
            lambda width: hint_pieces([*self.hints(), ("escape", self.leave_word)], width),
            id="hints",
        )
        self.box = Vertical(id="box")
        self.box.border_title = Content(printable(title))

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return [(each.key, each.label) for each in self.keys if each.label]

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.body()
            yield self.message
            yield self.hint_bar

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.app.pop_screen()

    @property
    def is_changed(self) -> bool:
        return self.holds_work

    def ask(self, words: str, key: str, verb: str, go_ahead: Callable[[], object]) -> None:
        assert isinstance(self.app, TerminalApp)
        question = Question(words, key, verb, partial(self.run_or_refuse, go_ahead))
        self.app.hold_keys_for(self.app.push_screen(question))

    def leave(self) -> None:
        if self.is_changed:
            self.ask("Not saved yet.", "escape", "discard", self.close)
        else:
            self.close()

    def quit(self) -> None:
        if any(isinstance(each, Dialog) and each.is_changed for each in self.app.screen_stack):
            self.ask("A form is unsaved.", "ctrl+q", "quit", self.app.exit)
        else:
            super().quit()

    def press(self, own: Key) -> None:
        own.run()

    def say(self, text: str) -> None:
        self.message.show([line((text, "faint"))] if text else [])

    def refused(self, refusal: Refusal) -> None:
        self.message.show([line((self.words_of(refusal), "bad"))])

    def words_of(self, refusal: Refusal) -> str:
        assert isinstance(self.app, TerminalApp)
        return self.app.in_game_words(str(refusal))

    def run_or_refuse(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Refusal as refusal:
            self.refused(refusal)

    def take_paste(self, text: str) -> None:
        self.run_or_refuse(partial(super().take_paste, text))

    def take_key(self, key: str) -> bool:
        if key in CANCEL:
            self.leave()
        elif own := next((each for each in self.keys if each.key == key), None):
            self.message.show([])
            self.run_or_refuse(partial(self.press, own))
        else:
            return super().take_key(key)
        return True
