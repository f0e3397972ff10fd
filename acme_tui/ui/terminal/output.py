"""What goes down the line: only the parts of the screen that changed, in ASCII if need be."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip


class Pen(NamedTuple):
    """SGR codes. A blank has no foreground, so any will do for it."""

    effects: str
    foreground: str | None
    background: str


Cell = tuple[Pen, str]
_EFFECTS = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_PLAIN = Pen("", "39", "49")
_WORTH_A_JUMP = 4  # cells; a shorter gap is cheaper to draw again

_DRAWN = dict(
    zip(
        "┃┏┓┗┛─│┌┐└┘╭╮╰╯▸█■▁▂▃▄▅▆▇✓✗·→←↑↓…‹›●○◆━┊╷’‘“”−–—×★┄",
        "|++++-|++++++++>##..::|||+x-><^v~<>*o!=:,''\"\"---x*.",
        strict=True,
    )
)


@lru_cache(maxsize=4096)
def _ascii_letter(letter: str) -> str:
    plain = (
        _DRAWN.get(letter)
        or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    )
    return plain.ljust(cell_len(letter), "?")[: cell_len(letter)]


def in_ascii(text: str) -> str:
    """The text in ASCII, just as wide, though an emoji may be several code points."""
    return "".join(_ascii_letter(text[start:end]) for start, end, _ in split_graphemes(text)[0])


@lru_cache(maxsize=1024)
def _pens(style: Style | None, colours: ColorSystem) -> tuple[Pen, Pen]:
    """A style's two pens: one for letters, and one for blanks."""
    if not style:
        return _PLAIN, _PLAIN
    effects = ";".join(code for name, code in _EFFECTS.items() if getattr(style, name))
    foreground, background = (
        ";".join((colour or Color.default()).downgrade(colours).get_ansi_codes(foreground))
        for colour, foreground in ((style.color, True), (style.bgcolor, False))
    )
    pen = Pen(effects, foreground, background)
    return pen, pen if style.reverse or style.underline or style.strike else Pen(
        "", None, background
    )


@lru_cache(maxsize=1024)
def _switch(held: Pen, wanted: Pen) -> tuple[Pen, str]:
    """The fewest codes that turn one pen into the other."""
    if wanted.foreground is None and held.effects in ("", "1", "3"):
        wanted = Pen(held.effects, held.foreground, wanted.background)
    codes = []
    if wanted.effects != held.effects:
        if held.effects == "1":
            codes.append("22")
        elif held.effects:
            codes.append("0")
            held = _PLAIN
        codes.append(wanted.effects)
    wanted = wanted._replace(foreground=wanted.foreground or held.foreground)
    codes += [
        code
        for code, had in (
            (wanted.foreground, held.foreground),
            (wanted.background, held.background),
        )
        if code and code != had
    ]
    return wanted, f"\x1b[{';'.join(filter(None, codes))}m" if codes else ""


class ChangedCells:
    """Textual resends whole widgets.

    This remembers what the terminal shows, and sends the difference.
    """

    def __init__(self, colours: ColorSystem, *, ascii_only: bool) -> None:
        self.colours, self.ascii_only = colours, ascii_only
        self._shown: dict[int, tuple[list[Segment], list[Cell] | None]] = {}

    def forget(self) -> None:
        self._shown = {}

    def _cells(self, segments: list[Segment]) -> list[Cell]:
        cells: list[Cell] = []
        for text, style, _ in segments:
            if self.ascii_only and not text.isascii():
                text = in_ascii(text)
            pen, blank = _pens(style, self.colours)
            cells += [(blank if letter == " " else pen, letter) for letter in text]
        return cells

    def update(self, rows: Mapping[int, Strip]) -> str:
        out: list[str] = []
        held = asked = _PLAIN
        for y, strip in rows.items():
            segments = list(strip)
            old_segments, old = self._shown.get(y, (None, None))
            if segments == old_segments:
                continue
            new = self._cells(segments)
            regular = _is_regular(segments)
            self._shown[y] = segments, new if regular else None
            column = None
            for start, end in _stretches(old if regular else None, new):
                out.append(_move(y, start, column))
                column = end
                for pen, letter in new[start:end]:
                    if pen is not asked:
                        asked = pen
                        held, codes = _switch(held, pen)
                        out.append(codes)
                    out.append(letter)
        return "".join(out) + "\x1b[0m" if out else ""


def _is_regular(segments: list[Segment]) -> bool:
    """Whether each letter takes one column. A row with wide or combining ones is drawn whole."""
    return all(text.isascii() or all(map(_one_wide, text)) for text, _, _ in segments)


def _move(y: int, x: int, column: int | None) -> str:
    """The shortest way there. `column` is where the cursor is, if it is on that row."""
    if column is not None:
        return f"\x1b[{x - column}C"
    return f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"


@lru_cache(maxsize=4096)
def _one_wide(letter: str) -> bool:
    return cell_len(letter) == 1


def _stretches(old: list[Cell] | None, new: list[Cell]) -> list[tuple[int, int]]:
    if old is None or len(old) != len(new):
        return [(0, len(new))]
    found: list[tuple[int, int]] = []
    for column in [
        column for column, (was, now) in enumerate(zip(old, new, strict=True)) if was != now
    ]:
        near = found and column - found[-1][1] < _WORTH_A_JUMP
        found.append((found.pop()[0] if near else column, column + 1))
    return found
