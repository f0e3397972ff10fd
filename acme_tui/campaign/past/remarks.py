"""What later entries say of earlier ones, and so what an entry now is."""

from collections.abc import Callable, Iterable, Set
from operator import attrgetter
from typing import TypeVar, cast

from msgspec.structs import replace

from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.kinds import Kind

E = TypeVar("E", bound=Row)


class Remarks:
    def __init__(self) -> None:
        self._reversals: dict[int, Row] = {}  # by entry id: the latest undo or redo of it
        self._remarks: dict[int, tuple[Row, ...]] = {}  # by entry id: the entries that target it
        self._targets: dict[int, int] = {}  # by a remark's id

    def copy(self) -> "Remarks":
        twin = Remarks()
        twin._reversals, twin._remarks = dict(self._reversals), dict(self._remarks)
        twin._targets = dict(self._targets)
        return twin

    def take(self, rows: Iterable[Row]) -> set[int]:
        """Note the remarks among these rows, and give the entries that they may have changed."""
        touched = set()
        for row in rows:
            if row.covers:
                for entry_id in range(row.covers[0], row.covers[1] + 1):
                    if self._reversals.get(entry_id, row).id <= row.id:
                        self._reversals[entry_id] = row
                    touched.add(self._targets.get(entry_id, 0))
            elif row.target:
                self._remarks[row.target] = (*self._remarks.get(row.target, ()), row)
                self._targets[row.id] = row.target
                touched.add(row.target)
        return touched - {0}

    @property
    def remarked_on(self) -> Set[int]:
        return self._remarks.keys()

    def undone(self, entry_id: int) -> bool:
        reversal = self._reversals.get(entry_id)
        return reversal is not None and reversal.kind == "undo"

    def undone_ids(self) -> set[int]:
        return set(filter(self.undone, self._reversals))

    def on(self, entry_id: int, *kinds: Kind) -> list[Row]:
        """The remarks of those kinds that were not undone, oldest first."""
        remarks = self._remarks.get(entry_id)
        if not remarks:
            return []
        standing = [row for row in remarks if row.kind in kinds and not self.undone(row.id)]
        return sorted(standing, key=attrgetter("id"))

    def as_it_now_is(self, logged: E, whole: Callable[[Row], E]) -> E:
        """The one place where voids, corrections, hides, reveals and stars take effect.

        `whole` gives a remark in as much detail as `logged`.
        """
        if logged.id not in self._remarks:
            return logged
        now, changes = logged, self.on(logged.id, "void", "correction")
        if rewritten := [remark for remark in changes if remark.now]:
            now = cast(E, whole(rewritten[-1]).now)
        kinds = {remark.kind for remark in changes + self.on(logged.id, "star", "unstar")[-1:]}
        return replace(
            self._with_secrecy(now, logged),
            void="void" in kinds,
            corrected="correction" in kinds,
            starred="star" in kinds,
        )

    def _with_secrecy(self, now: E, logged: E) -> E:
        """Give it the readers that it was logged with, or that its latest reveal or hide left."""
        showings, revealed_in = self.on(logged.id, "reveal", "hide"), None
        if showings and showings[-1].kind == "reveal":
            revealed_in = showings[-1].session or 0
        elif showings and showings[-1].secret:
            return replace(now, secret=True, shared_with=None, to=(), revealed_in=None)
        secret, shared_with, to = logged.secret, logged.shared_with, logged.to
        return replace(now, secret=secret, shared_with=shared_with, to=to, revealed_in=revealed_in)
