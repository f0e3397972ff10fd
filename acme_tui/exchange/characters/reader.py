"""Telling which kind of file holds the characters, and reading it."""

import re
import unicodedata

from acme_tui.exchange.characters import records, spreadsheet, traveller
from acme_tui.exchange.characters.imported import Imported
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold


def read_characters(text: str) -> Imported:
    text = "\n".join(
        map(_clean, limits.no_longer("The text", text, limits.FILE_BYTES).splitlines())
    )
    text = re.sub(
        r"(?m)^(?:```\w*|(?://|# ).*(?=\n[\[{]))$", "", text
    )  # a forum's code fence; a comment above JSON
    imported = (
        records.read(text)
        if records.is_json(text)
        else spreadsheet.read(text) or traveller.read(text)
    )
    if not imported.sheets:
        first = f" {imported.warnings[0].rstrip('.')}." if imported.warnings else ""
        raise Refusal(
            f"No characters were found.{first} Give Traveller text with UPPs, CSV with a Name "
            "column, "
            "or JSON from EXP Game Tools or twodsix."
        )
    _number_twins(imported)
    return imported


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
