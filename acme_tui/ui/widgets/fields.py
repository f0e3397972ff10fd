"""A one-line field. It takes a key at once, so that nothing typed ahead can overtake it."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content
from textual.suggester import Suggester, SuggestionReady
from textual.widgets import Input

from acme_tui.parsing.text import printable
from acme_tui.rules import limits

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
    def __init__(self, field: "TextField") -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._field = field

    async def get_suggestion(self, value: str) -> str | None:
        return self._field.completion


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
        self._complete = complete
        self._as_meant = printable(value)  # text that is not to be completed
        super().__init__(
            printable(value),
            hint,
            password=hidden,
            suggester=_Ghost(self) if complete else None,
            select_on_focus=False,
            compact=True,
            id=id,
        )
        self.cursor_blink = False
        self._separator_due = ""

    @property
    def completion(self) -> str | None:
        """The text with what shows in grey. Only what is being typed is completed."""
        if self._complete is None or self.value == self._as_meant:
            return None
        return self._complete(self.value)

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
        self._separator_due = self._as_meant = ""
        self.replace(text, *self.selection)

    def set_text(self, text: str) -> None:
        self._as_meant, self._separator_due = text, ""
        self.value = text
        self.cursor_position = len(text)

    def accept_completion(self) -> bool:
        found = self.completion
        if found:
            self.set_text(found)
        return bool(found)

    def _decline_completion(self) -> None:
        self._as_meant = self.value
        self.post_message(SuggestionReady(self.value, ""))
        self.post_message(self.Changed(self, self.value))

    def take_key(self, key: str) -> bool:
        if len(key) == 1:
            self._insert(printable(key))
            return True
        if key == "ctrl+u":  # Textual's own clears only what is before the cursor
            self.set_text("")
            return True
        if key not in ("enter", "tab"):
            self._separator_due = ""
        if not (self.completion and self.cursor_at_end and self.selection.is_empty):
            return False
        if key == "right":
            self.accept_completion()
        elif key == "delete":
            self._decline_completion()
        return key in ("right", "delete")

    def take_paste(self, text: str) -> None:
        """Lines are joined, since a printed task often has two."""
        limits.no_longer("That paste", text, limits.NOTE)
        self._insert(" ".join(printable(text.replace("\r", " ")).split()))


def plain_label(text: str) -> Content:
    return Content(printable(text))
