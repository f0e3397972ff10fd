"""What an entry saved by release 1.0.0 or 1.1.0 caused. Those named no causes, so it is guessed."""

from collections.abc import Callable
from itertools import takewhile

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.older_facts import with_facts
from acme_tui.campaign.saved.state import State


def is_older(history: History, entry_id: int) -> bool:
    return history.archive.entry(entry_id).subkind is None


def guessed_effects(state: State, history: History, cause: Entry) -> list[Row]:
    guess = _GUESSES.get(cause.subkind)
    if guess is None or not is_older(history, cause.id):
        return []
    rows = guess(state, history, cause, history.standing_since(cause.id + 1))
    return [row for row in rows if not row.caused_by and is_older(history, row.id)]


def guessed_cause(history: History, entry: Entry) -> int | None:
    """The need that took this stock, if any. The next entry met it, and holds its number."""
    if entry.subkind != "stock_for_need" or entry.id == history.archive.last_id:
        return None
    need = history.entry_numbered(entry.id + 1).need
    return need.order if need else None


def _readings(history: History, row: Row) -> tuple[Entry, Entry]:
    """The entry as it was logged and as it now is, since either may be the one that matches."""
    return with_facts(history.archive.entry(row.id)), history.entry(row)


def _offers(history: History, row: Row) -> set[tuple[int | None, int]]:
    rolls = [roll for reading in _readings(history, row) for roll in reading.rolls]
    return {(roll.persona, roll.result.exps_offered) for roll in rolls if roll.result.exps_offered}


def _grant(state: State, history: History, roll: Entry, later: list[Row]) -> list[Row]:
    """An award of just what was offered, which came next or gave the task as its reason."""
    offers = _offers(history, roll)
    personas = {persona for persona, _ in offers}
    tasks = {reading.rolls[0].task for reading in _readings(history, roll)}

    def is_grant(award: Entry) -> bool:
        paid = {(share.persona, share.exps) for share in award.shares}
        return paid <= offers and (award.id == roll.id + 1 or award.reason in tasks)

    for row in (row for row in later if personas.intersection(row.personas)):
        if row.kind == "task" and offers & _offers(history, row):
            break  # from here on an award would be for that one
        if row.kind == "award" and any(map(is_grant, _readings(history, row))):
            return [row]
    return []


def _of_success(state: State, history: History, roll: Entry, later: list[Row]) -> list[Row]:
    def follows(row: Row) -> bool:
        if row.kind != "project":
            return row.kind == "gift" and row.project == roll.project
        entry = history.entry(row)
        if entry.subkind == "project_start":
            return roll.project in state.projects[row.project or 0].after
        return bool(
            entry.subkind == "need_met" and entry.need and entry.need.project == roll.project
        )

    return list(filter(follows, later)) if roll.outcome == "success" else []


def _gifts(state: State, history: History, end: Entry, later: list[Row]) -> list[Row]:
    own = (row for row in later if row.activity == end.activity)
    return list(takewhile(lambda row: row.kind == "gift", own))


def _recovery(state: State, history: History, wound: Entry, later: list[Row]) -> list[Row]:
    if history.archive.entry(wound.id).follows:  # it was the whole of its action
        return []
    return [row for row in later[:1] if row.id == wound.id + 1 and row.kind == "activity"]


def _rings(state: State, history: History, passage: Entry, later: list[Row]) -> list[Row]:
    rows = [row for row in later if row.kind == "reminder" and row.at == passage.at]
    return [row for row in rows if history.entry(row).subkind == "ring"]


def _payments(state: State, history: History, ring: Entry, later: list[Row]) -> list[Row]:
    rows = [row for row in later if row.moved and row.at == ring.at]
    return [row for row in rows if history.entry(row).links == ring.links]


_GUESSES: dict[Kind | None, Callable[[State, History, Entry, list[Row]], list[Row]]] = {
    "task": _grant,
    "attempt": _of_success,
    "activity_end": _gifts,
    "wound": _recovery,
    "time": _rings,
    "ring": _payments,
}
