"""A persona's EXPS, or a stock, change by change."""

from msgspec import Struct

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Stock
from acme_tui.campaign.saved.state import State


class LedgerLine(Struct, frozen=True):
    entry_id: int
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
            lines.append(LedgerLine(entry.id, entry.at, gained, balance, entry.text))
    return lines


def _gained(entry: Entry, persona: int) -> int:
    if entry.kind != "persona":
        return entry.exps_for(persona)
    return sum((each.new or {})["exps"] for each in entry.exps_changes if each.id == persona)


def ledger_to_date(state: State, history: History, persona: Persona) -> list[LedgerLine]:
    """It ends on today's EXPS, though players may not see every entry that led there."""
    lines = ledger(history, persona.id)
    if rest := persona.exps - (lines[-1].balance if lines else 0):
        lines.append(LedgerLine(0, state.now, rest, persona.exps, "Not in the log"))
    return lines


def stock_ledger(history: History, stock: Stock, newest: int | None = None) -> list[LedgerLine]:
    """Oldest first. It is worked back from today's amount, so `newest` entries can be enough."""
    lines, balance = [], stock.amount
    for row in history.rows[:newest] if newest else history.load_all().rows:
        if row.moved and row.moved.key == stock.key and history.counts(row):
            lines.append(LedgerLine(row.id, row.at, row.moved.amount, balance, row.text))
            balance -= row.moved.amount
    return lines[::-1]
