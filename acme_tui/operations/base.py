"""What every operation is.

An operation holds what was typed. It reads that, refuses what is wrong, changes a draft and logs
what it did. Where it takes a record, it takes a name, or the record as a screen last showed it.
"""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from acme_tui.campaign.draft import Draft
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field

R = TypeVar("R")
P = TypeVar("P")
T = TypeVar("T")


class Operation(Struct, Generic[R, P], frozen=True):
    """`R` is its result, and `P` its preview."""

    # It refuses only over an entry that is on the screen, so the mask may show its own words.
    refuses_openly: ClassVar[bool] = False
    # Its result holds whole records, so a player is given its preview on their view instead.
    answers_from_view: ClassVar[bool] = False

    def run(self, draft: Draft) -> R:
        raise NotImplementedError

    def preview(self, draft: Draft) -> P:
        """What can be known beforehand. It never shows dice that have yet to be rolled."""
        raise NotImplementedError

    def owner(self, draft: Draft) -> str | None:
        """The player whose record it acts on, for what a player may do only to their own."""
        return None

    def validated(self) -> Self:
        """A copy whose fields are all of their declared types."""
        _check_size(self)
        try:
            return msgspec.convert(msgspec.to_builtins(self), type(self))
        except (TypeError, ValueError, RecursionError) as error:
            why = printable(str(error)[:200])
            raise Refusal(f"{type(self).__name__} was given a wrong value: {why}.") from None


def _check_size(operation: Struct) -> None:
    """Refuse an operation that is too large, before anything is copied or printed.

    A list that is used twice is counted twice.
    """
    waiting: list[object] = []
    for value in astuple(operation):
        if isinstance(value, str):
            limits.no_longer("The text", value, limits.FILE_BYTES)
        else:
            waiting.append(value)
    for _ in range(limits.ARGUMENTS):
        if not waiting:
            return
        waiting += _values_inside(waiting.pop())
    raise Refusal(f"That holds over {limits.ARGUMENTS:,} values. Give fewer at a time.")


def _values_inside(value: object) -> Collection[object]:
    """What a value holds. One that is too large in itself is refused."""
    if isinstance(value, int) and abs(value) >= 10**limits.DIGITS:
        raise Refusal(f"That number has over {limits.DIGITS} digits. Give a smaller one.")
    if isinstance(value, str):
        limits.no_longer("The text", value, limits.PAGE)
    if isinstance(value, Struct):
        return astuple(value)
    if not isinstance(value, dict | list | tuple | set | frozenset):
        return ()
    limits.within("The number of items in a list", len(value), 0, limits.ITEMS)
    return [*value, *value.values()] if isinstance(value, dict) else value


class DicelessOperation(Operation[R, R], frozen=True):
    """With no dice to wait for, its preview is the result that it would have."""

    def preview(self, draft: Draft) -> R:
        return self.run(draft)


def those_given(**fields: object) -> dict[str, Any]:
    """The fields of an edit without those that are None, which it leaves as they are."""
    return {name: value for name, value in fields.items() if value is not None}


def read_optional(field: str, text: str | None, read: Callable[[str], T]) -> T | None:
    """The value of a field, or None if it is blank."""
    with blame_field(field):
        return read(text.strip()) if text and text.strip() else None
