"""A contest: rolled at once, or called for, so that each side throws unseen by the other."""

from collections.abc import Sequence
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.past.secrets import strangers
from acme_tui.campaign.reports.objects import Report, RollReport, report_roll
from acme_tui.campaign.saved.entries import Entry, Facts, TaskRoll
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.calls import in_group, name_of, owner, roller
from acme_tui.operations.base import Operation
from acme_tui.operations.rolls.calls import CallReport, make_call, report_call, warn_if_unplayed
from acme_tui.operations.rolls.tasks import names_a_referee_persona
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.tasks.task_steps import (
    personas_in,
    refuse_retired,
    throw_task,
    with_result,
)
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules import tasks
from acme_tui.rules.refusal import Refusal


def check_contest(first: PlannedRoll, second: PlannedRoll) -> None:
    if first.who == second.who and isinstance(first.who, Persona):
        raise Refusal("A contest takes two personas. Name another.", field="against")
    if first.setup.profile.percentile != second.setup.profile.percentile:
        raise Refusal(
            "A d100 margin cannot be compared with a 2D one. Give both sides a TN, or both a DD."
        )


class Chances(Struct, frozen=True):
    win: float
    tie: float
    lose: float


class ContestOdds(Report, frozen=True, kw_only=True):
    chances: Chances
    sides: tuple[PlannedRoll, PlannedRoll]


class ContestReport(Report, frozen=True, kw_only=True):
    chances: Chances
    winner: str | None
    rolls: list[RollReport]


class RollContest(Operation[ContestReport, ContestOdds], frozen=True, kw_only=True):
    """Two roll their own tasks, by default the same one. The higher margin wins."""

    who: str
    task: str
    against: str
    their_task: str = ""
    check: str = ""
    dice: str = ""
    their_check: str = ""
    their_dice: str = ""
    secret: bool = False

    def starts_secret(self, state: State) -> bool:
        return names_a_referee_persona(state, [self.who, self.against])

    def preview(self, draft: Draft) -> ContestOdds:
        first = task_input.plan_roll(draft, self.who, self.task, check=self.check, dice=self.dice)
        try:
            task = self.their_task.strip() or self.task
            second = task_input.plan_roll(
                draft, self.against, task, check=self.their_check, dice=self.their_dice
            )
        except Refusal as refusal:
            refusal.field = "against" if refusal.field == "who" else f"their_{refusal.field}"
            raise
        return ContestOdds(
            chances=Chances(*map(float, tasks.contest_odds(first.setup, second.setup))),
            sides=(first, second),
            warnings=wording.said_of_each(
                (side.short_name(draft.known), warning)
                for side in (first, second)
                for warning in side.warnings
            ),
        )

    def run(self, draft: Draft) -> ContestReport:
        odds = self.preview(draft)
        first, second = odds.sides
        _check_sides(draft.state, first, second)
        rolls = throw_task(draft.rng, first), throw_task(draft.rng, second)
        entry = _log_contest(draft, odds.sides, rolls, secret=self.secret)
        winner = tasks.contest_winner(rolls[0].result, rolls[1].result)
        return ContestReport(
            chances=odds.chances,
            winner=None if winner is None else rolls[winner].who,
            rolls=[report_roll(entry.id, roll) for roll in rolls],
            warnings=odds.warnings,
        )


def _check_sides(state: State, first: PlannedRoll, second: PlannedRoll) -> None:
    check_contest(first, second)
    refuse_retired(state, first)
    refuse_retired(state, second)


def _log_contest(
    draft: Draft, sides: Sequence[PlannedRoll], thrown: Sequence[TaskRoll], **facts: Unpack[Facts]
) -> Entry:
    if any(side.secret for side in sides):
        facts |= Facts(secret=True, to=())
    skills = dict.fromkeys(skill for side in sides for skill in side.setup.skills)
    facts |= Facts(personas=personas_in(*thrown), skills=tuple(skills), rolls=tuple(thrown))
    return draft.log("contest", wording.contest_text(*thrown), **facts)


class CallContest(Operation[list[CallReport], ContestOdds], frozen=True, kw_only=True):
    """Call on each side that is in the party, unless the contest already has its dice.

    The tracker throws for the referee's side, unless that `waits` to be answered like any call.
    """

    contest: RollContest
    waits: bool = False

    def preview(self, draft: Draft) -> ContestOdds:
        return self.contest.preview(draft)

    def _is_called(self, side: PlannedRoll) -> bool:
        return not any(side.dice) and (self.waits or bool(_in_party([side])))

    def _check_can_be_called(self, sides: Sequence[PlannedRoll]) -> None:
        if not _in_party(sides):
            raise Refusal("Neither side is in the party, so no player can answer. Roll it instead.")
        if not any(map(self._is_called, sides)):
            raise Refusal("Nobody is left to call on, since those dice are typed. Roll it instead.")
        if any(any(side.check) and not any(side.dice) for side in sides):
            raise Refusal("Type a side's dice with its check, or leave out both.", field="check")

    def run(self, draft: Draft) -> list[CallReport]:
        odds = self.preview(draft)
        first, second = sides = odds.sides
        _check_sides(draft.state, first, second)
        self._check_can_be_called(sides)
        _warn(draft, odds)
        if not self.waits:
            warn_if_unplayed(draft, _in_party(sides))
        group, private = draft.next_id, self.contest.secret or first.secret or second.secret
        calls = []
        for side, rival in ((first, second), (second, first)):
            terms = {"group": group, "private": private, "against": _known_as(rival)}
            calls.append(make_call(draft, side.who, str(side.setup.profile), **terms))
        for side, call in zip(sides, calls, strict=True):
            if not self._is_called(side):
                throw_in_contest(draft, call, side)
        return [report_call(draft.state, call) for call in calls if not draft.current(call).result]


def _in_party(sides: Sequence[PlannedRoll]) -> list[Persona]:
    return [side.who for side in sides if isinstance(side.who, Persona) and not side.who.npc]


def _known_as(side: PlannedRoll) -> str:
    """What a side is called in its rival's call.

    A referee persona is not named before the result, which may never come.
    """
    return "the referee" if isinstance(side.who, Persona) and side.who.npc else side.name


def _warn(draft: Draft, odds: ContestOdds) -> None:
    for warning in odds.warnings:
        draft.warn(warning)
    if any(side.secret for side in odds.sides):
        return
    personas = [side.who.id for side in odds.sides if isinstance(side.who, Persona)]
    for name in strangers(draft.state, draft.history_back_to(draft.past.last_id), personas):
        draft.warn(f"The result will name {name}. To keep that from the players, undo.")


def throw_in_contest(draft: Draft, call: Call, planned: PlannedRoll) -> TaskRoll:
    """The first side's throw is kept on its call. The second's settles the contest."""
    roll = throw_task(draft.rng, planned)
    call = draft.put(replace(call, result=roll.result, by=draft.actor.player, asked=None))
    said = f"{name_of(draft.state, call)} throws {wording.sourced(roll.result.dice)} in the contest"
    draft.log("call", said, part_of=call.first_entry)
    calls = in_group(draft.state, call.group)
    results = [each.result for each in calls if each.result]
    if len(results) == len(calls):
        _settle(draft, calls, results)
    return roll


def _settle(draft: Draft, calls: list[Call], results: list[tasks.Result]) -> None:
    state, sides = draft.state, []
    for call in calls:
        profile = read_profile(call.task, state.skills).profile
        sides.append(task_input.with_dice(state, roller(state, call), profile, "", ""))
        draft.remove(call)
    facts = Facts(part_of=calls[0].first_entry)
    if calls[0].private:
        players = tuple(dict.fromkeys(filter(None, (owner(state, call) for call in calls))))
        facts |= Facts(secret=True, to=players)
    _log_contest(draft, sides, list(map(with_result, sides, results)), **facts)
