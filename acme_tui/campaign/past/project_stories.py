"""A project's entries as corrected, and what they say of its stages, its needs and its work."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Need

in_game_order = attrgetter("at", "id")  # a correction may log an entry at an earlier date


def story_of(history: History, project_id: int) -> list[Entry]:
    """Its own entries, its rolls and the stock that its needs took, oldest first."""
    return [
        history.entry(row)
        for row in history.standing_since(project_id, {"project", "attempt", "stock"})
        if row.project == project_id
    ]


def stage_set_by(entry: Entry) -> str | None:
    if entry.attempt:
        return "succeeded" if entry.attempt.success else None
    stage: str | None = entry.new_value(entry.project or 0, "stage")
    return stage


def needs_opened_by(entry: Entry) -> int:
    return {"need": 1, "need_met": -1}.get(entry.subkind or "", 0)


def working_time(story: Iterable[Entry], until: int) -> int:
    """The seconds for which it was started, with no need open."""
    worked, last, started, open_needs = 0, 0, False, 0
    for entry in sorted(story, key=in_game_order):
        if started and not open_needs:
            worked += entry.at - last
        last = entry.at
        if stage := stage_set_by(entry):
            started = stage == "started"
        open_needs += needs_opened_by(entry)
    return worked + until - last if started and not open_needs else worked


class NeedStory(Struct):
    need: Need
    added: Entry
    spent: Entry | None = None
    met: Entry | None = None

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in (self.added, self.spent, self.met) if entry]


def need_stories(story: list[Entry]) -> list[NeedStory]:
    needs: list[NeedStory] = []
    spends = {entry.id + 1: entry for entry in story if entry.subkind == "stock_for_need"}
    for entry in story:
        if entry.need and entry.subkind == "need":
            needs.append(NeedStory(entry.need, entry))
        elif entry.need:
            for earlier in needs:
                if earlier.need == entry.need and not earlier.met:
                    earlier.met, earlier.spent = entry, spends.get(entry.id)
    return needs


def story_by_date(history: History, project_id: int) -> list[Entry]:
    """Its entries in the game's order, since a correction can log one long after its day."""
    return sorted(history.standing(Filter(project=project_id)), key=attrgetter("at"))
