"""A persona's characteristics through history, worked out again from its entries as corrected."""

from bisect import bisect_left
from collections.abc import Container
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Change, Entry, Row
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import sides_of, with_upp_change
from acme_tui.campaign.today.wounds import wounded

_KINDS = ("persona", "gift", "activity", "attempt")


class WoundStep(Struct):
    """One entry, between two sheets that hold only a name, a UPP and wounds."""

    entry: Entry
    place: int  # the entry's id; for a gift or an ending, that of the roll or passage behind it
    before: Persona
    after: Persona


class WoundStory:
    def __init__(
        self, state: State, history: History, persona_id: int, without: Container[int] = ()
    ) -> None:
        """`without` leaves out those entries, to see what rests on them."""
        self._state, self._history = state, history
        self.steps: list[WoundStep] = []
        self.today = Persona(persona_id, "")
        rows = history.since(1, _KINDS)
        own = [row for row in rows if persona_id in row.personas and row.id not in without]
        self._healing = self._healing_successes(rows, own)
        places = _places(own)
        for row in sorted(own, key=lambda row: (places[row.id], row.id)):
            if not row.void and (row.kind in ("persona", "gift") or row.id in self._healing):
                self._take(history.entry(row), places[row.id])

    def _healing_successes(self, rows: list[Row], own: list[Row]) -> set[int]:
        """A success heals even if nobody was hurt, and so had a gift, unless that gift is void."""
        healing = self._healing_ends(rows, {row.activity for row in own})
        healing.update(row.id for row in filter(self._is_healing_roll, own))
        latest: dict[int | None, int] = {}  # by project or activity
        for row in own:
            source = row.project or row.activity
            if row.id in healing and not row.void:
                latest[source] = row.id
            if self._is_gift_voided_alone(row):
                healing.discard(row.caused_by or latest.get(source, 0))
        return healing

    def _healing_ends(self, rows: list[Row], activities: Container[int | None]) -> set[int]:
        """An activity's record is used again by its namesakes, so its gifts come from history."""
        heals, ends = dict[int, bool](), set()
        for row in rows:
            if row.kind == "activity" and row.activity in activities and not row.void:
                entry, activity = self._history.entry(row), row.activity or 0
                if (gifts := entry.new_value(activity, "gifts")) is not None:
                    heals[activity] = gifts.get("heals", False)
                if heals.get(activity) and entry.new_value(activity, "stage") == "succeeded":
                    ends.add(row.id)
        return ends

    def _is_healing_roll(self, row: Row) -> bool:
        won = row.kind == "attempt" and row.outcome == "success"
        return won and self._state.projects[row.project or 0].gifts.heals

    def _is_gift_voided_alone(self, row: Row) -> bool:
        void = self._history.void_of(row) if row.kind == "gift" and row.void else None
        return bool(void and void.subkind and not void.caused_by)

    def _take(self, entry: Entry, place: int) -> None:
        before = after = self.today
        if entry.wound:
            after = wounded(before, entry.wound)
        elif entry.id in self._healing:
            after = replace(before, wounds={})
        else:
            for change in entry.changes:
                if (change.table, change.id) == ("personas", before.id):
                    after = _changed(after, change, is_gift=entry.kind == "gift")
        self.steps.append(WoundStep(entry, place, before, after))
        self.today = after

    def sheet_before(self, entry_id: int) -> Persona:
        """Where that entry is, or would be."""
        later = bisect_left(self.steps, entry_id, key=attrgetter("place"))
        return self.steps[later].before if later < len(self.steps) else self.today


def _places(rows: list[Row]) -> dict[int, int]:
    """Each row's `WoundStep.place`, by its id."""
    places: dict[int, int] = {}
    for row in rows:
        places[row.id] = row.id
        if row.caused_by and row.kind in ("gift", "activity"):
            places[row.id] = places.get(row.caused_by, row.caused_by)
    return places


def _changed(persona: Persona, change: Change, *, is_gift: bool) -> Persona:
    """A gift adds to the UPP, and an edit sets what it names."""
    old, new = sides_of(change)
    if is_gift:
        return with_upp_change(persona, old.upp, new.upp)
    named = {"name", "upp", "wounds"}.intersection(change.new or {})
    return replace(persona, **{name: getattr(new, name) for name in named})
