"""Characters in Markdown notes. Front matter and tables give fields, and the rest is plain text."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from acme_tui.exchange.characters import records, traveller, yaml_text
from acme_tui.exchange.characters.fields import add_character, holds_sheet, name_of
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.exchange.characters.lines import is_trivia_label
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic

_SIGNS = re.compile(r"\A\s*---\n|^#{1,6} \S|\*\*\S|__\w|^ *\|? ?:?-{3,}:? ?\|", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---\n(.*?)\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_BOLD_NUMBER = re.compile(r"\*\*([^\W\d][^*:\n]{0,40})(?::\*\*|\*\*:?) ?(\d\d?)\b(?! ?[,.]\d)")
_BOLD_LABEL = re.compile(r"\*\*([^\W\d][^*:\n]{0,20})\*\* (?=[^:])")
_LINE_START = re.compile(r"^(?:[ \t>*+-]|\d{1,9}[.)])+", re.MULTILINE)
Cells = list[list[str]]


def is_markdown(text: str) -> bool:
    return bool(_SIGNS.search(text))


def _with_plain_labels(text: str) -> str:
    """`**Melee** 1` is a skill, and `**Skills** Pilot-1` has a label."""

    def skill(match: re.Match[str]) -> str:
        is_label = characteristic(match[1]) or field_for(match[1]) or is_trivia_label(match[1])
        return match[0] if is_label else f"{match[1]}-{match[2]}"

    def label(match: re.Match[str]) -> str:
        return f"{match[1]}: " if field_for(match[1]) else match[0]

    return _BOLD_LABEL.sub(label, _BOLD_NUMBER.sub(skill, text))


def _text_of(inline: Token) -> str:
    parts = (
        "\n" if each.type.endswith("break") else each.content
        for each in inline.children or ()
        if each.type != "image"
    )
    return re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", "".join(parts))


def _table_lines(table: Cells) -> list[str]:
    header, *rows = table
    if sum(bool(characteristic(cell)) for cell in header) > 2:
        pairs = [pair for row in rows[:1] for pair in zip(header, row, strict=False)]
        scores = " ".join(f"{key} {value}" for key, value in pairs if characteristic(key))
        others = (f"{key}: {value}" for key, value in pairs if key and not characteristic(key))
        return [scores, *others]
    if field_for(header[0]) == "skills" and header[1:] and not re.search(r"\d", header[1]):
        return ["Skills: " + ", ".join(f"{row[0]}-{row[1]}" for row in rows)]
    if len(header) == 2:
        is_data = (field_for(header[0]) or characteristic(header[0])) and not field_for(header[1])
        return [f"{key}: {value}" for key, value in (table if is_data else rows)]
    return ["    ".join(row) for row in table]


def _is_roster(header: list[str]) -> bool:
    known = {field_for(cell) or characteristic(cell) for cell in header} - {None}
    return "name" in known and len(known) > 1


def _blocks(text: str) -> Iterator[tuple[int, list[str] | Cells]]:
    """Each with the line that it starts on, from 0."""
    table: Cells | None = None
    start = 0
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(text):
        if token.type == "table_open":
            table, start = [], (token.map or [0])[0]
        elif table is None and token.type == "inline":
            yield (token.map or [0])[0], _text_of(token).split("\n")
        elif token.type in ("fence", "code_block"):
            yield (token.map or [0])[0] + (token.type == "fence"), token.content.splitlines()
        elif table is not None and token.type == "tr_open":
            table.append([])
        elif table is not None and token.type == "inline":
            table[-1].append(_text_of(token).strip())
        elif table is not None and token.type == "table_close":
            yield start, table if _is_roster(table[0]) else _table_lines(table)
            table = None


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    """With blank lines in its place, so that the others keep their numbers."""
    match = _FRONT_MATTER.match(text)
    try:
        values = yaml_text.load(match[1]) if match else []
    except yaml.YAMLError:
        values = []
    if not (match and values and isinstance(values[0], dict)):
        return {}, text
    records.check_size(values)
    return values[0], "\n" * match[0].count("\n") + text[match.end() :]


def _check_size(text: str) -> None:
    """The parser's time goes on these, and not on plain letters."""
    limits.within("The number of [ in Markdown", text.count("["), 0, limits.BRACKETS)
    marks = sum(map(text.count, "\n*_`<>&\\"))
    for start in _LINE_START.findall(text):  # one line can open many lists
        marks += len(re.findall(r"[-+.)][ \t]", start))
    for block in text.split("\n\n"):  # a table's short rows are filled out to its width
        rows = block.split("\n")
        marks += len(rows) * max(row.count("|") for row in rows)
    limits.within("The number of lines, cells and signs in Markdown", marks, 0, limits.MARKS)


def read(text: str) -> Imported:
    front, body = _front_matter(limits.no_longer("The Markdown", text, limits.MARKUP))
    _check_size(body)
    imported, lines = Imported(), [""] * (text.count("\n") + 1)
    for start, block in _blocks(_with_plain_labels(body)):
        rows = [row for row in block if isinstance(row, list)]
        for place, row in enumerate(rows[1:], start + 3):
            fields = zip(rows[0], row, strict=False)
            imported.note_unknown("Columns", add_character(imported, f"Line {place}", fields))
        for place, each in enumerate(block, start):
            if isinstance(each, str):
                place = min(place, len(lines) - 1)
                lines[place] = f"{lines[place]} {each}".strip()
    if holds_sheet(front):
        return _with_front_matter(front, list(filter(None, lines)), imported)
    if name := name_of(front) or front.get("title"):
        lines[0] = str(name)
    return traveller.read("\n".join(lines), imported)


def _with_front_matter(front: dict[str, Any], lines: list[str], imported: Imported) -> Imported:
    """The note beneath is about that character: its labelled lines are fields, the rest notes."""
    found = list(records.characters_in(front))
    if len(found) != 1:
        return traveller.read("\n".join(lines), records.read([front], imported))
    fields, notes = [(str(key), value) for key, value in found[0].items()], []
    if name_of(found[0]) is None:
        fields.append(("name", front.get("title") or "".join(lines[:1])))
    for text in lines:
        label, _, value = text.partition(":")
        if value and field_for(label):
            fields.append((label, value.strip()))
        elif ("name", text) not in fields:
            notes.append(text)
    unknown = add_character(imported, "The front matter", fields, notes=notes)
    imported.note_unknown("Fields", unknown)
    return imported
