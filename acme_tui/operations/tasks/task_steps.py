"""Throwing a task and logging it, for every operation that rolls one."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Unpack

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import Entry, Facts, TaskRoll
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.rules import tasks
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold

_LOOK_BACK = 300  # entries; a session has fewer, and a game with no sessions has to stop somewhere

Ranking = list[tuple[Persona, tasks.Setup]]


def best_placed(state: State, profile: Profile, group: Sequence[Persona] = ()) -> Ranking:
    setups = [
        (each, tasks.prepare(profile, each.sheet, state.house)) for each in group or state.party
    ]
    return sorted(setups, key=lambda pair: -pair[1].chance)


def throw_task(rng: Random, planned: PlannedRoll) -> TaskRoll:
    result = tasks.resolve(planned.setup, rng, planned.check, planned.dice, planned.time_dice)
    return with_result(planned, result)


def with_result(planned: PlannedRoll, result: tasks.Result) -> TaskRoll:
    who, profile = planned.who, planned.setup.profile
    task = profile.description or ", ".join(" or ".join(choice) for choice in profile.assets)
    return TaskRoll(
        who=planned.name,
        task=task or "a task",
        profile=str(profile),
        result=result,
        persona=who.id if isinstance(who, Persona) else None,
        npc=isinstance(who, Persona) and who.npc,
    )


def refuse_retired(state: State, planned: PlannedRoll) -> None:
    if isinstance(planned.who, Persona) and planned.who.retired:
        name = planned.short_name(state)
        raise Refusal(f"{name} has retired. Bring them back to the roster first.", field="who")


def personas_in(*rolls: TaskRoll) -> tuple[int, ...]:
    return tuple(roll.persona for roll in rolls if roll.persona is not None)


class TaskOdds(Report, frozen=True, kw_only=True):
    tn: int
    chance: float
    profile: str
    planned: PlannedRoll
    ranking: Ranking


def task_odds(planned: PlannedRoll, ranking: Ranking) -> TaskOdds:
    return TaskOdds(
        tn=planned.setup.profile.tn,
        chance=float(planned.setup.chance),
        profile=str(planned.setup.profile),
        planned=planned,
        ranking=ranking,
        warnings=planned.warnings,
    )


def _who_and_what(roll: TaskRoll) -> tuple[str, str]:
    return fold(roll.who), fold(roll.task)


def _try_number(draft: Draft, roll: TaskRoll) -> int:
    """Count that persona's tries at that task, this session, since their last success."""
    tries = 1
    for earlier in _tasks_this_session(draft, personas_in(roll)):
        if not earlier.activity and _who_and_what(earlier.rolls[0]) == _who_and_what(roll):
            if earlier.outcome == "success":
                break
            tries += 1
    return tries


def _tasks_this_session(draft: Draft, personas: tuple[int, ...]) -> Iterator[Entry]:
    """The tasks that those personas have rolled, newest first."""
    clock = draft.state.clock
    session = clock.session if clock.in_session else None
    history = draft.history_back_to(draft.past.last_id - _LOOK_BACK)
    for row in history.rows[:_LOOK_BACK]:
        is_theirs = row.kind == "task" and row.personas == personas
        if not ((is_theirs or row.kind == "session") and history.counts(row)):
            continue
        if row.session != session:
            return
        if is_theirs:
            yield history.entry(row)


def log_roll(
    draft: Draft, roll: TaskRoll, planned: PlannedRoll, kind: Kind, **facts: Unpack[Facts]
) -> Entry:
    facts |= Facts(
        personas=personas_in(roll),
        skills=planned.setup.skills,
        outcome=wording.outcome(roll.result),
        rolls=(roll,),
    )
    return draft.log(kind, wording.task_text(roll), **facts)


def log_task(draft: Draft, planned: PlannedRoll, **facts: Unpack[Facts]) -> Entry:
    refuse_retired(draft.state, planned)
    roll = throw_task(draft.rng, planned)
    if planned.setup.profile.description:
        roll = replace(roll, try_number=_try_number(draft, roll))
    facts["secret"] = facts.get("secret", False) or planned.secret
    return log_roll(draft, roll, planned, "task", **facts)
