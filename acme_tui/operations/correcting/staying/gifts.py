"""The later entries that a gift or a Level bears on."""

from collections.abc import Iterator, Sequence

from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.gifts import sides_of
from acme_tui.operations.correcting.staying.pasts import Pasts, Stay
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.competency import in_field, toys_for
from acme_tui.rules.words import fold


class Uses:
    """The rolls after entry `since`, up to `until`, in which something counted or would have."""

    def __init__(self, pasts: Pasts, since: int, until: int | None, *, had: bool) -> None:
        self._pasts, self._since, self._had = pasts, since, had
        self._until = until or pasts.draft.next_id
        self._rolled = "rolled with" if had else "rolled without"

    def _later(self, *kinds: str, persona: int | None = None) -> Iterator[Entry]:
        entries = self._pasts.later(self._since, *kinds, persona=persona)
        return (entry for entry in entries if entry.id < self._until)

    def _project_of(self, attempt: Entry) -> Project:
        return self._pasts.projects_before_rolls[attempt.id].projects[attempt.project or 0]

    def _field_of(self, entry: Entry, persona_id: int, *, d100_only: bool) -> Sequence[str] | None:
        """The subjects that counted for that persona in a roll, or None if none could."""
        if entry.attempt:
            return self._project_of(entry).field
        for roll in entry.rolls:
            if roll.persona == persona_id and (roll.result.percentile or not d100_only):
                assets = read_profile(roll.profile, self._pasts.state.skills).profile.assets
                return [name for choice in assets for name in choice]
        return None

    def of_gift(self, gift: Entry) -> Iterator[Stay]:
        """The later entries that had a gift, or lacked it.

        A gift that was taken back and is given again has counted in some rolls already.
        """
        spans = _spans_in_force(self._pasts, gift)
        for stay in self._bearing_on(gift):
            counted = any(stay.entry.id in span for span in spans)
            if (counted or stay.entry.id > gift.id) == self._had:
                yield stay

    def _bearing_on(self, gift: Entry) -> Iterator[Stay]:
        for change in gift.changes:
            if change.table == "labs":
                yield from self._of_lab(change)
            elif change.table == "personas":
                old, new = sides_of(change)
                for toy in new.toys[len(old.toys) :]:
                    yield from self._of_toy(new.id, toy)
                raised = new.skills.items() - old.skills.items()
                raised |= new.expertise.items() - old.expertise.items()
                for name, _ in sorted(raised):
                    yield from self._of_subject(new.id, name)

    def _of_lab(self, change: Change) -> Iterator[Stay]:
        labs = self._pasts.draft.past.state.labs | self._pasts.state.labs
        name = labs[change.id].name if change.id in labs else (change.new or {}).get("name", "")
        for entry in self._later("attempt", "lab"):
            if entry.attempt and fold(name) in map(fold, self._project_of(entry).labs):
                yield Stay(entry, f"{self._rolled} the lab {name}")
            elif any(link.id == change.id for link in entry.links):
                yield Stay(entry, "it was set by hand")

    def _of_toy(self, persona_id: int, toy: Bonus) -> Iterator[Stay]:
        holders = {persona_id}
        for entry in self._later("persona", "attempt", "task", "contest"):
            if entry.kind == "persona":
                if self._had and _hands_over(entry, toy, holders):
                    yield Stay(entry, f"the {toy} changed hands")
                continue
            for holder in holders.intersection(entry.personas):
                if self._toy_counts(entry, holder, toy):
                    yield Stay(entry, f"{self._rolled} the {toy}")

    def _toy_counts(self, roll: Entry, holder: int, toy: Bonus) -> bool:
        field = self._field_of(roll, holder, d100_only=True)
        return field is not None and bool(toys_for((toy,), field) and (roll.attempt or toy.field))

    def _of_subject(self, persona_id: int, name: str) -> Iterator[Stay]:
        for entry in self._later("attempt", "task", "contest", persona=persona_id):
            if in_field(name, self._field_of(entry, persona_id, d100_only=False) or ()):
                yield Stay(entry, f"{self._rolled} the point of {name}")

    def of_level(self, level: Entry) -> Iterator[Stay]:
        (persona_id,) = level.personas
        for entry in self._later("attempt", "task", "contest", persona=persona_id):
            if self._field_of(entry, persona_id, d100_only=True):
                yield Stay(entry, f"rolled with the Level of #{level.id}")


def _spans_in_force(pasts: Pasts, gift: Entry) -> list[range]:
    """The entries that were logged while the sheets held that gift, or a void one like it."""
    spans = []
    for row in pasts.before.since(pasts.first, {"gift"}):
        alike = (row.text, row.project, row.activity) == (gift.text, gift.project, gift.activity)
        if alike and (void := pasts.before.void_of(row)):
            spans.append(range(row.id, void.id))
    return spans


def _hands_over(edit: Entry, toy: Bonus, holders: set[int]) -> bool:
    """Whether that edit of a sheet gives the toy to someone. It keeps `holders` up to date."""
    for change in (each for each in edit.changes if each.table == "personas"):
        old, new = sides_of(change)
        if toy in old.toys and toy not in new.toys:
            holders.discard(new.id)
        elif toy in new.toys and toy not in old.toys:
            holders.add(new.id)
            return True
    return False
