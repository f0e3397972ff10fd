"""A project's terms, and the referee's call on its roll, as typed in a form or after flags."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from acme_tui.campaign.actions.attempts import Call
from acme_tui.campaign.actions.projects import Plan
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Member
from acme_tui.campaign.state import State
from acme_tui.operations.team_input import read_shares
from acme_tui.parsing import numbers, times
from acme_tui.parsing.sheets import read_bonus
from acme_tui.parsing.targets import difficulty
from acme_tui.parsing.text import paragraphs
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.clock import Duration
from acme_tui.rules.projects import dd_of
from acme_tui.rules.refusal import Refusal, blame_field

T = TypeVar("T")
Typed = Mapping[str, str | None]


def _field(typed: Typed, name: str, read: Callable[[str], T]) -> T | None:
    text = (typed.get(name) or "").strip()
    with blame_field(name):
        return read(text) if text else None


def _duration(state: State, typed: Typed) -> Duration | None:
    return _field(typed, "duration", lambda text: times.duration(text, state.house.month_days))


def _lab(typed: Typed) -> Bonus:
    return _field(typed, "lab", lambda text: read_bonus(text, "The lab")) or Bonus(0)


def read_difficulty(typed: Typed) -> int | str:
    if (found := _field(typed, "dd", difficulty)) is None:
        raise Refusal("Give a DD: a number, or a name such as Hard.", field="dd")
    return found


def read_plan(
    state: State, typed: Typed, team: tuple[Member, ...], *, quartiles: bool = True
) -> Plan:
    return Plan(
        typed.get("name") or "",
        read_difficulty(typed),
        team,
        _duration(state, typed),
        _field(typed, "duration_die", lambda text: numbers.dice(text, 100)) or (),
        _lab(typed),
        quartiles,
        paragraphs(typed.get("notes") or ""),
    )


def read_changes(state: State, typed: Typed) -> dict[str, Any]:
    """Only the fields that were given."""
    readers: dict[str, Callable[[], object]] = {
        "name": lambda: typed["name"],
        "dd": lambda: dd_of(read_difficulty(typed)),
        "duration": lambda: _duration(state, typed),
        "lab": lambda: _lab(typed),
        "notes": lambda: paragraphs(typed["notes"] or ""),
    }
    return {name: read() for name, read in readers.items() if typed.get(name) is not None}


def read_call(
    progress: Progress, typed: Typed, shares: Iterable[str] = (), *, override: bool = False
) -> Call:
    """The reason is a d100, or the referee's own words."""
    reason = (typed.get("reason") or "").strip()
    by_die = reason.isdecimal()
    with blame_field("shares"):
        uneven = read_shares(shares, progress.personas)
    return Call(
        _field(typed, "dice", numbers.team_dice) or (),
        _field(typed, "reduction", lambda text: numbers.dice(text, 4)) or (),
        (_field(typed, "reason", lambda text: numbers.dice(text, 100)) or ()) if by_die else (),
        "" if by_die else reason,
        _field(typed, "drop", lambda text: numbers.whole(text, "The DD drop", 0, limits.DD)),
        uneven,
        _duration(progress.state, typed),
        override,
    )
