"""What players know of each persona and stock, where history says that it differs from the
record.
"""

import re
from collections import Counter, defaultdict

from msgspec import Struct

from acme_tui.campaign.draft import Past
from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.state import State


class Knowledge(Struct, frozen=True):
    referee_personas: frozenset[int]
    secret_exps: dict[int, int]
    known_names: dict[int, str]  # of referee personas who have been renamed in secret
    secret_names: dict[int, set[str]]
    secret_stocks: frozenset[str]
    secret_amounts: Counter[str]  # of the other stocks
    player: str | None = None  # whose private entries and calls are shown too

    def hides_the_same_as(self, other: "Knowledge") -> bool:
        """In entries, that is."""
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("referee_personas", "known_names", "secret_names", "secret_stocks")
        )

    def with_known_names(self, text: str, personas: tuple[int, ...]) -> str:
        for persona in personas:
            if known := self.known_names.get(persona):
                names = sorted({known, *self.secret_names[persona]}, key=len, reverse=True)
                pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
                text = known.join(re.split(pattern, text))
        return text


def _bears_on_records(row: Row) -> bool:
    return row.kind in ("persona", "level", "project", "award", "stock") or bool(row.moved)


def _may_change_knowledge(row: Row) -> bool:
    if row.kind == "award" or row.moved:
        return row.secret
    return _bears_on_records(row) or bool(row.target or row.covers)


class RecordPasts:
    """The few entries of all history that `Knowledge` comes from."""

    def __init__(self, past: Past) -> None:
        self._history = History(past, keep=_bears_on_records)
        self._entries: dict[int, tuple[Row, Entry]] = {}
        self._known: Knowledge | None = None

    def knowledge(self, past: Past) -> Knowledge:
        since = self._history.archive.last_id
        if not self._history.catch_up(past):
            self._entries.clear()
            self._known = None
        newer = map(past.entry, range(since + 1, past.last_id + 1))
        if self._known is None or any(_may_change_knowledge(entry) for entry in newer):
            self._known = self._worked_out(past)
        return self._known

    def _worked_out(self, past: Past) -> Knowledge:
        history = self._history
        rows_of = defaultdict(list)
        for row in history.load_all().rows:
            if (row.secret or row.kind != "award") and history.counts(row):
                for persona_id in row.personas:
                    rows_of[persona_id].append(row)
        knowledge = Knowledge(
            past.state.referee_personas,
            secret_exps={},
            known_names={},
            secret_names={},
            secret_stocks=frozenset(
                stock.name for stock in past.state.stocks.values() if stock.secret
            ),
            secret_amounts=self._secret_amounts(past.state),
        )
        for persona in past.state.personas.values():
            if persona.npc:
                self._find_names(persona.id, rows_of[persona.id], knowledge)
            else:
                knowledge.secret_exps[persona.id] = self._secret_exps(
                    persona.id, rows_of[persona.id]
                )
        return knowledge

    def _entry(self, row: Row) -> Entry:
        if (
            row.id not in self._entries or self._entries[row.id][0] is not row
        ):  # or it was corrected
            self._entries[row.id] = row, self._history.entry(row)
        return self._entries[row.id][1]

    def _is_secret(self, row: Row) -> bool:
        return row.secret and not row.revealed

    def _secret_amounts(self, state: State) -> Counter[str]:
        """The secret changes since each stock was last shown."""
        amounts: Counter[str] = Counter()
        shown: set[str] = set()
        for row in self._history.rows if state.stocks else ():
            if not (row.secret and self._history.counts(row)):
                continue
            if row.moved and row.moved.stock not in shown and not row.revealed:
                amounts[row.moved.stock] += row.moved.amount
            elif row.kind == "stock" and not row.moved:  # it was shown or hidden
                shown.update(state.stocks[link.id].name for link in self._entry(row).links)
        return amounts

    def _secret_exps(self, persona_id: int, rows: list[Row]) -> int:
        """Those since the last Level confirmed, or since the sheet was handed to a player."""
        if not any(row.kind == "award" for row in rows):
            return 0
        total = 0
        for row in rows:
            if row.kind == "level":
                break
            if row.kind == "persona" and self._entry(row).new_value(persona_id, "npc") is False:
                break
            if row.kind == "award" and self._is_secret(row):
                total += sum(
                    each.exps for each in self._entry(row).shares if each.persona == persona_id
                )
        return total

    def _find_names(self, persona_id: int, rows: list[Row], knowledge: Knowledge) -> None:
        """Players know the name first seen on a team, or last given in a public entry."""
        name, known, later = "", "", set[str]()
        for row in reversed(rows):
            if row.kind == "persona":
                name = self._entry(row).new_value(persona_id, "name") or name
            if not self._is_secret(row) and (row.kind == "persona" or not known):
                known, later = name, set()
            elif known and name != known:
                later.add(name)
        if later:
            knowledge.known_names[persona_id], knowledge.secret_names[persona_id] = known, later
