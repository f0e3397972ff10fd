"""The fields of a form. Each takes a key at once, so that nothing typed ahead can overtake it."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widgets import Input

from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.ui.render.text import line
from acme_tui.ui.widgets.pane import LineWidget

Completer = Callable[[str], str | None]  # from the text so far to the whole text
YES_NO = ("no", "yes")


def completed(fragment: str, choices: Iterable[str]) -> str | None:
    """The first choice that the fragment starts, unless it is a whole one already."""
    started = [
        choice for choice in choices if fragment and choice.lower().startswith(fragment.lower())
    ]
    return (
        started[0] if started and all(len(choice) > len(fragment) for choice in started) else None
    )


def one_of(choices: Sequence[str]) -> Completer:
    return lambda text: completed(text, choices)


def list_of(choices: Sequence[str]) -> Completer:
    """Completes the item after the last comma."""

    def complete(text: str) -> str | None:
        fragment = text.rpartition(",")[2].lstrip()
        found = completed(
            fragment, [choice for choice in choices if f"{choice.lower()}," not in text.lower()]
        )
        return found and text.removesuffix(fragment) + found

    return complete


class _Ghost(Suggester):
    def __init__(self, complete: Completer) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class TextField(Input):
    def __init__(
        self,
        value: str = "",
        hint: str = "",
        complete: Completer | None = None,
        *,
        hidden: bool = False,
        id: str,
    ) -> None:
        ghost = _Ghost(complete) if complete else None
        super().__init__(
            printable(value),
            hint,
            password=hidden,
            suggester=ghost,
            select_on_focus=False,
            compact=True,
            id=id,
        )
        self.cursor_blink = False
        self._complete = complete
        self._separator_due = ""

    def enter(self, separator: str) -> None:
        """Typing will replace the text or, in a list, add to it."""
        if separator:
            self.cursor_position = len(self.value)
            self._separator_due = separator if self.value.strip() else ""
        else:
            self.select_all()

    def _insert(self, text: str) -> None:
        if text[:1].isalnum():
            text = self._separator_due + text
        self._separator_due = ""
        self.replace(text, *self.selection)

    def set_text(self, text: str) -> None:
        self.value, self._separator_due = text, ""
        self.cursor_position = len(text)

    def accept_completion(self) -> bool:
        found = (
            self._complete(self.value)
            if self._complete and self.selection.is_empty and self.cursor_at_end
            else None
        )
        if found:
            self.set_text(found)
        return bool(found)

    def take_key(self, key: str) -> bool:
        if len(key) == 1:
            self._insert(printable(key))
            return True
        if key == "ctrl+u":  # Textual's own clears only what is before the cursor
            self.set_text("")
            return True
        if key not in ("enter", "tab"):
            self._separator_due = ""
        return key == "right" and self.accept_completion()

    def take_paste(self, text: str) -> None:
        """Lines are joined, since a printed task often has two."""
        limits.no_longer("That paste", text, limits.NOTE)
        self._insert(" ".join(printable(text.replace("\r", " ")).split()))


class Choice(LineWidget, can_focus=True):
    """One of a few words: space or the arrows change it, or its first letter."""

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], value: str, *, id: str) -> None:
        super().__init__(id=id)
        self.options, self.value = list(options), value or options[0]

    def set_text(self, text: str) -> None:
        self.value = text
        self.refresh()
        self.post_message(self.Changed())

    def take_key(self, key: str) -> bool:
        place = self.options.index(self.value)
        after = self.options[place + 1 :] + self.options[: place + 1]
        if key in (" ", "right", "left"):
            self.set_text(self.options[place - 1] if key == "left" else after[0])
        elif len(key) == 1:
            self.set_text(
                next((each for each in after if each.lower().startswith(key.lower())), self.value)
            )
        return len(key) == 1 or key in ("right", "left")

    def on_click(self) -> None:
        self.take_key(" ")

    def render_line(self, y: int) -> Strip:
        return self.strip(
            line(("‹ ", "faint"), (self.value, "tab" if self.has_focus else ""), (" ›", "faint"))
        )


def plain_label(text: str) -> Content:
    return Content(printable(text))
