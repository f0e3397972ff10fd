"""Rolling a task: for one persona, for the party, or as a contest."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import Report, RollReport, report_roll
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.operations import typed_lists
from acme_tui.operations.base import Operation
from acme_tui.operations.roster.experience import award
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.tasks.task_steps import (
    Ranking,
    TaskOdds,
    best_placed,
    log_task,
    personas_in,
    refuse_retired,
    task_odds,
    throw_task,
)
from acme_tui.parsing.profiles import Reading
from acme_tui.rules import tasks
from acme_tui.rules.refusal import Refusal, blame_field


def _pass_time_taken(draft: Draft, entries: list[Entry]) -> None:
    from acme_tui.operations.time import PassTime, time_taken

    if seconds := time_taken(entries):
        PassTime(time=f"{seconds} seconds").run(draft)
    else:
        draft.warn("The task has no time, so none passed.", public=True)


def _names_a_referee_persona(state: State, names: Iterable[str]) -> bool:
    for name in names:
        with suppress(Refusal):  # it is half typed, or has no sheet
            if state.persona(name).npc:
                return True
    return False


class RollTask(Operation[RollReport, TaskOdds], frozen=True, kw_only=True):
    """Roll a task. `who` may be `@Guard` or `-` for someone with no sheet."""

    who: str
    task: str
    dms: tuple[str, ...] = ()
    check: str = ""
    dice: str = ""
    secret: bool = False
    grant: bool = False
    time_dice: str = ""
    pass_time: bool = False  # move the clock by the time that it took

    def starts_secret(self, state: State) -> bool:
        """In a form. A command is public unless it says otherwise."""
        return _names_a_referee_persona(state, [self.who])

    def _planned(self, draft: Draft) -> PlannedRoll:
        planned = task_input.plan_roll(
            draft, self.who, self.task, dms=self.dms, check=self.check, dice=self.dice
        )
        return task_input.with_time_dice(planned, self.time_dice)

    def preview(self, draft: Draft) -> TaskOdds:
        planned = self._planned(draft)
        return task_odds(planned, best_placed(draft.state, planned.setup.profile))

    def run(self, draft: Draft) -> RollReport:
        planned = self._planned(draft)
        entry = log_task(draft, planned, secret=self.secret)
        roll = entry.rolls[0]
        if self.grant and isinstance(planned.who, Persona) and roll.result.exps_offered:
            amounts = [(planned.who, roll.result.exps_offered)]
            award(draft, amounts, roll.task, secret=entry.secret, caused_by=entry.id)
        if self.pass_time:
            _pass_time_taken(draft, [entry])
        return report_roll(entry.id, roll, planned.warnings)


class PartyOdds(Report, frozen=True, kw_only=True):
    ranking: Ranking
    group: list[Persona]  # in the order of their dice


class RollParty(Operation[list[RollReport], PartyOdds], frozen=True, kw_only=True):
    """The party, or those in `who`, roll one task. Real dice are in roster order, or in theirs."""

    task: str
    dms: tuple[str, ...] = ()
    check: str = ""
    dice: str = ""
    secret: bool = False
    who: tuple[str, ...] = ()
    pass_time: bool = False  # move the clock by the longest time taken

    def _group(self, draft: Draft) -> list[Persona]:
        with blame_field("who"):
            return typed_lists.read_each(draft, self.who) if self.who else draft.state.party

    def _reading(self, draft: Draft) -> Reading:
        with blame_field("task"):
            return task_input.read_task(draft.known, self.task, self._group(draft), self.dms)

    def preview(self, draft: Draft) -> PartyOdds:
        reading = self._reading(draft)
        group = self._group(draft)
        ranking = best_placed(draft.state, reading.profile, group)
        return PartyOdds(ranking=ranking, group=group, warnings=reading.remarks)

    def run(self, draft: Draft) -> list[RollReport]:
        reading = self._reading(draft)
        if not (group := self._group(draft)):
            raise Refusal("The party is empty. Add a persona first.")
        for remark in reading.remarks:
            draft.warn(remark, public=True)
        reports = []
        for planned in task_input.plan_party(
            draft.state, group, reading.profile, self.check, self.dice
        ):
            entry = log_task(draft, planned, secret=self.secret)
            reports.append(report_roll(entry.id, entry.rolls[0], planned.named_warnings))
        if self.pass_time:
            _pass_time_taken(draft, draft.entries)
        return reports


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
        return _names_a_referee_persona(state, [self.who, self.against])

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
            warnings=first.named_warnings + second.named_warnings,
        )

    def run(self, draft: Draft) -> ContestReport:
        odds = self.preview(draft)
        first, second = odds.sides
        check_contest(first, second)
        for side in odds.sides:
            refuse_retired(side)
        rolls = throw_task(draft.rng, first), throw_task(draft.rng, second)
        entry = draft.log(
            "contest",
            wording.contest_text(*rolls),
            personas=personas_in(*rolls),
            skills=tuple(dict.fromkeys(first.setup.skills + second.setup.skills)),
            secret=self.secret or first.secret or second.secret,
            rolls=rolls,
        )
        winner = tasks.contest_winner(rolls[0].result, rolls[1].result)
        return ContestReport(
            chances=odds.chances,
            winner=None if winner is None else rolls[winner].who,
            rolls=[report_roll(entry.id, roll) for roll in rolls],
            warnings=odds.warnings,
        )
