"""The sheets of an .xlsx or .ods file, as CSV."""

import csv
import io
import re
import zipfile
from collections import Counter

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,80}?r="([A-Z]{1,3})(\d{1,7})"[^>]{0,200}(?<!/)>')
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^<]{0,300}<(?:\w+:)?v[^>]{0,40}>\s{0,40}(\d{1,9})""")
_TAG = re.compile(rb"<[^<>]*>")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")
_ODS_CONTENT = "content.xml"


def _too_large() -> Refusal:
    return Refusal("The workbook is too large to be characters. Save their sheet as CSV.")


def _repeats(xml: bytes, way: bytes) -> int:
    return sum(map(int, re.findall(rb'number-%b-repeated="(\d{1,12})"' % way, xml)))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _xlsx_cells(xml: bytes) -> int:
    """How many cells a sheet spans. The library makes room for the empty ones too."""
    columns, rows = set[bytes](), set[bytes]()
    for cell in _CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    return max(map(_column_number, columns), default=0) * max(map(int, rows), default=0)


def _xlsx_letters(members: dict[str, bytes]) -> int:
    """Count the letters of shared strings, which the library copies into each cell."""
    shared = b"".join(xml for name, xml in members.items() if "sharedstrings" in name.lower())
    strings = _SHARED_STRING.split(shared, limits.CELLS)[1:]
    uses = Counter(number for xml in members.values() for number in _SHARED_CELL.findall(xml))
    return sum(
        count * len(_TAG.sub(b"", strings[int(number)]))
        for number, count in uses.items()
        if int(number) < len(strings)
    )


def _ods_cells(xml: bytes) -> int:
    """At most how many cells its sheets span."""
    total = 0
    for sheet in xml.split(b"<table:table "):
        used = sheet[: max(sheet.rfind(b"value-type"), 0)]
        rows = used.split(b"<table:table-row")
        filled = [row[: max(row.rfind(b"value-type"), 0)] for row in rows[:-1]] + rows[-1:]
        across = max(len(_ODS_CELL.findall(row)) + _repeats(row, b"columns") for row in filled)
        total += (len(rows) + _repeats(used, b"rows")) * across
    return total


def _ods_letters(xml: bytes) -> int:
    """Count the letters in the rows that repeat anything: themselves, a cell or a space."""
    total = 0
    for row in xml.split(b"<table:table-row")[1:]:
        if b"-repeated=" not in row and b"text:c=" not in row:
            continue
        start, *cells = _ODS_CELL.split(row)
        for cell in cells:
            letters = len(_TAG.sub(b"", b"<" + cell).strip())
            letters += sum(map(int, re.findall(rb'text:c="(\d{1,12})"', cell)))
            total += letters * max(_repeats(cell, b"columns"), 1) * max(_repeats(start, b"rows"), 1)
    return total


def _check_size(data: bytes) -> None:
    """Refuse too large a one now: the library ends the process if memory runs out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise _too_large()
        members = {name: archive.read(name) for name in archive.namelist()}
    content = members.pop(_ODS_CONTENT, b"")
    if _ods_cells(content) + sum(map(_xlsx_cells, members.values())) > limits.CELLS:
        raise _too_large()
    if _ods_letters(content) + _xlsx_letters(members) > limits.FILE_BYTES:
        raise _too_large()


def _cell_text(value: object) -> str:
    is_whole = isinstance(value, float) and abs(value) < 1e15 and value.is_integer()
    return f"{value:.0f}" if is_whole else str(value)


def workbook_text(data: bytes, mark: str, hidden: str) -> str:
    """Each sheet comes under a line with `mark`, its name, and `hidden` if it is."""
    out = io.StringIO()
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            end = "" if about.visible == SheetVisibleEnum.Visible else hidden
            out.write(f"{mark}{' '.join(about.name.split())}{end}\n")
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            limits.within("The number of rows", len(rows), 0, limits.LINES)
            csv.writer(out).writerows(map(_cell_text, row) for row in rows)
            if out.tell() > limits.FILE_BYTES:
                raise _too_large()
    except Refusal:
        raise
    except Exception:  # the zip and the XML can each be wrong in many ways
        raise Refusal(
            "The file is not an .xlsx or .ods workbook that can be read. Save it as CSV."
        ) from None
    return out.getvalue()
