"""Characters in Markdown notes. Front matter and tables give fields, and the rest is plain text."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from acme_tui.exchange.characters import records, spreadsheet, traveller, yaml_text
from acme_tui.exchange.characters.character import Character
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.lines import BREAK, WIKI_OR_FORUM_TAG
from acme_tui.exchange.characters.values import as_words
from acme_tui.exchange.characters.vocabulary import NAMING, SHEET
from acme_tui.rules import limits

_SIGNS = re.compile(r"\A\s*---\n|^#{1,6} \S|\*\*\S|__\w|^ *\|? ?:?-{3,}:? ?\|", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---\n(.*?)\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_BOLD_LABEL = re.compile(r"\*\*([^\W\d][^*:\n]{0,40})(?::\*\*|\*\*:?) ?(?=([0-5]\b(?! ?[,.]?\d))?)")
_LINE_START = re.compile(r"^(?:[ \t>*+-]|\d{1,9}[.)])+", re.MULTILINE)
Cells = list[list[str]]


def is_markdown(text: str) -> bool:
    return bool(_SIGNS.search(text))


def _with_plain_labels(text: str, imported: Imported) -> str:
    """`**Melee** 1` is a skill, `**Skills** Pilot-1` has a label, and a bold line is a heading."""

    def plain(match: re.Match[str]) -> str:
        if imported.meaning(match[1]):
            return f"{match[1]}: "
        return f"{match[1]}-" if match[2] else match[0]

    return _BOLD_LABEL.sub(plain, re.sub(r"(?m)^(?=\*\*[^*\n]{1,200}\*\* *$)", "# ", text))


def _text_of(inline: Token) -> str:
    parts = (
        "\n" if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type != "image"
    )
    return WIKI_OR_FORUM_TAG.sub("", "".join(parts))


def _cells(tokens: Iterable[Token]) -> Cells:
    table: Cells = []
    for token in takewhile(lambda token: token.type != "table_close", tokens):
        if token.type == "tr_open":
            table.append([])
        elif token.type == "inline":
            table[-1].append(as_words(_text_of(token)).replace("\n", "; "))
    return table


def _blocks(text: str) -> Iterator[tuple[int, str | Cells]]:
    """The paragraphs and tables, each with the line that it starts on, from 0."""
    start, mark = 0, ""
    tokens = iter(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text))
    for token in tokens:
        if token.map:
            start = token.map[0]
        if token.type == "table_open":
            yield start, _cells(tokens)
        elif token.type == "inline":
            yield start, mark + re.sub(r" ?<br ?/?> ?(?!\n|$)", BREAK, _text_of(token))
        elif token.type in ("fence", "code_block"):
            yield start + (token.type == "fence"), token.content.rstrip()
        mark = "# " if token.type == "heading_open" else ""


def _is_roster(table: Cells, imported: Imported) -> bool:
    has_names = len(table) > 2 or NAMING & {imported.meaning(cell) for cell in table[0]}
    is_long = bool(has_names and table[1:])
    return is_long and spreadsheet.is_header(table[0], table[1], imported, sure=True)


def _table_text(table: Cells, imported: Imported) -> str:
    """A table that tells of one character. Its labels may be across the top or down the side."""
    if _is_labelled_across(table, imported):
        return BREAK.join(f"{label}: {cell}" for label, cell in zip(*table, strict=False) if cell)
    return "\n".join(map("\t".join, table))


def _is_labelled_across(table: Cells, imported: Imported) -> bool:
    if len(table) != 2 or re.search(r"\d", "".join(table[0])):
        return False
    meanings = list(map(imported.meaning, table[0]))
    return (len(meanings) > 2 or "upp" in meanings) and meanings[0] != "skills"


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Its fields, and the text with blank lines in its place, so that lines keep their numbers."""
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
    """Limit the marks, since the parser's time goes on them and not on plain letters."""
    limits.within("The number of [ in Markdown", text.count("["), 0, limits.BRACKETS)
    marks = sum(map(text.count, "\n*_`<>&\\"))
    for start in _LINE_START.findall(text):  # one line can open many lists
        marks += len(re.findall(r"[-+.)][ \t]", start))
    for block in text.split("\n\n"):  # a table's short rows are filled out to its width
        rows = block.split("\n")
        marks += len(rows) * max(row.count("|") for row in rows)
    limits.within("The number of lines, cells and signs in Markdown", marks, 0, limits.MARKS)


def _take_rosters(body: str, imported: Imported) -> list[str]:
    """Import each table of characters, and return the rest as plain lines in their places."""
    lines = [""] * (body.count("\n") + 1)
    for start, block in _blocks(_with_plain_labels(body, imported)):
        if isinstance(block, list) and _is_roster(block, imported):
            for place, row in enumerate(block[1:], start + 3):
                spreadsheet.add_row(imported, f"Line {place}", block[0], row)
            continue
        plain = block if isinstance(block, str) else _table_text(block, imported)
        for place, line in enumerate(plain.split("\n"), start):
            place = min(place, len(lines) - 1)
            lines[place] = f"{lines[place]} {line}".strip()
    return lines


def read(text: str, imported: Imported) -> None:
    front, body = _front_matter(limits.no_longer("The Markdown", text, limits.MARKUP))
    _check_size(body)
    lines, meanings = _take_rosters(body, imported), imported.meanings_in(front)
    if meanings & (SHEET | NAMING):  # the note is about that character
        first = Character(imported, "The front matter")
        if not meanings & NAMING:
            top = next((at for at, line in enumerate(lines) if line.startswith("# ")), 0)
            first.take("name", front.pop("title", "") or lines[top][2:])
            if lines[top][2:]:
                lines[top] = ""
        first.take_all(front.items())
        traveller.read("\n".join(lines), imported, first)
    else:
        if "title" in front:
            lines[0] = f"# {as_words(front.pop('title'))}"
        records.read([front], imported)
        traveller.read("\n".join(lines), imported)
