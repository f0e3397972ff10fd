"""A stretch of game time laid out in columns."""

from collections.abc import Iterable
from statistics import median_high

from rich.cells import cell_len

from acme_tui.campaign.saved.state import State

Cell = tuple[str, str]

_FAR_OFF = 5  # times the middle wait


def last_in_view(now: int, moments: Iterable[int]) -> int:
    """One hopeless project must not squash the rest, so its end is left off the axis."""
    waits = [at - now for at in moments if at > now] or [0]
    return now + max(each for each in waits if each <= _FAR_OFF * median_high(waits))


class Axis:
    def __init__(self, state: State, first: int, last: int, width: int) -> None:
        self.first, self.last, self.width = first, max(last, first + 1), width
        self.today = self.place(state.now)

    def place(self, at: int) -> int:
        return round((at - self.first) * (self.width - 1) / (self.last - self.first))

    def cells(self) -> list[Cell]:
        return [("┊", "warn") if place == self.today else (" ", "") for place in range(self.width)]

    def mark(self, cells: list[Cell], start: int, end: int, cell: Cell) -> None:
        for place in range(max(self.place(start), 0), min(self.place(end), self.width - 1) + 1):
            cells[place] = cell

    def label(self, cells: list[Cell], at: int, text: str) -> None:
        """Just before that moment. If today is too near, after all that is drawn, or over it."""
        start = min(self.place(at), self.width) - len(text)
        if start <= self.today:
            drawn = len("".join(letter for letter, _ in cells).rstrip())
            start = drawn + 1 if drawn + len(text) <= self.width else self.today + 1
        letters = text[: max(self.width - start, 0)]
        if all(cell_len(letter) == 1 for letter in letters):
            cells[start : start + len(letters)] = [(letter, "faint") for letter in letters]
