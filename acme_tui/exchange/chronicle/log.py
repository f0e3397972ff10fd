"""Entries as the chronicle lists them."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.history import History, searchable
from acme_tui.campaign.past.secrets import holds_secret, is_wholly_secret, private_readers
from acme_tui.campaign.saved.entries import Entry
from acme_tui.exchange.chronicle.source import Source
from acme_tui.rules.words import listed


class LogLine(Struct, frozen=True, gc=False):
    entry: Entry
    counts: bool
    date: str
    text: str
    details: str
    role: str  # how it is coloured
    marks: list[tuple[str, str]]  # before the text: each with its role


Log = dict[int, LogLine]  # by id, oldest first


def read_log(source: Source, on_progress: Callable[[float], None]) -> Log:
    """Each entry that `acme log` would list with the same filter."""
    history, hidden_ids = source.history, source.state.hidden_ids
    date = cache(source.state.date)
    rows, log = list(history.scan(source.wanted)), Log()
    for entry in map(history.entry, reversed(rows)):
        if log and len(log) % 1_000 == 0:
            on_progress(len(log) / len(rows))
        counts = history.counts(entry)
        log[entry.id] = LogLine(
            entry=entry,
            counts=counts,
            date=date(entry.at),
            text=entry.text,
            details=_details(history, entry),
            role=_role(entry) if counts else "struck",
            marks=_marks(source, entry, hidden_ids),
        )
    return log


def _details(history: History, entry: Entry) -> str:
    """Its details, with any other word that a search finds it by, so that it can be marked."""
    lines = history.details(entry)
    others = searchable(entry).removeprefix(entry.text).split()
    shown = " ".join([entry.text, *lines]) if others else ""
    if unshown := [word for word in others if word not in shown]:
        lines.append(f"Also under: {' '.join(unshown)}")
    return "\n".join(lines)


def _role(entry: Entry) -> str:
    if entry.kind_row.faint or entry.kind_row.bookkeeping:
        return "faint"
    return entry.outcome or ""


def _marks(source: Source, entry: Entry, hidden_ids: frozenset[int]) -> list[tuple[str, str]]:
    marks = []
    if entry.starred:
        marks.append(("★", "star"))
    if source.history.undone(entry):
        marks.append(("Undone", "tag"))
    elif entry.void:
        marks.append(("Void", "tag"))
    elif entry.corrected:
        marks.append(("Corrected", "tag"))
    if entry.revealed:
        when = f"in session {entry.revealed_in}" if entry.revealed_in else "between sessions"
        marks.append((f"Revealed {when}", "tag"))
    elif secrecy := _secrecy(source, entry, hidden_ids):
        marks.append((secrecy, "tag secret"))
    if byline := wording.byline(entry):
        marks.append((byline.rstrip(), "byline"))
    return marks


def _secrecy(source: Source, entry: Entry, hidden_ids: frozenset[int]) -> str:
    if not is_wholly_secret(entry, hidden_ids):
        return "Partly secret" if source.with_secrets and holds_secret(entry, hidden_ids) else ""
    if not source.with_secrets:
        return "Private"
    readers = private_readers(source.state, entry)
    return f"Private: {listed(readers)}" if readers else "Secret"
