"""The letters typed in a field that picks from a list."""

from acme_tui.rules.words import fold


class Spelling:
    """Letters that fit nothing in the list are `stray`, and stay so until they are cleared.

    They were typed for another field, or for a name that is not there. What follows them must not
    pick something else.
    """

    def __init__(self) -> None:
        self.typed, self.is_stray = "", False

    @property
    def stray(self) -> str:
        return self.typed if self.is_stray else ""

    @property
    def is_one_letter(self) -> bool:
        """However often it was pressed."""
        return len(set(fold(self.typed))) == 1

    def starts(self, text: str) -> bool:
        return fold(text).startswith(fold(self.typed))

    def clear(self) -> None:
        self.typed, self.is_stray = "", False

    def start_again(self) -> None:
        if not self.is_stray:
            self.clear()
