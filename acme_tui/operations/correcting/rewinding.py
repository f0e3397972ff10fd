"""The records as they stood before an old entry, found by taking back the changes since."""

from collections.abc import Callable, Collection

import msgspec

from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.saved.entries import Change, Row
from acme_tui.campaign.saved.kinds import KINDS
from acme_tui.campaign.saved.records import Record
from acme_tui.campaign.saved.state import RECORD_TYPES, State


def as_before(state: State, change: Change) -> Record | None:
    """That state's record with the change's old values, or None if there is none to be had."""
    record = state.table(change.table).get(change.id)
    if change.old is None or (record is None and change.new is not None):
        return None
    fields = plain(record) if record else {}
    return msgspec.convert(fields | change.old, RECORD_TYPES[change.table])


def states_before(
    draft: Draft, entry_ids: Collection[int], matters: Callable[[Row], bool]
) -> dict[int, State]:
    """The state before each of those entries.

    Only entries that `matter` are taken back. A record made since stays, as it first was.
    """
    state, states = draft.past.state.copy(), {}
    first = min(entry_ids, default=draft.past.last_id)
    for row in reversed(draft.history_back_to(first).since(first)):
        for change in reversed(draft.past.entry(row.id).changes) if matters(row) else ():
            if record := as_before(state, change):
                state.table(change.table)[change.id] = record
        if row.id in entry_ids:
            states[row.id] = state.copy()
    return states


def state_before(draft: Draft, entry_id: int, matters: Callable[[Row], bool]) -> State:
    return states_before(draft, {entry_id}, matters)[entry_id]


def sets_sheets_or_rules(row: Row) -> bool:
    return KINDS[row.kind].sets_sheets
