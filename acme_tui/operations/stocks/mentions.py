"""The records that name a stock: needs, reminders, gifts and costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.project_stories import story_of
from acme_tui.campaign.saved.records import Activity, Need, Project, Stock, StockMove
from acme_tui.campaign.saved.state import State
from acme_tui.operations.correcting.steps import log_correction
from acme_tui.operations.projects.need_steps import need_text
from acme_tui.rules.words import fold


def _is(stock: Stock, name: str | None, owner: int | None = None) -> bool:
    return stock.owner == owner and fold(name or "") == fold(stock.name)


def still_used_by(state: State, stock: Stock) -> list[str]:
    """The names of what will take from it or add to it."""
    users = [user for user, name in _party_stocks_to_move(state) if _is(stock, name)]
    for activity in state.activities.values():
        pays = any(_is(stock, cost.stock, activity.paid_by) for cost in activity.costs)
        if pays and activity.task and activity.stage == "active":
            users.append(activity.name)
    return list(dict.fromkeys(users))


def _party_stocks_to_move(state: State) -> Iterator[tuple[str, str | None]]:
    """The name of each reminder and unfinished piece of work, with each stock that it names."""
    for reminder in state.reminders.values():
        yield from ((reminder.name, move.stock) for move in reminder.stocks)
    every: list[Project | Activity] = [*state.projects.values(), *state.activities.values()]
    for work in every:
        if work.ended_at is not None:
            continue
        yield from ((work.name, move.stock) for move in work.gifts.stocks)
        if isinstance(work, Project):
            yield from ((work.name, need.stock) for need in work.needs if not need.met)


class Renaming:
    def __init__(self, draft: Draft, stock: Stock, name: str) -> None:
        """The `stock` is as it was."""
        self._draft, self._stock, self._name = draft, stock, name

    def _moves(
        self, moves: tuple[StockMove, ...], owner: int | None = None
    ) -> tuple[StockMove, ...]:
        return tuple(
            replace(move, stock=self._name) if _is(self._stock, move.stock, owner) else move
            for move in moves
        )

    def _need(self, need: Need) -> Need:
        if _is(self._stock, need.stock):
            return replace(need, text=self._name, stock=self._name)
        return need

    def put_records(self) -> None:
        draft, state = self._draft, self._draft.state
        for reminder in list(state.reminders.values()):
            draft.put(replace(reminder, stocks=self._moves(reminder.stocks)))
        for activity in list(state.activities.values()):
            gifts = replace(activity.gifts, stocks=self._moves(activity.gifts.stocks))
            costs = self._moves(activity.costs, activity.paid_by)
            draft.put(replace(activity, gifts=gifts, costs=costs))
        for project in list(state.projects.values()):
            gifts = replace(project.gifts, stocks=self._moves(project.gifts.stocks))
            draft.put(replace(project, gifts=gifts, needs=tuple(map(self._need, project.needs))))

    def correct_needs(self) -> None:
        """Correct the entries of the needs for that stock.

        They must go on matching their records, or they could not be put right.
        """
        draft = self._draft
        for project in draft.past.state.projects.values():
            if not any(_is(self._stock, need.stock) for need in project.needs):
                continue
            for entry in story_of(draft.history_back_to(project.id), project.id):
                if entry.need and (need := self._need(entry.need)) != entry.need:
                    said = need_text(draft.state, need, met=entry.subkind == "need_met")
                    right = replace(entry, need=need, text=f"{project.name}: {said}")
                    log_correction(draft, entry, right)
