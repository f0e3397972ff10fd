"""When the needs for a stock would be met, worked out again from its changes."""

from collections.abc import Iterable

from msgspec import Struct

from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.project_stories import in_game_order, stage_set_by, story_of
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.rules.words import fold


def _is_for(entry: Entry, stock: str) -> bool:
    return bool(entry.need and fold(entry.need.stock or "") == fold(stock))


def is_spent_on_need(row: Row) -> bool:
    return row.kind == "stock" and row.project is not None


class StockStory(Struct, frozen=True):
    stock: str
    moves: list[Row]  # apart from what needs took
    projects: list[Entry]  # the stories of those that have needed it

    def when_needs_are_met(self) -> dict[int, int]:
        """The moment for each that stock meets, by the entry that added it."""
        stories = {entry.id: entry for entry in self.projects}
        moves = {row.id: row.moved.amount for row in self.moves if row.moved}
        balance, waiting, ended, met = 0, dict[int, Entry](), set[int | None](), {}
        for row in sorted([*self.moves, *self.projects], key=in_game_order):
            balance += moves.get(row.id, 0)
            if entry := stories.get(row.id):
                self._take_note(entry, stories.get(row.id - 1), waiting, ended)
            for added in list(waiting.values()):
                if added.need and added.need.amount <= balance and added.project not in ended:
                    balance -= added.need.amount
                    met[waiting.pop(added.id).id] = row.at
        return met

    def _take_note(
        self, entry: Entry, before: Entry | None, waiting: dict[int, Entry], ended: set[int | None]
    ) -> None:
        if stage := stage_set_by(entry):
            ended.discard(entry.project)
            if stage in ("succeeded", "abandoned"):
                ended.add(entry.project)
        elif entry.need and _is_for(entry, self.stock):
            if entry.subkind == "need":
                waiting[entry.id] = entry
            elif not (before and is_spent_on_need(before)):  # it was marked met by hand
                waiting.pop(entry.need.order, None)


def needing(projects: Iterable[Project], stock: str) -> set[int]:
    return {
        project.id
        for project in projects
        if any(fold(need.stock or "") == fold(stock) for need in project.needs)
    }


def stock_story(
    state: State, history: History, stock: str, project_ids: Iterable[int]
) -> StockStory:
    """The story of the party's stock that has that name in `state`."""
    held = named(state.party_stocks, stock)
    moves = [
        row
        for row in history.standing_since(1)
        if held and row.moved and row.moved.key == held.key and not is_spent_on_need(row)
    ]
    stories = [entry for project_id in project_ids for entry in story_of(history, project_id)]
    return StockStory(stock, moves, stories)
