"""A group's roll: the calls that were made together, and what has become of each."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Struct

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.saved.state import State
from acme_tui.rules import limits

_LOOK_BACK = 500  # entries


class Turn(Struct, frozen=True):
    """One persona's part. In a contest or a project, dice are `thrown` before the roll is made."""

    call: Call
    stage: Literal["waiting", "thrown", "rolled", "withdrawn"]
    roll: Entry | None = None


class GroupRoll(Struct, frozen=True):
    id: int
    task: str  # as it was called, before anything was agreed
    turns: list[Turn]

    @property
    def waiting(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.stage == "waiting"]

    @property
    def joint_roll(self) -> Entry | None:
        """The one roll of a contest or a project, once it is made."""
        joint = (turn.roll for turn in self.turns if turn.call.against or turn.call.project)
        return next(filter(None, joint), None)


def _calls_made_by(history: History, rows: Iterable[Row]) -> Iterator[Call]:
    for row in rows:
        for change in history.entry(row).changes:
            if change.table == Call.table and change.old is None:
                yield msgspec.convert(change.new, Call)


def _turn(state: State, history: History, call: Call) -> Turn:
    if now := state.calls.get(call.id):
        return Turn(now, "thrown" if now.dice or now.result else "waiting")
    last = history.parts(history.entry_numbered(call.id))[-1]
    return Turn(call, "withdrawn") if last.kind == "call" else Turn(call, "rolled", last)


def group_roll(state: State, history: History, group: int) -> GroupRoll | None:
    """Read a group of calls from the referee's history. None if they have been undone."""
    rows = history.since(group, ("call",))
    near = (row for row in rows if row.id < group + limits.CALLS or row.part_of == group)
    made = _calls_made_by(history, near)
    # A team's member who was withdrawn may have been called again.
    calls = list({call.persona: call for call in made if call.group == group}.values())
    if not calls:
        return None
    return GroupRoll(group, calls[0].task, [_turn(state, history, call) for call in calls])


def groups_called(history: History) -> Iterator[int]:
    """Lately, newest first."""
    rows = (row for row in history.rows[:_LOOK_BACK] if row.kind == "call" and history.counts(row))
    return (call.id for call in _calls_made_by(history, rows) if call.id == call.group)
