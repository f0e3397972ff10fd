"""CSV that a spreadsheet opens as text, and the bytes of any file a user hands in."""

import csv
import io
import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
SHEET_MARK = "=== Sheet: "  # heads each sheet of a workbook, once that is text
HIDDEN_MARK = " (hidden)"  # ends that line
_BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as a legacy code page

logging.getLogger("bs4.dammit").disabled = True  # it complains of an empty file


def as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    return (
        cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
    )


def write_csv(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK
    for row in rows:
        line = io.StringIO()
        # With every text quoted, a semicolon in one cannot start a new cell where that is the
        # separator.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(row)
        yield line.getvalue()


def lines_of(text: str, limit: int) -> list[str]:
    """Split it, or refuse too many lines. A spreadsheet may end in a million empty rows."""
    end = len(text.rstrip(",; \t\r\n"))
    limits.within("The number of lines", len(text[:end].splitlines()), 0, limit)
    return text[: end + limits.LINE].splitlines()


def read_text(file: BinaryIO) -> str:
    from bs4.dammit import UnicodeDammit

    data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(
            f"The file is over the limit of {limits.FILE_BYTES // 1_000_000} MB. Split it."
        )
    if data.startswith(b"PK\x03\x04"):
        from acme_tui.exchange.workbooks import workbook_text

        return workbook_text(data, SHEET_MARK, HIDDEN_MARK)
    # It goes by a byte order mark, or takes the first of these that fits. The last always does.
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
