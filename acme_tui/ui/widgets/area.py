"""A field of many lines. Apart from the others because it is slow to import and seldom needed."""

import re

from textual.widgets import TextArea

from acme_tui.parsing.text import printable


class Area(TextArea):
    undoes = True  # so ctrl+z is its own

    def __init__(self, value: str, hint: str, *, id: str) -> None:
        super().__init__(
            value,
            soft_wrap=True,
            compact=True,
            highlight_cursor_line=False,
            placeholder=hint,
            id=id,
        )
        self.cursor_blink = False
        self.move_cursor(self.document.end)

    @property
    def value(self) -> str:
        return self.text

    def set_text(self, text: str) -> None:
        self.text = text
        self.move_cursor(self.document.end)

    def leaves_by(self, key: str) -> bool:
        """Whether that arrow has no line left to go to."""
        if key == "up":
            return self.navigator.is_first_wrapped_line(self.cursor_location)
        return self.navigator.is_last_wrapped_line(self.cursor_location)

    def take_key(self, key: str) -> bool:
        typed = "\n" if key == "enter" else key
        if len(typed) == 1:
            self.take_paste(typed)
        return len(typed) == 1

    def take_paste(self, text: str) -> None:
        self.replace(
            printable("\n".join(re.split(r"\r\n?", text))),
            *self.selection,
            maintain_selection_offset=False,
        )
