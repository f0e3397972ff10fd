"""A form's field that holds one of a few words."""

from collections.abc import Sequence

from textual.message import Message
from textual.strip import Strip

from acme_tui.ui.render.text import line
from acme_tui.ui.widgets.pane import LineWidget
from acme_tui.ui.widgets.spelling import Spelling


def _spellings(option: str) -> tuple[str, str]:
    return option, option.removeprefix("the ")


class Choice(LineWidget, can_focus=True):
    """Space or the arrows change it, and so does typing a word or its first letter."""

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], value: str, *, id: str) -> None:
        super().__init__(id=id)
        self.options, self.value = list(options), value or options[0]
        self.spelling = Spelling()
        self._before_typing = self.value

    def set_text(self, text: str) -> None:
        self.spelling.clear()
        self._show(text)

    def _show(self, value: str) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed())

    def _from_the_next(self) -> list[str]:
        place = self.options.index(self.value) + 1
        return self.options[place:] + self.options[:place]

    def step(self, by: int = 1) -> None:
        self.set_text(self.options[(self.options.index(self.value) + by) % len(self.options)])

    def take_key(self, key: str) -> bool:
        if key in ("right", "left"):
            self.step(1 if key == "right" else -1)
        elif key in ("backspace", "ctrl+u"):
            self.set_text(self.value)
        elif len(key) == 1:
            self._type(key)
        else:
            return False
        return True

    def _type(self, letter: str) -> None:
        if not self.spelling.typed:
            self._before_typing = self.value
        self.spelling.typed += letter
        meant = None if self.spelling.is_stray else self._meant()
        self.spelling.is_stray = meant is None
        self._show(meant or self._before_typing)

    def _meant(self) -> str | None:
        typed, options = self.spelling.typed.lower(), self._from_the_next()
        if len(typed.strip()) > 1:
            for option in (self.value, *options):
                if any(map(self.spelling.starts, _spellings(option))):
                    return option
        return self._meant_by_initials(typed, options)

    def _meant_by_initials(self, typed: str, options: Sequence[str]) -> str | None:
        """Each letter picks the next option that starts with it, and a space the next of all."""
        initials = [(each[0].lower(), option) for option in options for each in _spellings(option)]
        if not set(typed) <= {" ", *(initial for initial, _ in initials)}:
            return None
        if typed[-1] == " ":
            return options[0]
        return next(option for initial, option in initials if initial == typed[-1])

    def on_click(self) -> None:
        self.step()

    def render_line(self, y: int) -> Strip:
        value = (self.value, "tab" if self.has_focus else "")
        return self.strip(
            line(("‹ ", "faint"), value, (" › ", "faint"), (self.spelling.stray, "bad"))
        )
