"""Which entries and amounts are secret. What players do see is built in `service/players`."""

from collections import Counter
from collections.abc import Iterable, Set

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, MemberRoll, Row, TaskRoll
from acme_tui.campaign.saved.state import State

_ON_EXPS = ("award", "level", "persona")
_NAMING = ("task", "contest", "attempt", "project")


def is_referees(roll: TaskRoll | MemberRoll, referee_personas: Set[int]) -> bool:
    """A sheet is hidden from the moment it is the referee's, in old entries too."""
    return roll.npc or roll.persona in referee_personas


def is_wholly_secret(entry: Row, referee_personas: Set[int]) -> bool:
    kind = entry.kind_row
    if entry.secret or (kind.players == "nothing" and not kind.bookkeeping):
        return True
    if kind.hidden_by == "nobody" or referee_personas.isdisjoint(entry.personas):
        return False
    return kind.hidden_by == "any" or all(each in referee_personas for each in entry.personas)


def holds_secret(entry: Entry, referee_personas: Set[int]) -> bool:
    rolls = entry.attempt.rolls if entry.attempt else entry.rolls
    by_referee = any(is_referees(roll, referee_personas) for roll in rolls)
    return by_referee or entry.uncertain or is_wholly_secret(entry, referee_personas)


def names_its_personas(row: Row, referee_personas: Set[int]) -> bool:
    """Whether players read in it the name of any referee persona that it is about."""
    is_open = row.revealed or not is_wholly_secret(row, referee_personas)
    return row.kind in _NAMING and is_open


def strangers(state: State, history: History, persona_ids: Iterable[int]) -> list[str]:
    """The names of those that are referee personas whom players have never met."""
    hidden = state.referee_personas
    unmet = [each for each in dict.fromkeys(persona_ids) if each in hidden]
    for row in history.newest_first():
        if not unmet or row.id < min(unmet):
            break
        is_about_one = any(each in unmet for each in row.personas)
        if is_about_one and history.counts(row) and names_its_personas(row, hidden):
            unmet = [each for each in unmet if each not in row.personas]
    return [state.personas[each].name for each in unmet]


def secret_exps(history: History, persona_id: int, rows: Iterable[Row]) -> int:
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
        elif row.secret and not row.revealed:
            # An edit is read only when there is an award behind it.
            if any(history.entry(edit).new_value(persona_id, "npc") is False for edit in edits):
                break
            edits = []
            shares = history.entry(row).shares
            total += sum(share.exps for share in shares if share.persona == persona_id)
    return total


def secret_amounts(history: History, state: State) -> Counter[str]:
    """By stock: the secret changes, among the rows loaded, since it was last shown."""
    amounts: Counter[str] = Counter()
    shown: set[str] = set()
    for row in filter(history.counts, [row for row in history.rows if row.secret]):
        if row.moved and row.moved.stock not in shown and not row.revealed:
            amounts[row.moved.stock] += row.moved.amount
        elif row.kind == "stock" and not row.moved:  # it was shown or hidden
            shown.update(state.stocks[link.id].name for link in row.links)
    return amounts
