"""History before and after a draft's corrections, for comparing the two."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.project_stories import story_of
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.operations.correcting.rewinding import states_before


class Stay(Struct, frozen=True):
    """An entry that might have been otherwise, had the corrected one been right at first."""

    entry: Entry
    why: str
    only_its_date: bool = False  # it would have been the same, on another day


def place_of(history: History, entry: Entry) -> int:
    """Where an entry comes in history.

    A gift or an ending may be logged late, so it takes the id of the roll behind it.
    """
    while entry.subkind in ("gift", "activity_end") and entry.caused_by:
        entry = history.entry_numbered(entry.caused_by)
    return entry.id


class Pasts:
    def __init__(self, draft: Draft, first: int) -> None:
        """`first` is the oldest entry that the draft has voided or corrected."""
        self.draft, self.state, self.first = draft, draft.state, first
        self.before, self.after = draft.history_back_to(first), draft.history_with_own(first)
        self.rows = self.after.standing_since(first)
        self._stories: dict[int, list[Entry]] = {}

    def story(self, project_id: int) -> list[Entry]:
        if project_id not in self._stories:
            self._stories[project_id] = story_of(self.after, project_id)
        return self._stories[project_id]

    @cached_property
    def projects_before_rolls(self) -> dict[int, State]:
        """By the id of each project roll: the projects' terms as they then stood."""
        rolls = {row.id for row in self.rows if row.kind == "attempt"}
        return states_before(self.draft, rolls, lambda row: row.kind == "project")

    def later(self, entry_id: int, *kinds: str, persona: int | None = None) -> Iterator[Entry]:
        for row in self.rows:
            if row.id > entry_id and row.kind in kinds and persona in (None, *row.personas):
                yield self.after.entry(row)
