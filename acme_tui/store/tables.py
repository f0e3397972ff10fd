"""A head's tables between one write and the next, so that only what changed is encoded again."""

import msgspec
from msgspec import Raw

from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.store import files, hashes


def tables_of(data: bytes) -> files.Tables:
    """Read the tables, with each one's rows in order of id however the file has them."""
    tables: files.Tables = msgspec.json.decode(hashes.without_mark(data))
    return {
        name: {row_id: rows[row_id] for row_id in sorted(rows, key=int)}
        for name, rows in tables.items()
    }


class HeadTables:
    def __init__(self, data: bytes | None) -> None:
        self.rows = tables_of(data) if data else {}
        for name in ("meta", *RECORD_TYPES, "history", "sealed"):
            self.rows.setdefault(name, {})
        self._written: dict[str, dict[str, Raw]] = {name: {} for name in self.rows}
        self._canonical: dict[str, dict[str, Raw]] = {name: {} for name in self.rows}
        # How the heads that they were saved as begin, by their number of entries.
        self.openings: dict[int, bytes] = {}

    def forget(self, table: str, row_id: int) -> None:
        """Drop the encoded form of a record that is about to be changed or removed."""
        self._written[table].pop(str(row_id), None)
        self._canonical[table].pop(str(row_id), None)

    def encode_new_rows(self) -> None:
        for name, rows in self.rows.items():
            if name != "meta" and self._written[name].keys() != rows.keys():
                self._encode_new_rows_of(name)

    def _encode_new_rows_of(self, name: str) -> None:
        rows, written, canonical = self.rows[name], self._written[name], self._canonical[name]
        for row_id in [row_id for row_id in rows if row_id not in written]:
            written[row_id] = Raw(files.encode(rows[row_id]))
            canonical[row_id] = Raw(hashes.canonical(written[row_id]))
        if list(written) != list(rows):  # most writes only add to the end
            self._written[name] = {row_id: written[row_id] for row_id in rows}
            self._canonical[name] = {row_id: canonical[row_id] for row_id in rows}

    def encoded(self, table: str) -> dict[str, Raw]:
        return self._written[table]

    def signed(self) -> bytes:
        self.encode_new_rows()
        meta = {"meta": self.rows["meta"]}
        return hashes.signed(self._written | meta, self._canonical | meta)
