"""A list with a cursor. Only the rows in view are ever drawn, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from acme_tui.ui.render.text import PHONE_WIDTH, Lines, line
from acme_tui.ui.widgets.pane import LineWidget, moved

T = TypeVar("T")


class Rows(LineWidget, Generic[T], can_focus=True):
    def __init__(
        self,
        draw: Callable[[T, int], Text],
        *,
        header: Callable[[int], Text] | None = None,
        on_move: Callable[[], None] = lambda: None,
        on_choose: Callable[[], object] = lambda: None,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw, self._header, self._on_move, self._on_choose = draw, header, on_move, on_choose
        self.items: Sequence[T] = ()
        self.empty: Lines = ()
        self.legend = ""  # in the lower border
        self.above: T | None = None  # while a row is drawn: the one over it, if that is in view
        self.cursor = self.top = 0
        self._count = 0

    @property
    def selected(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    @property
    def _header_rows(self) -> int:
        return 1 if self._header and self.items else 0

    @property
    def _page(self) -> int:
        return max(self.size.height - self._header_rows, 1)

    def show(self, items: Sequence[T], title: str | None = None, cursor: int | None = None) -> None:
        grows = bool(self.styles.height and self.styles.height.is_auto)
        self.refresh(layout=grows and (len(items) != self._count or not items))
        self.items, self._count = items, len(items)
        self.entitle(title)
        self._place(self.cursor if cursor is None else cursor)

    def _place(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.items) - 1))
        with_cursor_in_view = min(max(self.top, self.cursor - self._page + 1), self.cursor)
        self.top = max(0, min(with_cursor_in_view, len(self.items) - self._page))
        self.entitle(subtitle=self._subtitle())
        self.refresh()

    @property
    def out_of_view(self) -> int:
        return max(len(self.items) - self._page, 0)

    def _subtitle(self) -> str:
        count = f"{self.cursor + 1:,} of {len(self.items):,}" if self.out_of_view else ""
        has_legend = self.items and self.size.width >= PHONE_WIDTH  # a phone's rows have no bars
        return " · ".join(filter(None, [self.legend if has_legend else "", count]))

    def move_to(self, cursor: int) -> None:
        before = self.cursor
        self._place(cursor)
        if self.cursor != before:
            self._on_move()

    def take_key(self, key: str) -> bool:
        cursor = moved(key, self.cursor, self._page, len(self.items) - 1)
        if cursor is not None:
            self.top += cursor - self.cursor if key.startswith("page") else 0
            self.move_to(cursor)
        return cursor is not None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self.items) + self._header_rows, viewport.height) or max(len(self.empty), 1)

    def on_resize(self) -> None:
        self.top = 0 if self.cursor < self._page else self.top
        self._place(self.cursor)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and 0 <= offset.y - self._header_rows < len(self.items) - self.top:
            self.move_to(self.top + offset.y - self._header_rows)
            if event.chain == 2:
                self._on_choose()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move_to(self.cursor + 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move_to(self.cursor - 1)

    def render_line(self, y: int) -> Strip:
        width = self.drawn_width - 2
        if not self.items:
            return self.strip(line(" ", self.empty[y]) if y < len(self.empty) else Text())
        if self._header and y == 0:
            return self.strip(line("  ", self._header(width)), "faint")
        place = self.top + y - self._header_rows
        if place >= len(self.items):
            return self.strip(Text())
        here = place == self.cursor
        self.above = self.items[place - 1] if place > self.top else None
        # The cursor is a character too, for terminals with no colour to spare.
        return self.strip(
            line("▸ " if here else "  ", self._draw(self.items[place], width)),
            "cursor" if here else "",
        )
