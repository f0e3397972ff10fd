"""A box of text that wraps to its width and scrolls."""

import re
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style, StyleType
from rich.text import Span, Text
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from acme_tui.parsing.text import printable
from acme_tui.ui.render.text import Drawing, Lines
from acme_tui.ui.render.wrapping import wrap

_LABEL = re.compile(r".{0,12}? {2,}(?=\S)")  # a wrapped line hangs under what follows its label


@lru_cache(maxsize=512)
def _strip(
    console: Console, plain: str, style: StyleType, spans: tuple[Span, ...], base: Style, width: int
) -> Strip:
    """Draw one line. It is kept, since most lines are the same after an action."""
    segments = [
        Segment(printable(each.text).replace("\n", " ").replace("\t", " "), each.style)
        for each in Text(plain, style, spans=list(spans), end="").render(console)
    ]
    return Strip(segments).adjust_cell_length(width).apply_style(base)


@lru_cache(maxsize=512)
def _hanging(plain: str, style: StyleType, spans: tuple[Span, ...], width: int) -> list[Text]:
    """A long line, wrapped. Kept for the same reason."""
    label = _LABEL.match(plain)
    indent = label.end() if label and label.end() < width // 2 else 2
    return wrap(Text(plain, style, spans=list(spans)), width, indent)


class LineWidget(Widget):
    """Draws `Text` a line at a time.

    Whatever a save file holds, no control character gets past here.
    """

    # Whose border says how much more there is, if this has none of its own.
    frame: Widget | None = None
    _base, drawn_width = Style(), 0

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works both of these out afresh at each asking, which would be for every line.
        self._base, self.drawn_width = self.rich_style, self.size.width
        return super().render_lines(crop)

    def strip(self, text: Text, role: str = "") -> Strip:
        console = self.app.console
        base = self._base + console.get_style(role) if role else self._base
        return _strip(console, text.plain, text.style, tuple(text.spans), base, self.drawn_width)

    def entitle(self, title: str | None = None, subtitle: str | None = None) -> None:
        if title is not None:
            self.border_title = Content(printable(title))
        if subtitle is not None:
            (self.frame or self).border_subtitle = Content(printable(subtitle))


def moved(key: str, place: int, page: int, last: int) -> int | None:
    """Where a movement key leads, or None if it is not one."""
    steps = {
        "up": -1,
        "down": 1,
        "pageup": -page,
        "pagedown": page,
        "home": -place,
        "end": last - place,
    }
    return max(0, min(place + steps[key], last)) if key in steps else None


class Pane(LineWidget, can_focus=True):
    def __init__(
        self,
        title: str = "",
        *,
        id: str | None = None,
        focusable: bool = True,
        steady: bool = False,
    ) -> None:
        """A `steady` pane grows to fit but never shrinks, so that what is above it does not bob."""
        super().__init__(id=id)
        self.can_focus, self.steady = focusable, steady
        self.top = self._tallest = 0
        self._draw: Drawing = lambda width: []
        self._laid_out: tuple[int, list[Text]] | None = None
        self.entitle(title)

    def show(
        self, content: Drawing | Lines, title: str | None = None, *, keep_place: bool = False
    ) -> None:
        before = self._laid_out
        self._draw, self._laid_out = content if callable(content) else lambda width: content, None
        self.top = self.top if keep_place else 0
        self.entitle(title)
        grows = bool(self.styles.height and self.styles.height.is_auto)
        self.refresh(
            layout=grows and (before is None or len(before[1]) != len(self.lines(before[0])))
        )
        self.scroll_to_line(self.top)

    def lines(self, width: int) -> list[Text]:
        if self._laid_out is None or self._laid_out[0] != width:
            drawn = self._draw(width) if width > 8 else []
            self._laid_out = width, [part for text in drawn for part in self._wrapped(text, width)]
        return self._laid_out[1]

    def _wrapped(self, text: Text, width: int) -> list[Text]:
        if text.cell_len <= width:
            return [text]
        if text.no_wrap:
            return [text[: width - 1] + "…"]
        return _hanging(text.plain, text.style, tuple(text.spans), width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._tallest = max(len(self.lines(width)), self._tallest if self.steady else 0)
        return self._tallest

    def scroll_to_line(self, top: int) -> None:
        hidden = max(len(self.lines(self.size.width)) - self.size.height, 0)
        self.top = max(0, min(top, hidden))
        arrows = ("↑" if self.top else "") + ("↓" if self.top < hidden else "")
        self.entitle(subtitle=f"more {arrows}" if arrows else "")
        self.refresh()

    def take_key(self, key: str) -> bool:
        top = moved(key, self.top, max(self.size.height - 1, 1), len(self.lines(self.size.width)))
        if top is not None:
            self.scroll_to_line(top)
        return top is not None

    def on_resize(self) -> None:
        self._laid_out = None  # some drawings fill the height they are given
        self.scroll_to_line(self.top)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_to_line(self.top + 2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_to_line(self.top - 2)

    def render_line(self, y: int) -> Strip:
        shown = self.lines(self.drawn_width)[self.top + y : self.top + y + 1]
        return self.strip(shown[0] if shown else Text())
