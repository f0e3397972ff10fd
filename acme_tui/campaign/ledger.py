"""A persona's EXPS, change by change."""

from msgspec import Struct

from acme_tui.campaign.history import Filter, History


class LedgerLine(Struct, frozen=True):
    at: int
    gained: int
    balance: int
    text: str


def ledger(history: History, persona: int) -> list[LedgerLine]:
    """Every change to a persona's EXPS and every Level confirmed, oldest first."""
    lines: list[LedgerLine] = []
    rows = [
        row
        for row in history.scan(Filter(persona=persona, hide_undone=True))
        if row.kind != "contest"
    ]
    for entry in map(history.entry, (row for row in reversed(rows) if row.kind != "task")):
        balance = lines[-1].balance if lines else 0
        own = [
            each.new
            for each in entry.changes
            if (each.table, each.id) == ("personas", persona) and each.new
        ]
        after = own[-1].get("exps", balance) if own else balance
        if after != balance or entry.kind == "level":
            lines.append(LedgerLine(entry.at, after - balance, after, entry.text))
    return lines
