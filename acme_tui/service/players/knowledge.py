"""What players know of each persona and stock, where history says that it differs from the
record.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

import msgspec
from msgspec import Struct

from acme_tui.campaign.draft import Past
from acme_tui.campaign.past.history import Archive, History, Sieve
from acme_tui.campaign.past.secrets import is_kept_back, secret_amounts, secret_exps, secret_labs
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.kinds import KINDS, Kind
from acme_tui.campaign.saved.records import Ledger, Stock
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player, player_of
from acme_tui.store.outline import Outline
from acme_tui.store.snapshot import Snapshot

_ON_SHEETS = ("persona", "level", "project", "award")
_ON_RECORDS = (*_ON_SHEETS, "stock", "page", "reminder")


class Knowledge(Struct, frozen=True):
    hidden_ids: frozenset[int]
    secret_exps: dict[int, int]
    known_names: dict[int, str]  # of referee personas who have been renamed in secret
    secret_names: dict[int, set[str]]
    players: dict[int, str]  # by persona id
    secret_stocks: frozenset[str]  # the party's, by name
    secret_ledgers: dict[Ledger, int]  # the ids of all secret stocks
    secret_amounts: Counter[Ledger]  # of the other stocks
    secret_labs: Counter[int]
    unseen_stocks: frozenset[Ledger]  # every change of these is void or hidden
    withdrawn: frozenset[int]  # the entries that showed a page or a reminder since taken back
    player: str | None = None  # whose private entries and calls are shown too

    def of_records_up_to(self, entry_id: int) -> tuple[object, ...]:
        """What it hides in entries, of the records that there were by then."""
        return (
            {record for record in self.hidden_ids if record <= entry_id},
            _up_to(entry_id, self.known_names),
            _up_to(entry_id, self.secret_names),
            {key for key, stock in self.secret_ledgers.items() if stock <= entry_id},
            set(filter(self.is_own, _up_to(entry_id, self.players))),
        )

    def is_own(self, persona_id: int | None) -> bool:
        return is_player(self.players.get(persona_id or 0), self.player)

    def with_known_names(self, text: str, personas: tuple[int, ...]) -> str:
        for persona in personas:
            if known := self.known_names.get(persona):
                names = sorted({known, *self.secret_names[persona]}, key=len, reverse=True)
                pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
                text = known.join(re.split(pattern, text))
        return text


def _up_to(entry_id: int, by_record: Mapping[int, object]) -> dict[int, object]:
    return {record: value for record, value in by_record.items() if record <= entry_id}


def open_kinds() -> set[Kind]:
    """The kinds of entry that players see whomever they are about."""
    shown = {kind for kind, row in KINDS.items() if row.players in ("summary", "details")}
    return {kind for kind in shown if KINDS[kind].hidden_by == "nobody"}


def _may_change_knowledge(row: Row, known: Knowledge) -> bool:
    if row.project in known.hidden_ids or (row.moved and row.moved.key in known.unseen_stocks):
        return True
    if row.kind == "award" or row.moved:
        return row.secret
    return row.kind in _ON_RECORDS or bool(row.target or row.covers)


def _secret_stocks(history: History, state: State) -> list[Stock]:
    """One that is removed while it is secret stays so."""
    removals = [row for row in history.rows if row.secret and row.subkind == "stock_removed"]
    changes = [history.entry(row).changes[-1] for row in removals if history.counts(row)]
    removed = [msgspec.convert(change.old, Stock) for change in changes]
    return [stock for stock in (*state.stocks.values(), *removed) if stock.secret]


def _unseen_stocks(history: History, state: State) -> frozenset[Ledger]:
    unseen = {stock.key for stock in state.stocks.values() if not stock.secret}
    projects = state.secret_projects
    for row in history.rows:
        if not unseen:
            break
        if row.moved and not is_kept_back(row, projects) and history.counts(row):
            unseen.discard(row.moved.key)
    return frozenset(unseen)


def _withdrawn(history: History, state: State) -> frozenset[int]:
    rows = [row for row in history.rows if row.links and row.kind in ("page", "reminder")]
    rows = list(filter(history.counts, rows))
    pages = [*_withdrawn_showings(rows, state), *_withdrawn_sendings(rows, state)]
    return frozenset([*pages, *_withdrawn_reminders(rows)])


def _withdrawn_showings(rows: list[Row], state: State) -> Iterator[int]:
    """A page's showing stands while it is the latest and the page is shown."""
    shown = {page.id for page in state.pages.values() if page.public}
    for row in rows:
        if row.kind == "page" and row.subkind != "page_sent" and not row.secret:
            page = row.links[0].id
            if page not in shown:
                yield row.id
            shown.discard(page)


def _withdrawn_sendings(rows: list[Row], state: State) -> Iterator[int]:
    """A page's sending stands while it is the latest and that player has the page."""
    sent = {(page.id, player) for page in state.pages.values() for player in page.to}
    for row in rows:
        if row.subkind == "page_sent":
            page = row.links[0].id
            if (page, row.shared_with) not in sent:
                yield row.id
            sent.discard((page, row.shared_with or ""))


def _withdrawn_reminders(rows: list[Row]) -> Iterator[int]:
    """A reminder stands unless it was removed or made private before players heard it ring."""
    taken_back: set[int] = set()
    for row in (row for row in rows if row.kind == "reminder"):
        reminder = row.links[0].id
        if row.subkind == "reminder" and row.secret:
            taken_back.add(reminder)
        elif row.subkind == "reminder" and reminder in taken_back:
            yield row.id
        elif not row.secret:
            taken_back.discard(reminder)


def _rows_by_persona(history: History, hidden: Set[int]) -> defaultdict[int, list[Row]]:
    """The rows that bear on what players know of each sheet, newest first."""
    rows_of = defaultdict(list)
    for row in [row for row in history.rows if row.kind in _ON_SHEETS or row.project in hidden]:
        if (row.secret or row.kind != "award") and history.counts(row):
            for persona_id in row.personas:
                rows_of[persona_id].append(row)
    return rows_of


def _names_out_of_sight(secret_stocks: list[Stock], state: State) -> frozenset[str]:
    """The names of the party's secret stocks, unless an open one now has that name."""
    in_sight = {stock.name for stock in state.party_stocks if not stock.secret}
    return frozenset(stock.name for stock in secret_stocks if not stock.owner) - in_sight


class _Remembering(History):
    """Each entry is read from its file once, however often knowledge is worked out."""

    def __init__(self, archive: Archive, keep: Sieve) -> None:
        self._read: dict[int, tuple[Row, Entry]] = {}
        super().__init__(archive, keep)

    def entry(self, row: Row) -> Entry:
        known = self._read.get(row.id)
        if known is None or known[0] is not row:  # a correction or a restore makes a new row
            known = self._read[row.id] = row, super().entry(row)
        return known[1]


class RecordPasts:
    """The entries of all history that `Knowledge` comes from, or that some player may not see.

    They are about a quarter of it, and are found in one reading.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.secret_projects = projects = snapshot.state.secret_projects
        traced = (*_ON_RECORDS, "time")
        plain = {kind for kind in open_kinds() if (KINDS[kind].under or kind) not in traced}

        def keep(rows: Sequence[Row]) -> list[Row]:
            return [
                row
                for row in rows
                if (row.subkind or row.kind) not in plain
                or row.secret
                or row.project in projects
                or row.void
                or row.revealed_in is not None
            ]

        outline = Outline(snapshot, plain, projects)
        self.history = _Remembering(outline, keep).load_all()
        outline.keep()
        self._known: Knowledge | None = None

    def knowledge(self, past: Past) -> Knowledge:
        since = self.history.archive.last_id
        if not self.history.catch_up(past):
            self._known = None
        newer = map(past.entry, range(since + 1, past.last_id + 1))
        known = self._known
        if known is None or any(_may_change_knowledge(entry, known) for entry in newer):
            known = self._known = self._worked_out(past)
        return known

    def _worked_out(self, past: Past) -> Knowledge:
        history, state, hidden = self.history.load_all(), past.state, past.state.hidden_ids
        secret_stocks = _secret_stocks(history, state)
        knowledge = Knowledge(
            hidden,
            secret_exps={},
            known_names={},
            secret_names={},
            players={each: player for each in state.personas if (player := player_of(state, each))},
            secret_stocks=_names_out_of_sight(secret_stocks, state),
            secret_ledgers={stock.key: stock.id for stock in secret_stocks},
            secret_amounts=secret_amounts(history, state),
            secret_labs=secret_labs(history, state),
            unseen_stocks=_unseen_stocks(history, state),
            withdrawn=_withdrawn(history, state),
        )
        rows_of = _rows_by_persona(history, hidden)
        for persona in state.personas.values():
            rows = rows_of[persona.id]
            if not persona.npc:
                knowledge.secret_exps[persona.id] = secret_exps(history, persona.id, rows, hidden)
            elif not all(is_kept_back(row, hidden) for row in rows):  # or no name was ever met
                self._find_names(persona.id, rows, knowledge)
        return knowledge

    def _find_names(self, persona_id: int, rows: list[Row], knowledge: Knowledge) -> None:
        """Players know the name first seen on a team, or last given in a public entry."""
        hidden = knowledge.hidden_ids
        name, known, later = "", "", set[str]()
        for row in reversed(rows):
            if row.kind == "persona":
                name = self.history.entry(row).new_value(persona_id, "name") or name
            if not is_kept_back(row, hidden) and (row.kind == "persona" or not known):
                known, later = name, set()
            elif known and name != known:
                later.add(name)
        if later:
            knowledge.known_names[persona_id], knowledge.secret_names[persona_id] = known, later
