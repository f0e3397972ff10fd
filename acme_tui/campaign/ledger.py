"""A persona's EXPS, change by change."""

from msgspec import Struct

from acme_tui.campaign.entries import Entry
from acme_tui.campaign.history import Filter, History


class LedgerLine(Struct, frozen=True):
    at: int
    gained: int
    balance: int
    text: str


def ledger(history: History, persona: int) -> list[LedgerLine]:
    """Every change to a persona's EXPS and every Level confirmed, oldest first, as corrected."""
    rows = history.scan(Filter(persona=persona, hide_undone=True))
    kept = [row for row in rows if row.kind in ("persona", "award", "attempt", "level")]
    lines, balance = [], 0
    for entry in map(history.entry, reversed(kept)):
        gained = _gained(entry, persona)
        balance += gained
        if gained or entry.kind == "level":
            lines.append(LedgerLine(at=entry.at, gained=gained, balance=balance, text=entry.text))
    return lines


def _gained(entry: Entry, persona: int) -> int:
    if entry.kind != "persona":
        return sum(share.exps for share in entry.shares if share.persona == persona)
    edits = [
        change for change in entry.changes if change.id == persona and "exps" in (change.new or {})
    ]
    return sum((change.new or {})["exps"] - (change.old or {}).get("exps", 0) for change in edits)
