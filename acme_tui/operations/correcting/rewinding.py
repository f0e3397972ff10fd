"""The records as they stood before an old entry, found by taking back the changes since."""

from collections.abc import Callable

import msgspec

from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.kinds import KINDS
from acme_tui.campaign.saved.state import RECORD_TYPES, State


def rows_since(draft: Draft, entry_id: int) -> list[Row]:
    """That entry's row and each one after it that was not undone, newest first."""
    history = draft.history_back_to(entry_id)
    rows = history.rows[: history.archive.last_id - entry_id + 1]
    return [row for row in rows if not row.covers and not history.undone(row)]


def state_before(draft: Draft, entry_id: int, matters: Callable[[Row], bool]) -> State:
    """Only entries that `matter` are taken back. A record made since stays, as it first was."""
    state = draft.past.state.copy()
    for row in filter(matters, rows_since(draft, entry_id)):
        for change in reversed(draft.past.entry(row.id).changes):
            rows = state.table(change.table)
            if change.old is not None and (change.id in rows or change.new is None):
                fields = plain(rows[change.id]) if change.id in rows else {}
                rows[change.id] = msgspec.convert(fields | change.old, RECORD_TYPES[change.table])
    return state


def sets_sheets_or_rules(row: Row) -> bool:
    return KINDS[row.kind].sets_sheets
