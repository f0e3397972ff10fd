"""What later entries say of earlier ones: that they were undone, annotated or revealed."""

from collections.abc import Iterable
from operator import attrgetter

from acme_tui.campaign.entries import Kind, Row


class Remarks:
    def __init__(self) -> None:
        self._reversals: dict[int, Row] = {}  # by entry id: the latest undo or redo of it
        self._remarks: dict[int, tuple[Row, ...]] = {}  # by entry id: the entries that target it

    def copy(self) -> "Remarks":
        twin = Remarks()
        twin._reversals, twin._remarks = dict(self._reversals), dict(self._remarks)
        return twin

    def take(self, rows: Iterable[Row]) -> None:
        """Note the remarks among these rows, which may come in any order."""
        for row in rows:
            if row.covers:
                for entry_id in range(row.covers[0], row.covers[1] + 1):
                    if self._reversals.get(entry_id, row).id <= row.id:
                        self._reversals[entry_id] = row
            elif row.target:
                self._remarks[row.target] = (*self._remarks.get(row.target, ()), row)

    def undone(self, entry_id: int) -> bool:
        reversal = self._reversals.get(entry_id)
        return reversal is not None and reversal.kind == "undo"

    def on(self, entry_id: int, *kinds: Kind) -> list[Row]:
        """The remarks of those kinds that were not undone, oldest first."""
        remarks = self._remarks.get(entry_id)
        if not remarks:
            return []
        standing = [row for row in remarks if row.kind in kinds and not self.undone(row.id)]
        return sorted(standing, key=attrgetter("id"))
