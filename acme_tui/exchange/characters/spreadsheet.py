"""A roster as CSV, with any usual separator and anything above its header."""

import csv
import io
import re
from collections.abc import Iterable

from acme_tui.campaign.persona import FIELDS, Persona, heading_of
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.exchange.text_files import as_text, from_text, write_csv
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_SUMS = ("total", "totals", "grandtotal", "sum", "average")
_MISSING = ("n/a", "#n/a", "na", "null", "nan", "-", "—")


def _header(lines: list[str]) -> tuple[int, str] | None:
    filled = (numbered for numbered in enumerate(lines) if numbered[1].strip(f' "{_SEPARATORS}'))
    for (number, line), _ in zip(filled, range(_TITLE_ROWS), strict=False):
        for separator in _SEPARATORS:
            cells = line[: limits.LINE].split(separator)
            known = [field_for(cell) or characteristic(cell) for cell in cells]
            if "name" in known and len(set(filter(None, known))) > 1:
                return number, separator
            if len(set(filter(None, map(field_for, cells)))) > 2:
                raise Refusal(f"The header in row {number + 1} has no Name column. Add one.")
    return None


def read(text: str) -> Imported | None:
    """None if there is no header with a Name column and one other that we know."""
    lines = text.split("\n")
    header = _header(lines)
    if header is None:
        return None
    start, separator = header
    reader = csv.reader(
        io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True
    )
    imported = Imported()
    try:
        headings = [cell.strip() for cell in next(reader)]
        named = [heading for heading in headings if field_for(heading) == "name"]
        if len(named) > 1 and bare(named[0]) == "name":  # beside Character, it is the player's
            imported.warnings.append(
                f"The column {named[1]} was taken for the name, and {named[0]} for the player."
            )
            headings[headings.index(named[0])] = "Player"
        for row in reader:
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
    if unknown := [
        heading
        for heading in headings
        if heading and not (field_for(heading) or characteristic(heading))
    ]:
        imported.warnings.append(
            f"Columns not understood, and kept in the notes: {', '.join(unknown)}."
        )
    return imported


def _add_row(imported: Imported, where: str, headings: list[str], cells: list[str]) -> None:
    typed: dict[str, str] = {}
    scores, notes = {}, []
    for heading, cell in zip(headings, cells, strict=False):
        if not cell or (cell.lower() in _MISSING and field_for(heading) != "name"):
            continue
        if (name := field_for(heading)) and name not in typed:
            typed[name] = cell
        elif name == "skills":
            typed[name] += f", {cell}"
        elif score := characteristic(heading):
            scores[score] = EXTENDED_HEX[int(cell)] if re.fullmatch(r"[0-2]?\d", cell) else cell
        elif heading:
            notes.append(f"{heading}: {cell}")
    if extra := [cell for cell in cells[len(headings) :] if cell]:
        imported.warnings.append(
            f"{where} has more cells than the header; they are kept in the notes. Check its quotes."
        )
        notes.append(", ".join(extra))
    if scores and "upp" not in typed:
        typed["upp"] = "".join(scores.get(name, "") for name in NAMES)
    if number := re.fullmatch(
        r"(\d{3})[,. ]?(\d{3})(?:[.,]0+)?", typed.get("upp", "")
    ):  # formatted as a number
        typed["upp"] = number[1] + number[2]
    if bare(typed.get("name", "")) in _SUMS and "upp" not in typed:
        imported.warnings.append(f"{where} ({typed['name']}) was taken for a sum, and left out.")
    elif typed or notes:
        imported.add(where, typed, notes)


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
