"""Styled lines, columns and bars. A `Text` is never parsed as markup, so users' text stays text."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from acme_tui.rules.names import without_rank
from acme_tui.ui.render.wrapping import wrap

Part = str | Text | tuple[str, str]  # a tuple is text and its role
Lines = Sequence[Text]
Drawing = Callable[[int], Lines]  # lines for a given width

PHONE_WIDTH = 52  # a row narrower than this keeps only what matters most
OUTCOME_ROLES = {"success": "good", "failure": "bad", "mishap": "bad", "uncertain": "warn"}
FILLED, UNFILLED = "■", "·"  # less than a row high, so that bars in neighbouring rows stay apart
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def line(*parts: Part) -> Text:
    return Text.assemble(*parts)


def lines(texts: Iterable[str], role: str = "") -> list[Text]:
    return [line((text, role)) for text in texts]


def wrapped(text: str, width: int, role: str = "") -> list[Text]:
    """Wrap it at once, for where the lines must be counted. No text makes no line."""
    return wrap(line((text, role)), width) if text.strip() else []


def fit(text: str, width: int) -> str:
    """Exactly that wide: padded, or cut with an ellipsis."""
    if width <= 0:
        return ""
    return (
        set_cell_size(text, width - 1) + "…"
        if cell_len(text) > width
        else set_cell_size(text, width)
    )


def fit_name(name: str, width: int) -> str:
    """Fit a name. One that is too wide loses its rank before any of the rest."""
    if cell_len(name) > width:
        name = without_rank(name) or name
    return fit(name, width)


def widest(texts: Iterable[str], least: int, most: int) -> int:
    return max(least, min(max(map(cell_len, texts), default=0), most))


def bar(share: float, width: int, role: str = "key") -> Text:
    filled = round(min(max(share, 0), 1) * width)
    return line((FILLED * filled, role), (UNFILLED * (width - filled), "line"))


def column_chart(heights: Sequence[float], rows: int, width: int, role: str = "key") -> list[Text]:
    """Heights are from 0 to 1; each column is `width` wide, gap included."""
    gap = " " if width > 1 else ""
    eighths = [max(round(height * rows * 8), height > 0) for height in heights]
    return [
        line(
            (
                "".join(
                    _EIGHTHS[min(max(each - row * 8, 0), 8)] * (width - len(gap)) + gap
                    for each in eighths
                ),
                role,
            )
        )
        for row in reversed(range(rows))
    ]


def table(rows: Sequence[Sequence[str]], width: int) -> list[Text]:
    """Columns that do not fit go in a second table beneath, with the first column again."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    fitting = max(sum(end - 2 <= width for end in accumulate(each + 2 for each in widths)), 2)
    if fitting < len(widths):
        rest = [[row[0], *row[fitting:]] for row in rows]
        return table([row[:fitting] for row in rows], width) + table(rest, width)
    texts = ["  ".join(map(fit, row, widths)).rstrip() for row in rows]
    return lines(texts[:1], "faint") + lines(texts[1:])


def keyed(pairs: Iterable[tuple[str, str]]) -> Text:
    return Text("  ").join(line((key, "key"), " ", label) for key, label in pairs if key)


def fitted(text: Text, width: int) -> Text:
    text = text.copy()
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def beside(left: Lines, right: Lines, left_width: int, width: int) -> list[Text]:
    pairs = zip_longest(left, right, fillvalue=Text())
    return [fitted(a, left_width) + fitted(b, width - left_width) for a, b in pairs]


def unwrapped(texts: list[Text]) -> list[Text]:
    """The same lines, to be cut at the edge instead of wrapped."""
    for text in texts:
        text.no_wrap = True
    return texts
