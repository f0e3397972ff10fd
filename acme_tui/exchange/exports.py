"""History as a Markdown chronicle, CSV or JSON. Whose history it is, the referee's or the players',
is the caller's.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from acme_tui.campaign.draft import plain
from acme_tui.campaign.entries import Row
from acme_tui.campaign.history import Filter, History
from acme_tui.campaign.secrets import players_history, players_state
from acme_tui.campaign.state import State
from acme_tui.campaign.summaries import Recap
from acme_tui.exchange.text_files import as_text, write_csv

FORMATS = ("md", "csv", "json")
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
)
_REFEREE_ONLY = ("real_time", "secret", "undone")
# CommonMark's own, and what Obsidian and forums add: tags, highlights, comments, maths, tables,
# BBCode, mentions.
_MARKDOWN = re.compile(r"[\\`*_\[\]#|~$^@]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|^[-+=]|:(?=//)")


def markdown_text(text: str) -> str:
    escaped = _MARKDOWN.sub(lambda match: f"\\{match[0]}", text)
    escaped = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def entry_record(
    state: State, history: History, row: Row, *, players: bool = False
) -> dict[str, Any]:
    entry = history.entry(row)
    project = state.projects.get(entry.project or 0)
    results = [roll.result for roll in entry.rolls]
    names = [roll.who for roll in entry.rolls] or [share.who for share in entry.shares]
    listed = [state.personas[each] for each in entry.personas if each in state.personas]
    names = names or [
        each.name for each in listed if not (players and each.npc)
    ]  # a rename may be a secret
    record = {
        "id": entry.id,
        "kind": entry.kind,
        "date": state.date(entry.at),
        "text": entry.text,
        "real_time": entry.real_time
        and datetime.fromtimestamp(entry.real_time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "session": entry.session,
        "outcome": entry.outcome,
        "chance": entry.attempt.chance
        if entry.attempt
        else results[0].chance
        if len(results) == 1
        else None,
        "personas": names,
        "project": project and project.name,
        "details": history.details(row),
        "secret": entry.secret,
        "undone": history.undone(row),
        "results": plain(results),
    }
    return {key: value for key, value in record.items() if not (players and key in _REFEREE_ONLY)}


def export(
    state: State,
    history: History,
    form: str,
    wanted: Filter,
    *,
    players: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[str]:
    """In pieces.

    The players' copy is filtered after the secrets are gone, so a filter cannot probe for them.
    """
    if players:
        state, history = players_state(state), players_history(history)
    rows = list(history.scan(wanted))[::-1]

    def records() -> Iterator[dict[str, Any]]:
        for done, row in enumerate(rows):
            if done % 1_000 == 0:
                on_progress(done, len(rows))
            if not (
                form == "md" and row.kind in ("undo", "redo", "annotation")
            ):  # shown on the entries they touch
                yield entry_record(state, history, row, players=players)

    if form == "csv":
        return _csv(
            records(), [column for column in _COLUMNS if not (players and column in _REFEREE_ONLY)]
        )
    return _markdown(state, records()) if form == "md" else _json(state, records())


def _markdown(state: State, records: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f"# {markdown_text(state.settings.name)}\n"
    session, day = None, None
    for record in records:
        if record["session"] != session:
            session, day = record["session"], None
            yield f"\n## {f'Session {session}' if session else 'Between sessions'}\n"
        today, time = re.fullmatch(r"(.*?)(?: (\d\d:[\d:]+))?", record["date"]).groups("")  # type: ignore[union-attr]
        if today != day:
            day = today
            yield f"\n**{day}**\n\n"
        text = markdown_text(f"{time} {record['text']}".lstrip())
        if record.get("undone"):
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
        return as_text(" | ".join(value) if isinstance(value, list) else str(value or ""))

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
    lines = [f"## {recap.title}", "", recap.summary]
    for title, items in recap.sections.items():
        lines += ["", f"**{title}**", "", *(f"- {markdown_text(item)}" for item in items)]
    return "\n".join(lines) + "\n"
