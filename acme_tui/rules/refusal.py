"""The one error a user is meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Names the cause and the fix. Whatever raised it has changed nothing."""

    def __init__(self, message: str, *, field: str = "", part: str = "", instead: str = "") -> None:
        super().__init__(message)
        self.field = field  # the form field at fault
        self.part = part  # the piece of the typed line at fault
        self.instead = instead  # what was probably meant by `part`


def quoted(text: str) -> str:
    """Typed text, short enough to repeat in a message."""
    text = text[:41].encode(errors="replace").decode()  # half a surrogate pair cannot be printed
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


@contextmanager
def blame_field(field: str) -> Iterator[None]:
    """Set the `field` of any refusal raised inside, so that a form can put its cursor there."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


class Ambiguous(Refusal):
    """A name matches more than one record."""


class NeedsUnmasking(Refusal):
    def __init__(self, how: str = "Unmask") -> None:
        super().__init__(f"That would show secrets. {how} first.")
