"""A roster as CSV, with any usual separator and anything above its header."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse

from acme_tui.campaign.saved.persona import FIELDS, Persona, heading_of
from acme_tui.exchange.characters.belongings import is_belongings_label
from acme_tui.exchange.characters.fields import add_character
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.exchange.text_files import SHEET_MARK, as_text, from_text, write_csv
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_SUMS = ("total", "totals", "grandtotal", "sum", "average")


def _header(lines: list[str], separators: str = _SEPARATORS) -> tuple[int, str] | None:
    filled = (numbered for numbered in enumerate(lines) if numbered[1].strip(f' "{_SEPARATORS}'))
    for (number, line), _ in zip(filled, range(_TITLE_ROWS), strict=False):
        for separator in (each for each in separators if each in line):
            cells = line[: limits.LINE].split(separator)
            known = [field_for(cell) or characteristic(cell) for cell in cells]
            if "name" in known and len(set(filter(None, known))) > 1:
                return number, separator
            if len(set(filter(None, map(field_for, cells)))) > 2:
                raise Refusal(f"The header in row {number + 1} has no Name column. Add one.")
    return None


def has_header(text: str, separators: str) -> bool:
    with suppress(Refusal):
        return _header(text.split("\n"), separators) is not None
    return False


def read_sheets(text: str) -> Imported:
    imported = Imported()
    for sheet in text.removeprefix(SHEET_MARK).split(f"\n{SHEET_MARK}"):
        name, _, rows = sheet.partition("\n")
        if read(rows, imported) is None and rows.strip(", \n"):
            imported.warnings.append(f"The sheet {name} has no Name column, and was left out.")
    return imported


def _with_sound_quotes(text: str, separator: str, start: int, imported: Imported) -> str:
    """A nickname's quotes inside a quoted cell are doubled, as they should have been."""
    edge, part = re.escape(separator), r'([^"\n]{1,200})'
    nickname = rf'(?m)(?<![^{edge}\n])"{part}"([^"{edge}\n]{{1,60}})"{part}"(?={edge}|$)'
    text = re.sub(nickname, r'"\1""\2""\3"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    sound = 0
    try:
        for row in reader:
            limits.within("The number of columns", len(row), 0, limits.COLUMNS)
            sound = reader.line_num
    except csv.Error as error:
        where = f"Row {start + sound + 1}"
        if reader.line_num > sound + 1 or "end of data" in str(error):
            raise Refusal(f"{where} has an unclosed quote. Close it, or take it out.") from None
        imported.warnings.append(f"{where} has a quote out of place. Check how it was read.")
    return text


def read(text: str, imported: Imported | None = None) -> Imported | None:
    """None if there is no header with a Name column and one other that we know."""
    lines = text.split("\n")
    header = _header(lines)
    if header is None:
        return None
    start, separator = header
    imported = imported or Imported()
    rows = _with_sound_quotes("\n".join(lines[start:]), separator, start, imported)
    reader = csv.reader(io.StringIO(rows), delimiter=separator, skipinitialspace=True)
    try:
        headings = [cell.strip() for cell in next(reader)]
        named = [heading for heading in headings if field_for(heading) == "name"]
        if len(named) > 1 and bare(named[0]) == "name":  # beside Character, it is the player's
            imported.warnings.append(
                f"The column {named[1]} was taken for the name, and {named[0]} for the player."
            )
            headings[headings.index(named[0])] = "Player"
        for row in filter(any, reader):
            cells = [from_text(cell.strip()) for cell in row]
            if separator == ";":  # where the comma is the decimal mark, 25.000 is thousands
                cells = [
                    cell.replace(".", "") if re.fullmatch(r"\d{1,3}\.\d{3}", cell) else cell
                    for cell in cells
                ]
            if any(cell.strip("-: ") for cell in cells) and cells != headings:
                _add_row(imported, f"Row {start + reader.line_num}", headings, cells)
    except csv.Error as error:
        raise Refusal(
            f"Row {start + reader.line_num} cannot be read ({error}). Look for an unclosed quote."
        ) from None
    unknown = [each for each in headings if each and not (field_for(each) or characteristic(each))]
    imported.note_unknown("Columns", filterfalse(is_belongings_label, unknown))
    return imported


def _add_row(imported: Imported, where: str, headings: list[str], cells: list[str]) -> None:
    pairs = zip(headings, cells, strict=False)
    fields = [(heading or "Also", cell) for heading, cell in pairs if cell]
    given = {field_for(heading) or characteristic(heading): cell for heading, cell in fields[::-1]}
    if bare(given.get("name", "")) in _SUMS and not given.keys() & {"upp", "Str"}:
        imported.warnings.append(f"{where} ({given['name']}) was taken for a sum, and left out.")
        return
    extra = [cell for cell in cells[len(headings) :] if cell]
    if extra:
        imported.warnings.append(
            f"{where} has more cells than the header; they are kept in the notes. Check its quotes."
        )
    add_character(imported, where, fields, notes=[", ".join(extra)] if extra else [])


def write(personas: Iterable[Persona]) -> str:
    headings = [heading_of(name) for name in FIELDS]
    rows = []
    for persona in personas:
        cells = {name: as_text(show_field(getattr(persona, name))) for name in FIELDS}
        if re.fullmatch(
            r"0\d+|\d+E\d+", cells["upp"]
        ):  # a spreadsheet would turn 797E85 into 7.97E+87
            cells["upp"] = f"{cells['upp'][:3]}-{cells['upp'][3:]}"
        rows.append(list(cells.values()))
    return "".join(write_csv([headings, *rows]))
