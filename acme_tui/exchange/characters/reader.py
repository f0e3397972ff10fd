"""Telling which kind of file holds the characters, and reading it."""

import re
import unicodedata

from acme_tui.exchange.characters import (
    json_text,
    markdown,
    records,
    spreadsheet,
    traveller,
    yaml_text,
)
from acme_tui.exchange.characters.fields import holds_sheet, name_of
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.text_files import SHEET_MARK, lines_of
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold


def read_characters(text: str) -> Imported:
    limits.no_longer("The text", text, limits.FILE_BYTES)
    is_json = json_text.is_json(printable(text[: limits.LINE]))
    text = "\n".join(map(_clean, lines_of(text, limits.VALUES if is_json else limits.LINES)))
    text = re.sub(
        r"(?m)^(?:```\w*|(?://|# ).*(?=\n[\[{]))$", "", text
    )  # a forum's code fence; a comment above JSON
    imported = _read_by_kind(text)
    if not imported.sheets:
        first = f" {imported.warnings[0].rstrip('.')}." if imported.warnings else ""
        raise Refusal(
            f"No characters were found.{first} Each needs a name, and a UPP or other "
            "fields of a sheet."
        )
    _number_twins(imported)
    return imported


def _read_by_kind(text: str) -> Imported:
    imported = Imported()
    if text.startswith(SHEET_MARK):
        return spreadsheet.read_sheets(text)
    if json_text.is_json(text):
        return records.read(list(json_text.values_in(text, imported)), imported)
    values = yaml_text.values_in(text)
    if values and all(isinstance(value, dict | list) or not value for value in values):
        records.check_size(values)
        if any(
            name_of(each) and holds_sheet(each)
            for value in values
            for each in records.characters_in(value)
        ):
            return records.read(values, imported)
    if markdown.is_markdown(text) and not spreadsheet.has_header(text, separators=",;\t"):
        return markdown.read(text)
    return spreadsheet.read(text) or traveller.read(text, imported)


def _clean(line: str) -> str:
    """Joins each accent to its letter, so that names match as words.

    A line past the limit would be slow to join.
    """
    line = printable(line)
    return unicodedata.normalize("NFC", line) if len(line) <= limits.LINE else line


def _number_twins(imported: Imported) -> None:
    """Two troopers may share a name on paper, but not on a roster."""
    taken: set[str] = set()
    for sheet in imported.sheets:
        name, number = sheet["name"], 1
        while fold(sheet["name"]) in taken:
            number += 1
            sheet["name"] = f"{name} {number}"
        if number > 1:
            imported.warnings.append(
                f"{name} appears more than once; this one is called {sheet['name']}."
            )
        taken.add(fold(sheet["name"]))
