"""A roster as CSV, with any usual separator and anything above its header."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import filterfalse, islice, pairwise

from acme_tui.campaign.saved.persona import FIELDS, Persona, heading_of
from acme_tui.exchange.characters.character import Character
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.leftovers import lookalikes
from acme_tui.exchange.characters.values import look_of
from acme_tui.exchange.characters.vocabulary import NAMING, SHEET
from acme_tui.exchange.text_files import HIDDEN_MARK, SHEET_MARK, as_text, from_text, write_csv
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_SEPARATORS = ",;\t|:"
_TITLE_ROWS = 50
_SUMS = ("total", "totals", "grandtotal", "sum", "average")
_ROW_LIKE = re.compile(r"\w\"? ?[,;\t|] ?\"?\w")
_HEADING = re.compile(r"(?:(?!: )\D)*\d?")  # where a row would have figures, or labels of its own


def is_header(
    cells: list[str], below: list[str], imported: Imported, *, sure: bool = False
) -> bool:
    """Judge by its labels, or the look of what is under them. `sure`: it is the top of a table."""
    labels = list(map(imported.meaning, cells))
    if not all(map(_HEADING.fullmatch, filterfalse(imported.meaning, cells))):
        return False
    names = [cell for cell, label in zip(below, labels, strict=False) if label == "name"]
    if {*map(imported.meaning, names)} & {*SHEET, "section"}:  # its labels are down the side
        return False
    if "name" in map(imported.pointed.get, map(bare, cells)):
        return True
    is_looked_at = len(below) >= len(cells) and (sure or any(labels) or len(cells) > 2)
    return _heads_sheets(set(labels), below if is_looked_at else [])


def _heads_sheets(labels: set[str], below: list[str]) -> bool:
    looks = {look_of(cell.strip('" ')) for cell in below}
    known, fields = labels | looks, labels & SHEET - {*NAMES}
    is_nameless = len(fields) > 2 or ("upp" in fields and (len(fields) > 1 or "upp" in looks))
    needed = {*SHEET, "notes"} if NAMING & labels else {"upp", *NAMES}
    return bool(known & NAMING and known & needed) or is_nameless


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: limits.LINE]], delimiter=separator, skipinitialspace=True), [])


def header_in(text: str, imported: Imported, among: str = _SEPARATORS) -> tuple[int, str] | None:
    """Find the header: its line, from 0, and its separator."""
    lines = enumerate(text.split("\n"))
    filled = (numbered for numbered in lines if numbered[1].strip(f' "-{_SEPARATORS}'))
    for (number, line), (_, below) in pairwise([*islice(filled, _TITLE_ROWS + 1), (0, "")]):
        unlabelled = line.replace(": ", "").replace(":\t", "")
        for separator in (sign for sign in among if sign in unlabelled):
            header = _cells(line, separator)
            if len(header) > 1 and is_header(header, _cells(below, separator), imported):
                return number, separator
    return None


def _without_header(text: str) -> tuple[list[str], str] | None:
    """Blank headings and a separator, if each line has a UPP in one column, after two others."""
    lines = [line[: limits.LINE] for line in text.split("\n") if line.strip()][:_TITLE_ROWS]
    for separator in (sign for sign in _SEPARATORS if f"{sign} " not in "".join(lines[:1])):
        rows = [line.split(separator) for line in lines]
        upps = [{*map(look_of, column)} == {"upp"} for column in zip(*rows, strict=False)]
        if any(upps[2:]) and not any(upps[:2]):
            return [""] * max(map(len, rows)), separator
    return None


def offer_columns(text: str, imported: Imported) -> None:
    """Offer unknown headings to be pointed at, in case what was left out is a table."""
    top = [*filter(_ROW_LIKE.search, text[: limits.NOTE].split("\n")), "", ""]
    separator = max(",;\t|", key=top[0].count)
    header, row = _cells(top[0], separator), _cells(top[1], separator)
    if len(header) != len(row) or re.search(r"\d|\.$", top[0]):
        return
    for label, cell in zip(header, row, strict=True):
        field = imported.pointed.get(bare(label), "")
        if field or (bare(label) and len(label.split()) < 4 and not imported.meaning(label)):
            imported.offer(label.strip(), cell, field)


def read_sheets(text: str, imported: Imported) -> None:
    for sheet in text.removeprefix(SHEET_MARK).split(f"\n{SHEET_MARK}"):
        name, _, rows = sheet.partition("\n")
        count = len(imported.sheets)
        if not read(rows, imported) and rows.strip(", \n"):
            imported.leave_out(f"The sheet {name} has no Name column", rows.strip(", \n"))
        if imported.sheets[count:]:
            _heed_sheet_name(name, count, imported)


def _heed_sheet_name(name: str, first: int, imported: Imported) -> None:
    """`first` is the place of the first character that came from the sheet."""
    if unused := lookalikes(name):
        imported.warnings.append(f"The sheet's name was not used: {', '.join(unused)}.")
    if name.endswith(HIDDEN_MARK):
        imported.sheets[first:] = [sheet | {"npc": True} for sheet in imported.sheets[first:]]
        imported.warnings.append(f"Those on the sheet {name} come in as referee personas.")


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


def _headings(cells: list[str], imported: Imported) -> list[str]:
    headings = [cell.strip() or f"column {at}" for at, cell in enumerate(cells, 1)]
    named = [heading for heading in headings if imported.meaning(heading) == "name"]
    if len(named) > 1 and bare(named[0]) == "name":  # beside Character, it is the player's
        imported.warnings.append(
            f"The column {named[1]} was taken for the name, and {named[0]} for the player."
        )
        headings[headings.index(named[0])] = "Player"
    return headings


def _add_rows(text: str, separator: str, start: int, blank: list[str], imported: Imported) -> None:
    """Import each row. The first is the header, unless there are `blank` headings instead."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        headings = _headings(blank or next(reader), imported)
        for row in filter(any, reader):
            cells = [from_text(cell.strip()) for cell in row]
            if separator == ";":  # where the comma is the decimal mark, 25.000 is thousands
                cells = [re.sub(r"^(\d{1,3})\.(\d{3})$", r"\1\2", cell) for cell in cells]
            if "".join(cells).strip("-: ") and not set(cells) <= {*headings, ""}:
                add_row(imported, f"Row {start + reader.line_num}", headings, cells)
    except csv.Error as error:
        raise Refusal(
            f"Row {start + reader.line_num} cannot be read ({error}). Look for an unclosed quote."
        ) from None


def read(text: str, imported: Imported) -> bool:
    """Import the table's characters, and say whether it is a table at all."""
    lines, blank = text.split("\n"), list[str]()
    if header := header_in(text, imported):
        start, separator = header
    elif numbered := _without_header(text):
        start, (blank, separator) = 0, numbered
    else:
        return False
    for number, title in enumerate(lines[:start], 1):
        if lookalikes(title):
            imported.leave_out(f"Row {number} is above the header", title)
    rows = _with_sound_quotes("\n".join(lines[start:]), separator, start, imported)
    _add_rows(rows, separator, start, blank, imported)
    return True


def add_row(imported: Imported, where: str, headings: list[str], cells: list[str]) -> None:
    fields = list(zip(headings, cells, strict=False))
    given = {imported.meaning(heading): cell for heading, cell in fields[::-1] if cell}
    if bare(given.get("name", "")) in _SUMS and not given.keys() & {"upp", "Str"}:
        imported.warnings.append(f"{where} ({given['name']}) was taken for a sum, and left out.")
        return
    character = Character(imported, where)
    character.take_all(fields)
    if extra := ", ".join(filter(None, cells[len(headings) :])):
        imported.warnings.append(f"{where} has more cells than the header. Check its quotes.")
        character.take_text(extra, "after the last column")
    character.finish()


def write(personas: Iterable[Persona]) -> str:
    headings = [heading_of(name) for name in FIELDS]
    rows = []
    for persona in personas:
        cells = {name: as_text(show_field(getattr(persona, name))) for name in FIELDS}
        if re.fullmatch(r"0\d+|\d+E\d+", cells["upp"]):  # or 797E85 would become 7.97E+87
            cells["upp"] = f"{cells['upp'][:3]}-{cells['upp'][3:]}"
        rows.append(list(cells.values()))
    return "".join(write_csv([headings, *rows]))
