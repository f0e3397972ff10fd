"""A whole campaign as one read-only TinyDB."""

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.rules.refusal import Refusal
from acme_tui.store.files import Tables
from acme_tui.store.snapshot import Snapshot


class _ReadOnlyStorage(Storage):
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tables: Tables = msgspec.json.decode(data)

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = msgspec.json.decode(self._data)  # TinyDB has already changed them in place
        raise Refusal("This database is read-only. Change a campaign with an operation.")


def read_only_db(snapshot: Snapshot, history: History) -> TinyDB:
    """The campaign to query. Each entry reads as corrected, with its `date` and `undone` added."""
    state, entries = snapshot.state, {}
    for row in reversed(history.load_all().rows):
        entry = msgspec.to_builtins(history.entry(row))
        entries[row.id] = entry | {
            "date": state.date(row.at),
            "undone": history.undone(row),
            "void": row.void,
        }
    tables = {name: state.table(name) for name in (*RECORD_TYPES, "meta", "sealed")}
    return TinyDB(msgspec.json.encode({**tables, "history": entries}), storage=_ReadOnlyStorage)
