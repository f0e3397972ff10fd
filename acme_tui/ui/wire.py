"""What goes down the line: only the parts of the screen that changed, in ASCII if need be."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.color import ColorSystem
from textual.strip import Strip

Run = tuple[str, str]  # SGR codes, and the text drawn with them

_DRAWN = dict(
    zip(
        "┃┏┓┗┛─│┌┐└┘╭╮╰╯▸█░▒▁▂▃▄▅▆▇✓✗·→←↑↓…‹›●○◆━┊’‘“”−–—×",
        "|++++-|++++++++>#.:..::|||+x-><^v~<>*o!=:''\"\"---x",
        strict=True,
    )
)


@lru_cache(maxsize=4096)
def _ascii_letter(letter: str) -> str:
    plain = _DRAWN.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return plain.ljust(cell_len(letter), "?")[: cell_len(letter)]


class Wire:
    """Textual resends whole widgets. This remembers what the terminal shows, and sends the difference."""

    def __init__(self, colours: ColorSystem, *, ascii_only: bool) -> None:
        self.colours, self.ascii_only = colours, ascii_only
        self._shown: dict[int, list[Run]] = {}

    def forget(self) -> None:
        self._shown = {}

    def _runs(self, strip: Strip) -> list[Run]:
        runs: list[Run] = []
        for text, style, _ in strip:
            codes = Strip.render_ansi(style, self.colours) if style else ""
            if self.ascii_only and not text.isascii():
                text = "".join(map(_ascii_letter, text))
            if runs and runs[-1][0] == codes:
                runs[-1] = (codes, runs[-1][1] + text)
            elif text:
                runs.append((codes, text))
        return runs

    def update(self, strips: list[Strip]) -> str:
        out: list[str] = []
        pen = None
        for y, strip in enumerate(strips):
            old, new = self._shown.get(y, []), self._runs(strip)
            if new == old:
                continue
            self._shown[y] = new
            start, end, most = 0, 0, min(len(old), len(new))
            while start < most and old[start] == new[start]:
                start += 1
            while start + end < most and old[-1 - end] == new[-1 - end]:
                end += 1
            out.append(f"\x1b[{y + 1};{sum(cell_len(text) for _, text in new[:start]) + 1}H")
            for codes, text in new[start : len(new) - end]:
                out.append(text if codes == pen else f"\x1b[0;{codes}m{text}" if codes else f"\x1b[0m{text}")
                pen = codes
        return "".join(out) + "\x1b[0m" if out else ""
