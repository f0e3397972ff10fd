"""History entries.

Each holds the names and values of its moment, so it stays true. Field names are the save format.
"""

from typing import Any, Literal, TypedDict, get_args

from msgspec import Struct

from acme_tui.campaign.saved.kinds import KINDS, Kind, KindRow
from acme_tui.campaign.saved.records import Need, Record, StockMove
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import FreeDice, Throw, pips
from acme_tui.rules.profile import DM
from acme_tui.rules.tasks import Result
from acme_tui.rules.value import Value

Outcome = Literal["success", "failure", "mishap", "uncertain"]
Declared = Literal["success", "failure"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Change(Value, frozen=True):
    """The fields of one record that differ. No `old`: it was made. No `new`: it was removed."""

    table: str
    id: int
    old: dict[str, Any] | None = None
    new: dict[str, Any] | None = None

    def gain_in(self, field: str) -> int:
        """How far a number rose. A side that lacks it counts as 0."""
        return int((self.new or {}).get(field, 0) - (self.old or {}).get(field, 0))


class Link(Value, frozen=True):
    """A record that an entry is about. Personas and projects have entry fields of their own."""

    table: str
    id: int


def link_to(record: Record) -> Link:
    return Link(record.table, record.id)


class TaskTried(Value, frozen=True):
    """Who rolled which task, without how it went."""

    who: str
    task: str
    profile: str
    persona: int | None = None


class TaskRoll(Value, frozen=True):
    who: str
    task: str  # its description, or else its skills
    profile: str
    result: Result
    persona: int | None = None
    npc: bool = False
    try_number: int = 1  # never shown to players: it would count secret and uncertain rolls

    @property
    def is_described(self) -> bool:
        return self.profile.startswith(f"{self.task}: ")


class FreeRoll(Value, frozen=True):
    asked: FreeDice
    dice: Throw
    who: str = ""  # the persona who was called on


class MemberRoll(Value, frozen=True):
    who: str
    persona: int
    competency: int
    dice: Throw
    bonus: int
    toys: int = 0
    npc: bool = False
    terms: tuple[DM, ...] = ()  # of the competency, if it was worked out
    by: str | None = None  # the player who threw it

    @property
    def total(self) -> int:
        return pips(self.dice) + self.bonus


class Attempt(Value, frozen=True):
    """One roll of a project's team."""

    project: str
    label: str
    dd: int
    dd_after: int
    chance: float
    team_bonus: int
    lab: Bonus
    rolls: tuple[MemberRoll, ...]
    d4s: Throw = ()
    reason_dice: Throw = ()  # the d100, and on 00 the die for the referee's own table
    reason: str | None = None
    duration: Duration | None = None  # of the next run, or of this one if it was shortened
    new_run: bool = False
    overrides: tuple[str, ...] = ()
    declared: Declared | None = None  # by the referee, with no d100s thrown
    without_exps: bool = False  # they were paid, but the campaign was not playing EXP

    @property
    def best(self) -> int:
        return max(roll.total for roll in self.rolls)

    @property
    def success(self) -> bool:
        return self.declared == "success" if self.declared else self.best >= self.dd

    @property
    def points(self) -> int:
        """The points of DD that it earns EXPS for."""
        return self.dd if self.success else self.dd - self.dd_after


class Share(Value, frozen=True):
    who: str
    persona: int
    exps: int


class WoundPoints(Value, frozen=True):
    """By characteristic, and before any limit: the hit is taken first, and then the healing."""

    hit: dict[str, int] = {}
    healed: dict[str, int] = {}
    heals_all: bool = False


class TaskOutcome(Value, frozen=True):
    """How someone's task went, as far as the reader knows. It is never saved."""

    who: str
    persona: int | None
    task: str
    is_described: bool
    outcome: Outcome
    chance: float | None = None


class AttemptOutcome(Value, frozen=True):
    """What everyone knows of a team's roll. It is never saved."""

    success: bool
    dd: int
    dd_after: int
    reason: str | None


class Telling(Value, frozen=True):
    """What the remarks on an entry add to a recap. It is never saved."""

    notes: tuple[str, ...] = ()  # its public annotations
    corrected_in: tuple[int, ...] = ()  # the sessions in which it came to read differently
    dropped: tuple[str, ...] = ()  # the labels of the lines that the referee has dropped
    opening: str = ""  # on the start of a session


class Row(Struct, gc=False, omit_defaults=True):
    """The part of an entry that lists and searches need, and that says who may see it.

    All of history is held in memory in this form.
    """

    id: int
    kind: Kind
    at: int
    text: str
    personas: tuple[int, ...] = ()
    project: int | None = None
    skills: tuple[str, ...] = ()
    outcome: Outcome | None = None
    session: int | None = None
    secret: bool = False
    target: int | None = None  # the entry that this is a remark on
    caused_by: int | None = None  # the entry that this followed from by itself
    part_of: int | None = None  # the first entry of the call, passage, recovery or proposal
    covers: tuple[int, int] | None = None  # the first and last entry undone or redone
    activity: int | None = None
    moved: StockMove | None = None
    now: "Row | None" = None  # on a correction: its target, as that now reads
    subkind: Kind | None = None  # its row in `KINDS`. Releases 1.0.0 and 1.1.0 saved none.
    by: str | None = None  # the player who did it; None for the referee
    shared_with: str | None = None  # the one player who sees it, though it is secret
    to: tuple[str, ...] = ()  # the players whom a note was sent to, who see it too
    owner: int | None = None  # the persona whose player alone sees it
    links: tuple[Link, ...] = ()
    label: str = ""  # what time or dice were for, what was given or to whom, or what rang
    # These are never saved. They come from the remarks on the entry.
    void: bool = False
    corrected: bool = False
    starred: bool = False
    revealed_in: int | None = None  # the session, or 0 between sessions

    @property
    def revealed(self) -> bool:
        return self.revealed_in is not None

    @property
    def kind_row(self) -> KindRow:
        return KINDS[self.subkind or self.kind]


class Entry(Row, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    now: "Entry | None" = None
    real_time: int | None = None  # seconds since 1970
    lines: tuple[str, ...] = ()
    rolls: tuple[TaskRoll, ...] = ()
    free_roll: FreeRoll | None = None
    attempt: Attempt | None = None
    shares: tuple[Share, ...] = ()
    passed: int = 0  # seconds of game time
    reason: str = ""  # of an award or a change of stock
    wound: WoundPoints | None = None
    need: Need | None = None  # the one added or met, as it was while open
    duration_rolled: bool = False  # a new project's, so its unit came from the DD
    body: str = ""  # a page's text, kept here so that it does not weigh on every later save
    changes: tuple[Change, ...] = ()
    # The undo and redo stacks are chains through history, so the head never grows with them.
    began: int | None = None  # on an action's last entry: its first, if it has several
    follows: int | None = None  # what was on top of the stack before this
    telling: Telling | None = None  # only on the players' copy, since they get no remarks

    @property
    def tasks_tried(self) -> tuple[TaskTried, ...]:
        return tuple(
            TaskTried(roll.who, roll.task, roll.profile, roll.persona) for roll in self.rolls
        )

    @property
    def wound_changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(
                change.table,
                change.id,
                old={"wounds": change.old["wounds"]},
                new={"wounds": change.new["wounds"]},
            )
            for change in self.changes
            if change.old and change.new and "wounds" in change.new
        )

    @property
    def exps_changes(self) -> tuple[Change, ...]:
        """Its edits of EXPS, each as if from nothing, since the totals may hold secret awards."""
        if self.kind != "persona":
            return ()
        edits = [change for change in self.changes if change.new and "exps" in change.new]
        return tuple(
            Change(edit.table, edit.id, old={"exps": 0}, new={"exps": edit.gain_in("exps")})
            for edit in edits
        )

    @property
    def dd_changes(self) -> tuple[Change, ...]:
        """Its changes to the DD of a project that it made or edited. Its text names that DD."""
        if self.subkind not in ("new_project", "project"):
            return ()
        dd = self.new_value(self.project or 0, "dd")
        return (Change("projects", self.project or 0, old={}, new={"dd": dd}),) if dd else ()

    def exps_for(self, persona_id: int) -> int:
        return sum(share.exps for share in self.shares if share.persona == persona_id)

    def new_value(self, record_id: int, field: str) -> Any:
        """What this entry set a record's field to, or None if it did not."""
        changed = [change.new for change in self.changes if change.id == record_id and change.new]
        return next((new[field] for new in reversed(changed) if field in new), None)

    @property
    def uncertain(self) -> bool:
        """Whether players were left unsure how it went."""
        return any(roll.result.told for roll in self.rolls)


class Facts(TypedDict, total=False):
    """The fields of an entry that an operation gives when it logs one."""

    at: int  # by default, now
    caused_by: int | None
    part_of: int | None
    personas: tuple[int, ...]
    project: int | None
    activity: int | None
    skills: tuple[str, ...]
    outcome: Outcome | None
    session: int | None
    secret: bool
    shared_with: str | None
    to: tuple[str, ...]
    owner: int | None
    target: int | None
    covers: tuple[int, int]
    follows: int | None
    now: Entry | None
    links: tuple[Link, ...]
    lines: tuple[str, ...]
    rolls: tuple[TaskRoll, ...]
    free_roll: FreeRoll
    attempt: Attempt
    shares: tuple[Share, ...]
    moved: StockMove
    passed: int
    label: str
    reason: str
    wound: WoundPoints
    need: Need
    duration_rolled: bool
    body: str


def following(cause: Entry) -> Facts:
    """The facts of what follows from an entry at once, dated so even if a correction logs it."""
    return Facts(caused_by=cause.id, at=cause.at, session=cause.session)


class PartialEntry(Entry, gc=False):
    """A roll of which players see only part. It is never saved."""

    known_tasks: tuple[TaskTried, ...] = ()
    known_uncertain: bool = False
    known_dice: Throw = ()  # of one uncertain task: all but the referee's
    known_outcomes: tuple[TaskOutcome, ...] = ()
    known_attempt: AttemptOutcome | None = None

    @property
    def tasks_tried(self) -> tuple[TaskTried, ...]:
        return self.known_tasks

    @property
    def uncertain(self) -> bool:
        return self.known_uncertain
