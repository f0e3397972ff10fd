"""Which entries and amounts are secret. What players do see is built in `service/players`."""

from collections import Counter
from collections.abc import Iterable, Set

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, MemberRoll, Row, TaskRoll
from acme_tui.campaign.saved.records import Ledger
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import player_of

_ON_EXPS = ("award", "attempt", "level", "persona")
_NAMING = ("task", "contest", "attempt", "project")


def is_referees(roll: TaskRoll | MemberRoll, hidden_ids: Set[int]) -> bool:
    """A sheet is hidden from the moment it is the referee's, in old entries too."""
    return roll.npc or roll.persona in hidden_ids


def is_marked_secret(state: State, row: Row) -> bool:
    """Whether it was made in secret, or is part of a secret project."""
    return row.secret or state.is_secret_project(row.project)


def is_kept_back(row: Row, hidden_ids: Set[int]) -> bool:
    """Whether it is secret, or part of a secret project, and has not been revealed."""
    return (row.secret or row.project in hidden_ids) and not row.revealed


def is_wholly_secret(entry: Row, hidden_ids: Set[int]) -> bool:
    kind = entry.kind_row
    if entry.project in hidden_ids:
        return True
    if entry.secret or entry.owner or (kind.players == "nothing" and not kind.bookkeeping):
        return True
    if kind.hidden_by == "nobody" or hidden_ids.isdisjoint(entry.personas):
        return False
    return kind.hidden_by == "any" or hidden_ids >= set(entry.personas)


def private_readers(state: State, row: Row) -> list[str]:
    """The players who see an entry that is kept from the others."""
    owner = None if row.secret else player_of(state, row.owner)
    return [player for player in (owner, row.shared_with, *row.to) if player]


def holds_secret(entry: Entry, hidden_ids: Set[int]) -> bool:
    rolls = entry.attempt.rolls if entry.attempt else entry.rolls
    by_referee = any(is_referees(roll, hidden_ids) for roll in rolls)
    return by_referee or entry.uncertain or is_wholly_secret(entry, hidden_ids)


def names_its_personas(row: Row, hidden_ids: Set[int]) -> bool:
    """Whether players read in it the name of any referee persona that it is about."""
    is_open = row.revealed or not is_wholly_secret(row, hidden_ids)
    return row.kind in _NAMING and is_open


def strangers(state: State, history: History, persona_ids: Iterable[int]) -> list[str]:
    """The names of those that are referee personas whom players have never met."""
    hidden, asked = state.hidden_ids, dict.fromkeys(persona_ids)
    unmet = asked.keys() & hidden
    for row in history.newest_first():
        if not unmet or row.id < min(unmet):
            break
        is_about_one = not unmet.isdisjoint(row.personas)
        if is_about_one and history.counts(row) and names_its_personas(row, hidden):
            unmet.difference_update(row.personas)
    return [state.personas[persona].name for persona in asked if persona in unmet]


def _hides_exps(row: Row, hidden_ids: Set[int]) -> bool:
    """A roll that is hidden by itself leaves its project, and so its EXPS, in sight."""
    return is_kept_back(row, hidden_ids) and (row.kind == "award" or row.project in hidden_ids)


def secret_exps(
    history: History, persona_id: int, rows: Iterable[Row], hidden_ids: Set[int]
) -> int:
    """Those since the last Level confirmed, or since the sheet was handed to a player.

    The `rows` are newest first, and include each that is about the persona.
    """
    own = [row for row in rows if row.kind in _ON_EXPS and persona_id in row.personas]
    total, edits = 0, []
    for row in filter(history.counts, own):
        if row.kind == "level":
            break
        if row.kind == "persona":
            edits.append(row)
        elif _hides_exps(row, hidden_ids):
            # An edit is read only when there is an award behind it.
            if any(history.entry(edit).new_value(persona_id, "npc") is False for edit in edits):
                break
            edits = []
            total += history.entry(row).exps_for(persona_id)
    return total


def secret_amounts(history: History, state: State) -> Counter[Ledger]:
    """By stock: the secret changes, among the rows loaded, since it was last shown."""
    amounts: Counter[Ledger] = Counter()
    shown: set[Ledger] = set()
    projects = state.secret_projects
    rows = [row for row in history.rows if row.secret or row.project in projects]
    for row in filter(history.counts, rows):
        if row.moved and row.moved.key not in shown and not row.revealed:
            amounts[row.moved.key] += row.moved.amount
        elif row.kind == "stock" and row.subkind in ("stock_secrecy", None):
            shown.update(_ledgers_linked(state, row))
    return amounts


def _ledgers_linked(state: State, row: Row) -> list[Ledger]:
    stocks = (state.stocks.get(link.id) for link in row.links if link.table == "stocks")
    return [stock.key for stock in stocks if stock]


def secret_labs(history: History, state: State) -> Counter[int]:
    """By the id of a kept lab: what secret projects have given it."""
    bonuses: Counter[int] = Counter()
    projects = state.secret_projects
    gifts = [row for row in history.rows if row.project in projects and row.kind == "gift"]
    for row in filter(history.counts, gifts):
        if row.revealed:
            continue
        for change in history.entry(row).changes:
            if change.table == "labs":
                bonuses[change.id] += change.gain_in("bonus")
    return bonuses
