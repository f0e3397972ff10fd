"""What was built on a running total: Levels on EXPS, needs on stock, and checks on wounds.

Each compares history as it was with history as corrected, less the entries that are in `doubt`.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.project_stories import NeedStory, need_stories
from acme_tui.campaign.past.stock_stories import StockStory, is_spent_on_need, needing, stock_story
from acme_tui.campaign.past.wound_stories import WoundStory
from acme_tui.campaign.reports.ledger import ledger, stock_ledger
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Stock
from acme_tui.campaign.saved.state import State
from acme_tui.operations.correcting.staying.pasts import Pasts, Stay
from acme_tui.rules.experience import threshold
from acme_tui.rules.tasks import Check
from acme_tui.rules.words import fold

Doubt = Mapping[int, Entry]


def on_exps(pasts: Pasts, persona_id: int, doubt: Doubt) -> Iterator[Stay]:
    levels = list(pasts.later(0, "level", persona=persona_id))
    if not levels:
        return
    had = {line.entry_id: line.balance for line in ledger(pasts.before, persona_id)}
    would_have, total = {}, 0
    for line in ledger(pasts.after, persona_id):
        if line.entry_id not in doubt:
            total += line.gained
        would_have[line.entry_id] = total
    vocation = pasts.state.personas[persona_id].vocation
    for entry in levels:
        needed = threshold(vocation, entry.new_value(persona_id, "level"))
        if would_have[entry.id] < needed <= had[entry.id]:
            yield Stay(entry, "it took those EXPS")


def on_needs(pasts: Pasts, name: str, doubt: Doubt) -> Iterator[Stay]:
    projects = [*pasts.draft.past.state.projects.values(), *pasts.state.projects.values()]
    project_ids = sorted(needing(projects, name))
    if not project_ids:
        return
    had = stock_story(pasts.state, pasts.before, name, project_ids).when_needs_are_met()
    story = stock_story(pasts.state, pasts.after, name, project_ids)
    would = _without(doubt, story).when_needs_are_met()
    for told in _needs_for(pasts, name, project_ids):
        at = would.get(told.added.id)
        spent_at = told.met.at if told.met and told.spent else None
        if at in (had.get(told.added.id), spent_at):
            continue
        why = f"it took that {name}"
        if at is not None:
            why = f"there was enough {name} on {pasts.state.day(at)}"
        yield Stay(told.met or told.added, why)


def _without(doubt: Doubt, story: StockStory) -> StockStory:
    """The story less the gifts and the rolls that are in doubt."""
    moves = [row for row in story.moves if not (row.id in doubt and row.kind == "gift")]
    work = [entry for entry in story.projects if not (entry.attempt and entry.id in doubt)]
    return replace(story, moves=moves, projects=work)


def _needs_for(pasts: Pasts, stock: str, project_ids: list[int]) -> Iterator[NeedStory]:
    for project_id in project_ids:
        for told in need_stories(pasts.story(project_id)):
            if fold(told.need.stock or "") == fold(stock):
                yield told


def _balances(state: State, history: History, stock_id: int, count: int) -> dict[int, int]:
    stock = state.stocks.get(stock_id)
    lines = stock_ledger(history, stock, newest=count) if stock else []
    return {line.entry_id: line.balance for line in lines}


def on_balance(pasts: Pasts, stock: Stock, doubt: Doubt) -> Iterator[Stay]:
    count = pasts.draft.next_id - pasts.rows[0].id if pasts.rows else 1
    had = _balances(pasts.draft.past.state, pasts.before, stock.id, count)
    has, doubted = _balances(pasts.state, pasts.after, stock.id, count), 0
    name = pasts.state.stock_title(stock.name, stock.owner)
    for row in pasts.rows:
        if row.id not in has:
            continue
        assert row.moved
        if row.id in doubt and row.kind == "gift":
            doubted += row.moved.amount
        if has[row.id] - doubted < 0 <= had.get(row.id, -1) and _is_same_payment(pasts, row):
            yield Stay(pasts.after.entry(row), f"it overdraws {name}")


def _is_same_payment(pasts: Pasts, row: Row) -> bool:
    """Whether it spends stock, other than on a need, and was not itself corrected."""
    if not row.moved or row.moved.amount >= 0 or is_spent_on_need(row):
        return False
    return pasts.after.entry(row).moved == pasts.before.entry(row).moved


def on_wounds(pasts: Pasts, persona_id: int, doubt: Doubt) -> Iterator[Stay]:
    if not pasts.state.personas[persona_id].upp:
        return
    had = WoundStory(pasts.draft.past.state, pasts.before, persona_id)
    would = WoundStory(pasts.state, pasts.after, persona_id, without=doubt)
    for row in pasts.rows:
        if row.kind not in ("task", "contest") or persona_id not in row.personas:
            continue
        old, new = (story.sheet_before(row.id).characteristics for story in (had, would))
        if old == new:
            continue
        entry = pasts.after.entry(row)
        for check in _checks_by(persona_id, entry):
            if new.get(check.characteristic) not in (old.get(check.characteristic), check.value):
                yield Stay(entry, f"rolled with {check.characteristic} {check.value}")


def _checks_by(persona_id: int, entry: Entry) -> list[Check]:
    own = [roll for roll in entry.rolls if roll.persona == persona_id]
    return [check for roll in own for check in roll.result.checks]
