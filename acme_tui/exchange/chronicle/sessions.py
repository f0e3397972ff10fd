"""The log cut into sessions and the times between them, each session with its recap."""

from collections import defaultdict
from itertools import groupby

from msgspec import Struct

from acme_tui.campaign.recap.story import Recap, every_recap
from acme_tui.exchange.chronicle.log import Log, LogLine
from acme_tui.exchange.chronicle.source import Source

_NEWEST = 4  # sessions that are never folded away


class Chapter(Struct, frozen=True):
    session: int  # its number, or that of the last one before it
    is_between: bool
    title: str
    recap: Recap | None
    lines: list[LogLine]

    @property
    def anchor(self) -> str:
        return f"{'after-' if self.is_between else ''}session-{self.session}"

    @property
    def dates(self) -> str:
        return self.recap.dates if self.recap else ""


def chapters(source: Source, log: Log) -> list[Chapter]:
    """Cut up the log, newest first. A filtered session has no recap, which would tell the rest."""
    lines: defaultdict[tuple[int, bool], list[LogLine]] = defaultdict(list)
    partial: set[int | None] = set()
    latest = 0
    for row in reversed(source.history.rows):
        if row.kind == "session" and row.session and source.history.counts(row):
            latest = row.session
        if row.id in log:
            lines[row.session or latest, not row.session].append(log[row.id])
        else:
            partial.add(row.session)
    recaps = every_recap(source.state, source.history)
    return [
        Chapter(
            session,
            is_between,
            _title(session, is_between, latest),
            None if is_between or session in partial else recaps.get(session),
            lines[session, is_between],
        )
        for session, is_between in sorted(lines, reverse=True)
    ]


def _title(session: int, is_between: bool, latest: int) -> str:
    if not is_between:
        return f"Session {session}"
    if not latest:
        return "So far"
    if not session:
        return "Before session 1"
    return f"Since session {session}" if session == latest else f"After session {session}"


def shelves(every: list[Chapter]) -> list[tuple[str, list[Chapter]]]:
    """The newest under no title, and the rest in tens, which are folded away under theirs."""
    numbers = sorted({chapter.session for chapter in every})[-_NEWEST:]

    def shelf(chapter: Chapter) -> int | None:
        ten = max(chapter.session - 1, 0) // 10
        return None if ten >= (numbers[0] - 1) // 10 else ten

    found = []
    for ten, alike in groupby(every, shelf):
        title = "" if ten is None else f"Sessions {ten * 10 + 1} to {ten * 10 + 10}"
        found.append((title, list(alike)))
    return found
