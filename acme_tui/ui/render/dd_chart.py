"""A project's DD as a stepped line, falling toward what its team can reach."""

from rich.text import Text

from acme_tui.campaign.reports.summaries import dd_known_until, dd_over_time
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.progress import Progress
from acme_tui.ui.render.axis import Cell
from acme_tui.ui.render.text import line

_ROWS, _MARGIN = 7, 6
_FEWEST_CHARTED = 3  # DDs; one step is told as well in words
_MOST_LISTED = 20
_REACH: Cell = ("┄", "good")


def dd_chart(progress: Progress, story: list[Entry], width: int) -> list[Text]:
    state, project = progress.state, progress.project
    steps = dd_over_time(state, project, story)
    if len(steps) < 2:
        return []
    reach = _reach(progress)
    found = [
        line(("DD over time: ", "key"), " → ".join(str(dd) for _, dd in steps[-_MOST_LISTED:]))
    ]
    if len(steps) >= _FEWEST_CHARTED:
        first, last = steps[0][0], dd_known_until(state, project, story)
        found += _chart(_dd_by_column(steps, last, width - _MARGIN), reach)
        dates = state.day(first).ljust(width - _MARGIN - len(state.day(last))) + state.day(last)
        found.append(line(" " * _MARGIN, (dates, "faint")))
    if reach is not None:
        mark = line(_REACH, " ") if len(steps) >= _FEWEST_CHARTED else line()
        said = f"Today's team reaches {reach} at best, before any critical's extra die."
        found.append(line(mark, (said, "faint")))
    return [*found, Text()]


def _reach(progress: Progress) -> int | None:
    """The best total of one d100. None if it would tell of a hidden sheet, or no longer matters."""
    if progress.veiled or progress.finished:
        return None
    return max(progress.bonuses) + 100


def _dd_by_column(steps: list[tuple[int, int]], last: int, columns: int) -> list[int]:
    """The first column has the first DD and the last few the last, so that each step shows."""
    first = steps[0][0]
    moments = [first + (last - first) * min(column / (columns - 4), 1) for column in range(columns)]
    later = [[dd for at, dd in steps if at <= moment][-1] for moment in moments[1:]]
    return [steps[0][1], *later]


def _chart(dds: list[int], reach: int | None) -> list[Text]:
    marked = [max(dds), min(dds), *([] if reach is None else [reach])]
    top, span = max(marked), max(max(marked) - min(marked), 1)

    def row_of(dd: int) -> int:
        return round((top - dd) * (_ROWS - 1) / span)

    grid: list[list[Cell]] = [[(" ", "")] * len(dds) for _ in range(_ROWS)]
    if reach is not None:
        grid[row_of(reach)] = [_REACH] * len(dds)
    for column, (before, dd) in enumerate(zip([dds[0], *dds], dds, strict=False)):
        for row, letter in _stroke(row_of(before), row_of(dd)).items():
            grid[row][column] = (letter, "key")
    labels = {row_of(dd): str(dd) for dd in marked}
    return [
        line((f"{labels.get(row, ''):>{_MARGIN - 1}} ", "faint"), *cells)
        for row, cells in enumerate(grid)
    ]


def _stroke(start: int, end: int) -> dict[int, str]:
    """The letters, by row, of one column of the line, which goes from one row to another."""
    if start == end:
        return {start: "─"}
    upright = dict.fromkeys(range(min(start, end) + 1, max(start, end)), "│")
    return upright | ({start: "┐", end: "└"} if start < end else {start: "┘", end: "┌"})
