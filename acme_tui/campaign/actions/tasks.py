"""Rolling tasks, contests and free dice, and keeping the library of named tasks."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Entry, FreeRoll, TaskRoll
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import NamedTask
from acme_tui.campaign.state import State, named
from acme_tui.parsing.text import one_line, required
from acme_tui.rules import limits, tasks
from acme_tui.rules.dice import FreeDice, Given, throw
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import Refusal

Roller = Persona | str  # a name alone is someone with no sheet


class Try(Struct, frozen=True):
    """Someone about to roll a task, with any dice already thrown."""

    who: Roller
    profile: Profile
    check: Given = ()
    dice: Given = ()


def setup_for(state: State, who: Roller, profile: Profile) -> tasks.Setup:
    return tasks.prepare(profile, who.sheet if isinstance(who, Persona) else None, state.house)


def best_placed(state: State, profile: Profile) -> list[tuple[Persona, tasks.Setup]]:
    setups = [(persona, setup_for(state, persona, profile)) for persona in state.party]
    return sorted(setups, key=lambda pair: -pair[1].chance)


def _rolled(draft: Draft, attempt: Try) -> tuple[TaskRoll, tasks.Setup]:
    who, profile = attempt.who, attempt.profile
    if isinstance(who, Persona):
        who = draft.current(who)
        if who.retired:
            raise Refusal(
                f"{who.name} has retired. Bring them back to the roster first.", field="who"
            )
    setup = setup_for(draft.state, who, profile)
    result = tasks.resolve(setup, draft.rng, attempt.check, attempt.dice)
    task = (
        profile.description
        or ", ".join(" or ".join(choice) for choice in profile.assets)
        or "a task"
    )
    if isinstance(who, Persona):
        return TaskRoll(who.name, task, str(profile), result, who.id, who.npc), setup
    return TaskRoll(required(who, "The name", limits.NAME), task, str(profile), result), setup


def _personas(*rolls: TaskRoll) -> tuple[int, ...]:
    return tuple(roll.persona for roll in rolls if roll.persona is not None)


def roll(draft: Draft, attempt: Try, *, secret: bool = False) -> Entry:
    made, setup = _rolled(draft, attempt)
    return draft.log(
        "task",
        wording.task_text(made),
        personas=_personas(made),
        skills=setup.skills,
        outcome=wording.outcome(made.result),
        secret=secret,
        rolls=(made,),
    )


def roll_party(draft: Draft, attempts: Sequence[Try], *, secret: bool = False) -> list[Entry]:
    if not attempts:
        raise Refusal("The party is empty. Add a persona first.")
    return [roll(draft, attempt, secret=secret) for attempt in attempts]


def contest(draft: Draft, first: Try, second: Try, *, secret: bool = False) -> Entry:
    if first.who == second.who and isinstance(first.who, Persona):
        raise Refusal("A contest takes two personas. Name another.", field="against")
    if first.profile.percentile != second.profile.percentile:
        raise Refusal(
            "A d100 margin cannot be compared with a 2D one. Give both sides a TN, or both a DD."
        )
    (one, one_setup), (other, other_setup) = _rolled(draft, first), _rolled(draft, second)
    return draft.log(
        "contest",
        wording.contest_text(one, other),
        personas=_personas(one, other),
        skills=tuple(dict.fromkeys(one_setup.skills + other_setup.skills)),
        secret=secret,
        rolls=(one, other),
    )


def roll_dice(
    draft: Draft, asked: FreeDice, given: Given = (), label: str = "", *, secret: bool = False
) -> Entry:
    dice = throw(draft.rng, asked.count, asked.sides, given, what=str(asked))
    purpose = f" for {label}" if (label := one_line(label, "The label")) else ""
    shown = f" ({', '.join(str(die.face) for die in dice)})" if len(dice) > 1 or asked.plus else ""
    text = f"{asked}{purpose}: {asked.total(dice)}{shown}"
    return draft.log("dice", text, secret=secret, free_roll=FreeRoll(asked, dice))


def keep_task(draft: Draft, profile: Profile, seen: NamedTask | None = None) -> NamedTask:
    """Its description is its name; a task of that name is replaced."""
    if not profile.description:
        raise Refusal(
            'A task needs a name to be kept. Write it as "To open the airlock: 8+; Mechanical".'
        )
    twin = named(draft.state.tasks.values(), profile.description)
    if seen and twin and twin.id != seen.id:
        raise Refusal(f"The library already has {twin.name}. Pick another name.")
    fields = {"name": profile.description, "profile": str(profile)}
    before = seen or twin
    task = (
        draft.edited(before, fields)
        if before
        else replace(NamedTask(draft.next_id, "", ""), **fields)
    )
    if task != before:
        draft.put(task)
        draft.log("library", f"Task kept: {task.profile}")
    return task


def forget_task(draft: Draft, task: NamedTask) -> None:
    draft.remove(task)
    draft.log("library", f"Task removed: {task.profile}")
