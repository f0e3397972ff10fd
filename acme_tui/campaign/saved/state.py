"""A campaign's records at one moment, and finding them by name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar, get_args

from msgspec import Struct, field

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import (
    Activity,
    Call,
    Clock,
    Lab,
    Message,
    NamedTask,
    Notice,
    Page,
    Project,
    Proposal,
    Record,
    Reminder,
    Settings,
    Stock,
    StockMove,
)
from acme_tui.rules import clock
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.house import HouseRules
from acme_tui.rules.names import without_rank
from acme_tui.rules.refusal import Ambiguous, Refusal, quoted
from acme_tui.rules.words import fold


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


class State(Struct):
    """Each field is one table of the save. A save from before a table was added has it empty."""

    settings_table: dict[int, Settings] = field(name="settings", default={})
    clock_table: dict[int, Clock] = field(name="clock", default={})
    personas: dict[int, Persona] = {}
    projects: dict[int, Project] = {}
    reminders: dict[int, Reminder] = {}
    tasks: dict[int, NamedTask] = {}
    pages: dict[int, Page] = {}
    labs: dict[int, Lab] = {}
    stocks: dict[int, Stock] = {}
    activities: dict[int, Activity] = {}
    notices: dict[int, Notice] = {}
    calls: dict[int, Call] = {}
    proposals: dict[int, Proposal] = {}
    messages: dict[int, Message] = {}

    def copy(self) -> "State":
        return State(**{name: dict(getattr(self, name)) for name in State.__struct_fields__})

    def table(self, name: str) -> dict[int, Any]:
        attribute = f"{name}_table" if name in ("settings", "clock") else name
        rows: dict[int, Any] = getattr(self, attribute)
        return rows

    @property
    def settings(self) -> Settings:
        return self.settings_table[1]

    @property
    def clock(self) -> Clock:
        return self.clock_table[1]

    @property
    def house(self) -> HouseRules:
        return self.settings.house

    @property
    def now(self) -> int:
        return self.clock.now

    @property
    def roster(self) -> list[Persona]:
        return [persona for persona in self.listed if not persona.retired]

    @property
    def listed(self) -> list[Persona]:
        """Everyone with a sheet to show, the retired included."""
        return [persona for persona in self.personas.values() if not persona.hidden]

    @property
    def secret_projects(self) -> frozenset[int]:
        return frozenset(project.id for project in self.projects.values() if project.secret)

    @property
    def hidden_ids(self) -> frozenset[int]:
        """The ids of the referee's personas and secret projects. No two records share an id."""
        return self.secret_projects | {each.id for each in self.personas.values() if each.npc}

    def is_secret_project(self, project_id: int | None) -> bool:
        return project_id in self.projects and self.projects[project_id].secret

    @property
    def skills(self) -> list[str]:
        """Every skill on a sheet."""
        return list(dict.fromkeys(name for each in self.personas.values() for name in each.skills))

    @property
    def specialities(self) -> list[str]:
        """Every interest and expertise on a sheet."""
        sheets = self.personas.values()
        return list(dict.fromkeys(n for each in sheets for n in (*each.interests, *each.expertise)))

    def stocks_of(self, owner: int | None) -> list[Stock]:
        """A persona's cash and gear or, with None, the party's stock."""
        return [stock for stock in self.stocks.values() if stock.owner == owner]

    @property
    def party_stocks(self) -> list[Stock]:
        return self.stocks_of(None)

    def stock_moved_by(self, move: StockMove) -> Stock | None:
        """The stock of a move that has been logged, or None if it has since been removed."""
        return next((stock for stock in self.stocks.values() if stock.key == move.key), None)

    def stock_title(self, name: str, owner: int | None) -> str:
        return name if owner is None else f"{self.short_names[owner]}'s {name}"

    def is_secret_stock(self, name: str) -> bool:
        stock = named(self.party_stocks, name)
        return bool(stock and stock.secret)

    def lab_total(self, own: Bonus, kept: Iterable[str]) -> Bonus:
        """A lab that is not there, or not yet, adds nothing."""
        labs = [lab for name in kept if (lab := named(self.labs.values(), name))]
        if not labs:
            return own
        names = filter(None, [*(lab.name for lab in labs), own.name])
        return Bonus(own.bonus + sum(lab.bonus for lab in labs), " and ".join(names))

    @property
    def party(self) -> list[Persona]:
        return [persona for persona in self.roster if not persona.npc]

    def session_named(self, session: int | None) -> int:
        """The number of that session, or by default of the latest."""
        latest = self.clock.session
        number = latest if session is None else session
        if not 1 <= number <= latest:
            choice = f"Choose from 1 to {latest}." if latest else "Start one first."
            raise Refusal(f"There is no session {number or 'yet'}. {choice}")
        return number

    def date(self, at: int | None = None) -> str:
        return clock.show_date(self.now if at is None else at, self.settings.calendar)

    def day(self, at: int) -> str:
        return clock.show_day(at, self.settings.calendar)

    def when(self, at: int) -> str:
        """A moment as lists show it: with the time of day only if it is today."""
        return self.date(at) if self.day(at) == self.day(self.now) else self.day(at)

    def wait_for(self, at: int) -> str:
        return f"in {clock.show_span(at - self.now)}" if at > self.now else "due now"

    @property
    def short_names(self) -> Mapping[int, str]:
        """Each one's short name: by default the first word after any rank, unless two share it."""
        return _SHORT_NAMES.of(tuple(self.personas.values()))

    @property
    def projects_in_play(self) -> bool:
        """Toys, labs and managers matter only to projects, and a Traveller table may have none."""
        return self.house.plays("exp") or bool(self.projects)

    def persona(self, name: str) -> Persona:
        """Find one by its name, its short name, a unique part of its name, or its player's.

        The retired do not make a name ambiguous, but can still be named.
        """
        wanted = fold(" ".join(name.split()))
        if exact := named(self.personas.values(), name) or self._given_short_name(wanted):
            return exact
        playing = any(wanted in fold(persona.name) for persona in self.roster)
        try:
            return find(self.roster if playing else self.personas.values(), name, "persona")
        except Refusal:
            matches = self._known_for_short_as(wanted) or self._played_by(wanted)
            if len(matches) != 1:
                raise
            return matches[0]

    def _given_short_name(self, wanted: str) -> Persona | None:
        matches = [
            each for each in self.roster if each.short_name and fold(each.short_name) == wanted
        ]
        return matches[0] if len(matches) == 1 else None

    def _known_for_short_as(self, wanted: str) -> list[Persona]:
        short = self.short_names
        return [persona for persona in self.roster if fold(short[persona.id]) == wanted]

    def _played_by(self, wanted: str) -> list[Persona]:
        return [each for each in self.party if each.player and fold(each.player) == wanted]

    def project(self, name: str) -> Project:
        return find(self.projects.values(), name, "project")


RECORD_TYPES: dict[str, type[Record]] = {
    get_args(table)[1].table: get_args(table)[1] for table in State.__annotations__.values()
}


class _ShortNames:
    """Those of the last roster that was asked about, since a recap asks at every line."""

    def __init__(self) -> None:
        self._last: tuple[tuple[Persona, ...], dict[int, str]] = (), {}

    def of(self, personas: tuple[Persona, ...]) -> Mapping[int, str]:
        known, names = self._last
        if known != personas:
            names = _shortened(personas)
        self._last = personas, names
        return names


def _shortened(personas: tuple[Persona, ...]) -> dict[int, str]:
    plain = {persona.id: without_rank(persona.name) for persona in personas}
    roster = (persona for persona in personas if not (persona.hidden or persona.retired))
    firsts = Counter(plain[persona.id].split()[0] for persona in roster)
    return {
        persona.id: persona.short_name or _first_if_unshared(plain[persona.id], firsts)
        for persona in personas
        if plain[persona.id].split()
    }


def _first_if_unshared(name: str, firsts: Counter[str]) -> str:
    first = name.split()[0]
    return name if firsts[first] > 1 else first


_SHORT_NAMES = _ShortNames()


def named(records: Iterable[Named], name: str) -> Named | None:
    wanted = fold(" ".join(name.split()))
    return next((record for record in records if fold(record.name) == wanted), None)


def find(records: Iterable[Named], name: str, noun: str) -> Named:
    """Find a record by any unique part of its name; an exact name wins."""
    records, wanted = list(records), fold(" ".join(name.split()))
    if not wanted:
        raise Refusal(f"Name a {noun}.")
    if exact := named(records, name):
        return exact
    matches = [record for record in records if wanted in fold(record.name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Ambiguous(f"{quoted(name)} could be {_some(matches)}. Type more of the name.")
    choice = f"Choose from {_some(records)}." if records else "There are none yet; add one first."
    raise Refusal(f"No {noun} matches {quoted(name)}. {choice}")


def _some(records: list[Named]) -> str:
    more = f" and {len(records) - 6} more" if len(records) > 6 else ""
    return ", ".join(record.name for record in records[:6]) + more
