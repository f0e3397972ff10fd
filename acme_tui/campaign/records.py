"""What a campaign holds today. Field names are the save format."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from acme_tui.rules import characteristics, experience, limits
from acme_tui.rules.clock import Calendar, Duration
from acme_tui.rules.house import HouseRules
from acme_tui.rules.tasks import Sheet
from acme_tui.rules.value import Value

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
DD = Annotated[int, Meta(ge=1, le=limits.DD)]
UPP = Annotated[str, Meta(pattern="^[0-9A-HJ-NP-Z]{6}$")]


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


class Bonus(Value, frozen=True):
    """A toy or a lab."""

    bonus: Count
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.bonus:+}".lstrip()


class Persona(Record, frozen=True):
    table = "personas"
    name: str
    player: str | None = None
    upp: UPP | None = None
    wounds: dict[str, Count] = {}  # points lost, by characteristic
    skills: dict[str, Count] = {}
    vocation: str | None = None
    level: Positive = 1
    competency: Count = 0
    exps: Count = 0
    toys: tuple[Bonus, ...] = ()
    manager: bool = False
    npc: bool = False
    retired: bool = False
    notes: str = ""

    @property
    def characteristics(self) -> dict[str, int]:
        """As they stand, after wounds."""
        full = characteristics.values(self.upp) if self.upp else {}
        return {name: max(value - self.wounds.get(name, 0), 0) for name, value in full.items()}

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.skills, self.characteristics, self.competency)

    @property
    def ready_for_level(self) -> int | None:
        earned = min(experience.level_for(self.vocation, self.exps), limits.LEVEL)
        return earned if earned > self.level else None


class Member(Value, frozen=True):
    """A seat on a team.

    Competency and toys, when set, stand in for the persona's own on this project.
    """

    persona: int
    competency: Count | None = None
    toys: tuple[Bonus, ...] | None = None


class Need(Value, frozen=True):
    text: str
    met: bool = False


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


class Reminder(Record, frozen=True):
    table = "reminders"
    name: str
    at: int
    every: Duration | None = None


class NamedTask(Record, frozen=True):
    table = "tasks"
    name: str
    profile: str
