"""What a campaign holds today. Field names are the save format."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus, Count
from acme_tui.rules.clock import Calendar, Duration
from acme_tui.rules.dice import Throw
from acme_tui.rules.house import HouseRules
from acme_tui.rules.tasks import Result
from acme_tui.rules.value import Value

Positive = Annotated[int, Meta(ge=1)]
DD = Annotated[int, Meta(ge=1, le=limits.DD)]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    table: ClassVar[str]
    id: int  # that of the entry that made it, so an undone record's id is never used again


class Settings(Record, frozen=True):
    table = "settings"
    name: str
    calendar: Calendar
    house: HouseRules


class Clock(Record, frozen=True):
    table = "clock"
    now: Count
    heading_for: int | None = None  # where an interrupted advance was going
    session: int = 0
    in_session: bool = False


class Member(Value, frozen=True):
    """A seat on a team.

    Competency and toys, when set, stand in for the persona's own on this project.
    """

    persona: int
    competency: Count | None = None
    toys: tuple[Bonus, ...] | None = None


class Need(Value, frozen=True):
    """Words alone, or one of: an amount of a stock, a date, and another project."""

    text: str
    met: bool = False
    stock: str | None = None
    amount: int = 0
    order: int = 0  # the entry that added it. Release 1.1.0 kept that only for stock.
    on: int | None = None
    project: int | None = None


# What entries know a stock by, whatever it is called later: its id, or the name that it had in
# release 1.1.0.
Ledger = int | str


class StockMove(Value, frozen=True):
    stock: str
    amount: int
    ledger: Ledger | None = None  # once it is logged. Release 1.1.0 saved none.

    @property
    def key(self) -> Ledger:
        return self.ledger or self.stock

    def __str__(self) -> str:
        return f"{self.stock} {self.amount:+,}"


class Gifts(Value, frozen=True):
    """What a success gives."""

    toys: tuple[Bonus, ...] = ()
    labs: tuple[Bonus, ...] = ()
    skills: tuple[str, ...] = ()  # or expertise, or characteristics
    stocks: tuple[StockMove, ...] = ()
    heals: bool = False


NO_GIFTS = Gifts()


class Run(Value, frozen=True):
    """Progress is `worked` plus the time since `since`, so passing time changes no project."""

    number: int
    dd_at_start: DD
    month_days: Positive  # as it was when the run began: a setting never moves a roll
    worked: Count = 0
    since: int | None = None  # None while the work stands still
    failed_at: tuple[int, ...] = ()


class Project(Record, frozen=True):
    table = "projects"
    name: str
    dd: DD
    first_dd: DD
    team: Annotated[tuple[Member, ...], Meta(min_length=1)]  # the leader first
    duration: Duration | None = None
    lab: Bonus = Bonus(0)
    quartiles: bool = True
    stage: Literal["planned", "started", "paused", "succeeded", "abandoned"] = "planned"
    run: Run | None = None
    needs: tuple[Need, ...] = ()
    rolls_made: int = 0
    started_at: int | None = None
    ended_at: int | None = None
    notes: str = ""
    field: tuple[str, ...] = ()
    labs: tuple[str, ...] = ()  # kept labs by name, since one may not have been built yet
    after: tuple[int, ...] = ()
    gifts: Gifts = NO_GIFTS
    team_allowed: bool = False  # the referee has overruled the limits on this team
    secret: bool = False
    follows: tuple[int, ...] = ()  # a plan's order: those that have its people before it does

    @property
    def personas(self) -> tuple[int, ...]:
        """The leader first."""
        return tuple(seat.persona for seat in self.team)

    @property
    def waits_its_turn(self) -> bool:
        return self.stage in ("planned", "paused") and bool(self.follows)

    @property
    def starts_by_itself(self) -> bool:
        return self.waits_its_turn or (self.stage == "planned" and bool(self.after))

    @property
    def must_wait_for(self) -> list[int]:
        """Whatever a plan says."""
        needed = [need.project for need in self.needs if need.project and not need.met]
        return needed if self.run else [*self.after, *needed]

    @property
    def turn_after(self) -> tuple[int, ...]:
        """Those that it follows, for as long as it waits its turn."""
        return self.follows if self.waits_its_turn else ()

    @property
    def waits_for(self) -> list[int]:
        return [*self.must_wait_for, *self.turn_after]


class Lab(Record, frozen=True):
    table = "labs"
    name: str
    bonus: Count


class Stock(Record, frozen=True):
    table = "stocks"
    name: str
    amount: int = 0
    secret: bool = False
    owner: int | None = None  # the persona whose cash or gear it is; None for the party's
    ledger: Ledger | None = None  # None if it is from release 1.1.0, and has kept its name

    @property
    def key(self) -> Ledger:
        return self.ledger or self.name


class Reminder(Record, frozen=True):
    table = "reminders"
    name: str
    at: int
    every: Duration | None = None
    months: int = 0  # 1 if `every` was given as monthly, and 12 if as yearly
    day: int = 0  # of the month, which those keep on the Gregorian calendar
    public: bool = False
    quiet: bool = False  # it is logged without stopping the clock
    stocks: tuple[StockMove, ...] = ()


class Notice(Record, frozen=True):
    """A reminder that has rung, and has not been ticked off. It has that reminder's id."""

    table = "notices"
    name: str
    at: int
    times: int = 1


ActivityStage = Literal["active", "succeeded", "failed", "stopped"]


class Activity(Record, frozen=True):
    table = "activities"
    unsure: ClassVar[bool] = False

    name: str
    takes: Duration
    period: Positive  # `takes` in seconds, with the month as it was at the start
    personas: tuple[int, ...] = ()
    task: str | None = None
    needed: Positive = 1
    most_tries: Positive | None = None
    successes: Count = 0
    tries: Count = 0
    stage: ActivityStage = "active"
    next_at: int | None = None
    started_at: int | None = None
    ended_at: int | None = None
    first_entry: int = 0  # of its latest start
    gifts: Gifts = NO_GIFTS
    secret: bool = False
    recovery: bool | None = None  # whether a wound began it. Release 1.1.0 did not say.
    chances_told: tuple[float, ...] = ()  # of its latest uncertain tries, by the player's dice
    costs: tuple[StockMove, ...] = ()  # paid at the start of each period
    paid_by: int | None = None  # a persona; None for the party


class UnsureActivity(Activity, frozen=True):
    """One with an uncertain task, as players know it: with no count of its successes."""

    unsure = True


class NamedTask(Record, frozen=True):
    table = "tasks"
    name: str
    profile: str
    tags: tuple[str, ...] = ()
    notes: str = ""


class Page(Record, frozen=True):
    table = "pages"
    name: str
    text_entry: int  # the entry whose `body` is its text
    public: bool = False
    pinned: bool = False
    tags: tuple[str, ...] = ()
    to: tuple[str, ...] = ()  # the players who see it even if it is not public


class Call(Record, frozen=True):
    """A roll that a persona's player has been called on for."""

    table = "calls"
    number: int  # what it is named by
    persona: int | None  # None for a contest's side that has no sheet
    task: str
    private: bool = False
    project: int | None = None
    activity: int | None = None
    asked: str | None = None  # the task as the player would like it
    reason: str = ""  # for that
    reply: str = ""  # to their last request
    dice: Throw = ()  # for a project: the answer, kept until the whole team has thrown
    by: str | None = None  # the player who threw those
    group: int | None = None  # the first of the calls that were made together
    plain: bool = False  # the task is free dice
    name: str = ""  # of someone with no sheet
    against: str = ""  # in a contest: the other side, as this one's player may know them
    result: Result | None = None  # in a contest: the answer, kept until the other side has thrown

    @property
    def first_entry(self) -> int:
        """The first entry of the roll that it is for, which a team or two rivals make together."""
        return self.group if self.group and (self.project or self.against) else self.id


class Message(Record, frozen=True):
    """An entry that someone has yet to read. It has that entry's id."""

    table = "messages"
    number: int  # what it is named by
    text: str
    at: int
    sender: str | None  # None for the referee, here and among the readers
    unread_by: tuple[str | None, ...] = ()
    private: bool = True
    page: int | None = None  # the one that it tells of
    answers: str = ""  # the start of the message that it answers


class Proposal(Record, frozen=True):
    """An operation that a player has left for the referee."""

    table = "proposals"
    number: int  # what it is named by
    player: str
    at: int
    operation: str  # with its `terms`, as `operations/inbox/terms.py` saves them
    terms: dict[str, Any]
    text: str  # what it would have done, as its player saw that
    reason: str = ""
