"""History as a Markdown chronicle, CSV or JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from acme_tui.campaign.recap.story import Recap
from acme_tui.campaign.reports.objects import EntryReport, as_json
from acme_tui.campaign.saved.kinds import MARKS
from acme_tui.campaign.saved.state import State
from acme_tui.exchange.text_files import as_text, write_csv

FORMATS = ("md", "csv", "json", "html")
_COLUMNS = (
    "id",
    "date",
    "real_time",
    "session",
    "kind",
    "text",
    "outcome",
    "chance",
    "personas",
    "project",
    "details",
    "secret",
    "undone",
    "void",
    "corrected",
    "starred",
)
_SHOWN_ELSEWHERE = ("undo", "redo", "annotation", *MARKS)  # on the entries that they touch
_REFEREE_ONLY = ("real_time", "secret", "undone", "void", "corrected")
# CommonMark's own, and what Obsidian and forums add: tags, highlights, comments, maths, tables,
# BBCode, mentions.
_MARKDOWN = re.compile(r"[\\`*_\[\]#|~$^@&<>]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|^[-+=]|:(?=//)")


def markdown_text(text: str) -> str:
    """Escape the text. Its lines stay lines, within one item of a list."""
    return "\\\n  ".join(_markdown_line(line) for line in text.split("\n") if line)


def _markdown_line(text: str) -> str:
    escaped = _MARKDOWN.sub(lambda match: f"\\{match[0]}", text)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def export(
    state: State, reports: Iterable[EntryReport], form: str, *, with_secrets: bool
) -> Iterator[str]:
    """The log as CSV, JSON or Markdown, a piece at a time."""
    records = map(as_json, reports)
    if form == "csv":
        columns = [name for name in _COLUMNS if with_secrets or name not in _REFEREE_ONLY]
        return _csv(records, columns)
    if form == "json":
        return _json(state, records)
    shown = (record for record in records if record["kind"] not in _SHOWN_ELSEWHERE)
    return _markdown(state, shown)


def _markdown(state: State, records: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f"# {markdown_text(state.settings.name)}\n"
    session, day = None, None
    for record in records:
        if record["session"] != session:
            session, day = record["session"], None
            title = f"Session {session}" if session else "Between sessions"
            yield f"\n## {title}\n"
        today, time = re.fullmatch(r"(.*?)(?: (\d\d:[\d:]+))?", record["date"]).groups("")  # type: ignore[union-attr]
        if today != day:
            day = today
            yield f"\n**{day}**\n\n"
        yield from _markdown_item(record, time)


def _markdown_item(record: dict[str, Any], time: str) -> Iterator[str]:
    text = markdown_text(f"{time} {record['text']}".lstrip())
    if record["void"]:
        yield f"- ~~{text}~~ *(void)*\n"
    elif record.get("undone"):
        yield f"- ~~{text}~~ *(undone)*\n"
    else:
        yield f"- {text}{' *(secret)*' if record.get('secret') else ''}\n"
        yield from (f"    - {markdown_text(line)}\n" for line in record["details"])


def _csv(records: Iterable[dict[str, Any]], columns: list[str]) -> Iterator[str]:
    def cell(value: object) -> object:
        if isinstance(value, bool):
            return "yes" if value else ""
        if isinstance(value, int | float):
            return round(value, 6)
        return as_text(" | ".join(value) if isinstance(value, list | tuple) else str(value or ""))

    def rows() -> Iterator[list[object]]:
        yield list(columns)
        yield from ([cell(record[column]) for column in columns] for record in records)

    return write_csv(rows())


def _json(state: State, records: Iterable[dict[str, Any]]) -> Iterator[str]:
    name, date = json.dumps(state.settings.name), json.dumps(state.date())
    yield f'{{"campaign": {name}, "date": {date}, "entries": ['
    for place, record in enumerate(records):
        yield f"{',' if place else ''}\n{json.dumps(record)}"
    yield "\n]}\n"


def recap_markdown(recap: Recap) -> str:
    lines = [f"## {recap.title}: {recap.dates}"]
    if recap.opening:
        lines += ["", *map(_markdown_line, recap.opening.split("\n"))]
    for heading, items in recap.story.items():
        lines += ["", f"**{heading}**", "", *(f"- {markdown_text(item)}" for item in items)]
    return "\n".join(lines) + "\n"
