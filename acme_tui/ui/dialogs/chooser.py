"""A list to choose from or work on, with details of the selected row, and optionally a line to
narrow it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from rich.text import Text
from textual.widget import Widget

from acme_tui.rules.words import fold
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.render.text import Drawing, Lines, line
from acme_tui.ui.widgets.fields import TextField
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

T = TypeVar("T")


class Chooser(Dialog, Generic[T]):
    def __init__(
        self,
        title: str,
        items: Sequence[T] | Callable[[], Sequence[T]],
        draw: Callable[[T, int], Text],
        *,
        header: Callable[[int], Text] | None = None,
        detail: Callable[[T], Drawing | Lines] | None = None,
        words: Callable[[T], str] | None = None,
        empty: str = "Nothing matches.",
        news: Callable[[], Lines] = tuple,
    ) -> None:
        """With `words`, typing narrows the list to the items whose words match.

        It covers the status line, so it shows any `news` that comes while it is open.
        """
        super().__init__(title)
        self._news, self._news_shown = news, news()
        self._items, self._detail, self._words = items, detail, words
        self.rows = Rows(
            draw,
            header=header,
            on_move=self._show_detail,
            on_choose=partial(self.take_key, "enter"),
            id="choices",
        )
        self.rows.empty = [line((empty, "faint"))]
        self.rows.can_focus, self.rows.frame = words is None, self.box
        self.search = TextField(hint="Type to narrow the list", id="narrow")
        self.detail = Pane(id="preview", focusable=False, steady=True)
        self._narrowed = ""

    def offer(
        self, key: str, label: str, run: Callable[[T], object], *, closes: bool = False
    ) -> "Chooser[T]":
        """A key that acts on the selected row."""

        def on_selected() -> None:
            self._narrow()
            if (item := self.rows.selected) is not None:
                if closes:
                    self.close()
                run(item)
                self.update()

        self.keys.append(Key(key, label, on_selected))
        return self

    def body(self) -> Iterable[Widget]:
        return [
            *([self.search] if self._words else []),
            self.rows,
            *([self.detail] if self._detail else []),
        ]

    def on_mount(self) -> None:
        self.set_focus(self.search if self._words else self.rows)
        self.update()

    def on_screen_resume(self) -> None:
        self.update()

    def follow(self) -> None:
        self.update()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        if self.search.value != self._narrowed:
            self._narrowed, self.rows.cursor = self.search.value, 0
            self.update()

    def update(self) -> None:
        if self.closed:
            return
        items = self._items() if callable(self._items) else self._items
        words, typed = self._words, fold(self._narrowed)
        if words:
            items = [
                item for item in items if all(word in fold(words(item)) for word in typed.split())
            ]
            items.sort(key=lambda item: not fold(words(item)).startswith(typed))
        if (news := self._news()) != self._news_shown:
            self._news_shown = news
            self.message.show(news)
        self.rows.show(items)
        self._show_detail()

    def _show_detail(self) -> None:
        item = self.rows.selected
        self.detail.show(self._detail(item) if self._detail and item is not None else [])

    def take_key(self, key: str) -> bool:
        if super().take_key(key):
            return True
        self._narrow()
        return key in ("up", "down", "pageup", "pagedown") and self.rows.take_key(key)
