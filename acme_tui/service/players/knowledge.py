"""What players know of each persona, where history says that it differs from the record."""

import re
from collections import defaultdict

from msgspec import Struct

from acme_tui.campaign.draft import Past
from acme_tui.campaign.entries import Entry, Row
from acme_tui.campaign.history import History


class Knowledge(Struct, frozen=True):
    referee_personas: frozenset[int]
    secret_exps: dict[int, int]
    known_names: dict[int, str]  # of referee personas who have been renamed in secret
    secret_names: dict[int, set[str]]

    def with_known_names(self, text: str, personas: tuple[int, ...]) -> str:
        for persona in personas:
            if known := self.known_names.get(persona):
                names = sorted({known, *self.secret_names[persona]}, key=len, reverse=True)
                pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
                text = known.join(re.split(pattern, text))
        return text


def _bears_on_personas(row: Row) -> bool:
    return row.kind in ("persona", "level", "project", "award")


class PersonaPasts:
    """The few entries of all history that `Knowledge` comes from."""

    def __init__(self, past: Past) -> None:
        self._history = History(past, keep=_bears_on_personas)
        self._entries: dict[int, tuple[Row, Entry]] = {}

    def knowledge(self, past: Past) -> Knowledge:
        history = self._history
        if not history.catch_up(past):
            self._entries.clear()
        rows_of = defaultdict(list)
        for row in history.load_all().rows:
            if (row.secret or row.kind != "award") and history.counts(row):
                for persona_id in row.personas:
                    rows_of[persona_id].append(row)
        knowledge = Knowledge(past.state.referee_personas, {}, {}, {})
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
