"""The sheets of an .xlsx or .ods file, as CSV."""

import csv
import io
import re
import zipfile

from python_calamine import CalamineWorkbook

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,80}?r="([A-Z]{1,3})(\d{1,7})"[^>]{0,200}(?<!/)>')


def _repeats(xml: bytes, way: bytes) -> int:
    return sum(map(int, re.findall(rb'number-%b-repeated="(\d{1,12})"' % way, xml)))


def _cells_in(name: str, xml: bytes) -> int:
    """At most how many cells its sheets span. The library makes room for the empty ones too."""
    if name != "content.xml":
        places = [(len(column), int(row)) for column, row in _CELL.findall(xml)] or [(0, 0)]
        return int(27 ** max(each for each, _ in places) * max(each for _, each in places))
    total = 0
    for sheet in xml.split(b"<table:table "):
        used = sheet[: max(sheet.rfind(b"value-type"), 0)]
        rows = used.split(b"<table:table-row")
        filled = [row[: max(row.rfind(b"value-type"), 0)] for row in rows[:-1]] + rows[-1:]
        across = max(row.count(b"<") + _repeats(row, b"columns") for row in filled)
        total += (len(rows) + _repeats(used, b"rows")) * across
    return total


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        cells = (_cells_in(each.filename, archive.read(each)) for each in members)
        unpacked = sum(member.file_size for member in members)
        if unpacked > limits.WORKBOOK_BYTES or sum(cells) > limits.CELLS:
            raise Refusal("The workbook is too large to be characters. Save their sheet as CSV.")


def _cell_text(value: object) -> str:
    is_whole = isinstance(value, float) and abs(value) < 1e15 and value.is_integer()
    return f"{value:.0f}" if is_whole else str(value)


def workbook_text(data: bytes, mark: str) -> str:
    """Each sheet comes under a line with `mark` and its name."""
    out = io.StringIO()
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            out.write(f"{mark}{' '.join(name.split())}\n")
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            csv.writer(out).writerows(map(_cell_text, row) for row in rows)
    except Refusal:
        raise
    except Exception:  # the zip and the XML can each be wrong in many ways
        raise Refusal(
            "The file is not an .xlsx or .ods workbook that can be read. Save it as CSV."
        ) from None
    return out.getvalue()
