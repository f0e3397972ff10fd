"""Telling which kind of file holds the characters, and reading it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from acme_tui.exchange.characters import (
    json_text,
    markdown,
    records,
    spreadsheet,
    traveller,
    yaml_text,
)
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.vocabulary import POINTABLE, meaning_of
from acme_tui.exchange.text_files import SHEET_MARK, lines_of
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import bare, fold

_FENCE_OR_COMMENT = re.compile(r"(?m)^(?:```\w*|(?://|# ).*(?=\n[\[{]))$")  # around pasted JSON
_GUESSED = {"section": "part of the sheet", "upp": "the UPP", "name": "the name"}


def read_characters(text: str, pointed: Mapping[str, str] = {}) -> Imported:
    """Read a file of any kind. `pointed` gives fields for labels or places, as the referee says."""
    limits.no_longer("The text", text, limits.FILE_BYTES)
    is_json = json_text.is_json(printable(text[: limits.LINE]))
    text = "\n".join(map(_clean, lines_of(text, limits.VALUES if is_json else limits.LINES)))
    text = _FENCE_OR_COMMENT.sub("", text)
    imported = Imported({bare(label): _field(field) for label, field in pointed.items()})
    _read_by_kind(text, imported)
    if (imported.left_out or not imported.sheets) and not is_json:
        spreadsheet.offer_columns(text, imported)
    _number_twins(imported)
    imported.warnings += _about_the_file(imported)
    absent = (label for label in pointed if bare(label) not in imported.parts)
    imported.warnings[:0] = [f"Nothing was found under {quoted(label)}." for label in absent]
    return imported


def _field(typed: str) -> str:
    if (field := meaning_of(typed)) not in POINTABLE:
        raise Refusal(f"{quoted(typed)} is not a field. Choose from {', '.join(POINTABLE)}.")
    return field


def _read_by_kind(text: str, imported: Imported) -> None:
    if text.startswith(SHEET_MARK):
        spreadsheet.read_sheets(text, imported)
    elif json_text.is_json(text):
        records.read(list(json_text.values_in(text, imported)), imported)
    elif (values := yaml_text.values_in(text)) and records.is_listing(text, values, imported):
        records.read(values, imported)
    elif markdown.is_markdown(text) and not spreadsheet.header_in(text, imported, ",;\t"):
        markdown.read(text, imported)
    elif not spreadsheet.read(text, imported):
        traveller.read(text, imported)


def _about_the_file(imported: Imported) -> Iterator[str]:
    for key, part in imported.parts.items():
        if part.read_as and key not in imported.pointed:
            meaning = _GUESSED.get(part.read_as, part.read_as)
            yield f"{quoted(part.label)} was taken for {meaning}, by its look."
    if labels := list(imported.unknown):
        more = f" and {len(labels) - limits.PARTS:,} more" if labels[limits.PARTS :] else ""
        yield f"Not understood, and kept in the notes: {', '.join(labels[: limits.PARTS])}{more}."
    if imported.left_out > limits.IMPORTED:
        yield f"{imported.left_out - limits.IMPORTED:,} more lines or records were left out."


def _clean(line: str) -> str:
    """Joins each accent to its letter, so that names match as words.

    A line past the limit would be slow to join.
    """
    line = printable(line)
    return unicodedata.normalize("NFC", line) if len(line) <= limits.LINE else line


def _number_twins(imported: Imported) -> None:
    """Number the namesakes. Two troopers may share a name on paper, but not on a roster."""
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
