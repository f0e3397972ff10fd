"""Rolling a task: for one persona, for the party, or as a contest."""

from random import Random

from msgspec import Struct

from acme_tui.campaign import wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Entry, TaskRoll
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.reports import Report, RollReport, report_roll
from acme_tui.campaign.state import State
from acme_tui.operations import task_input
from acme_tui.operations.base import Operation
from acme_tui.operations.experience import award
from acme_tui.operations.task_input import PlannedRoll
from acme_tui.parsing.profiles import Reading
from acme_tui.rules import tasks
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import Refusal, blame_field

Ranking = list[tuple[Persona, tasks.Setup]]


def best_placed(state: State, profile: Profile) -> Ranking:
    setups = [(each, tasks.prepare(profile, each.sheet, state.house)) for each in state.party]
    return sorted(setups, key=lambda pair: -pair[1].chance)


def throw_task(rng: Random, planned: PlannedRoll) -> TaskRoll:
    who, profile = planned.who, planned.setup.profile
    result = tasks.resolve(planned.setup, rng, planned.check, planned.dice)
    task = profile.description or ", ".join(" or ".join(choice) for choice in profile.assets)
    return TaskRoll(
        who=planned.name,
        task=task or "a task",
        profile=str(profile),
        result=result,
        persona=who.id if isinstance(who, Persona) else None,
        npc=isinstance(who, Persona) and who.npc,
    )


def _refuse_retired(planned: PlannedRoll) -> None:
    if isinstance(planned.who, Persona) and planned.who.retired:
        raise Refusal(
            f"{planned.name} has retired. Bring them back to the roster first.", field="who"
        )


def _personas(*rolls: TaskRoll) -> tuple[int, ...]:
    return tuple(roll.persona for roll in rolls if roll.persona is not None)


def log_task(draft: Draft, planned: PlannedRoll, *, secret: bool) -> Entry:
    _refuse_retired(planned)
    roll = throw_task(draft.rng, planned)
    return draft.log(
        "task",
        wording.task_text(roll),
        personas=_personas(roll),
        skills=planned.setup.skills,
        outcome=wording.outcome(roll.result),
        secret=secret,
        rolls=(roll,),
    )


class TaskOdds(Report, frozen=True, kw_only=True):
    tn: int
    chance: float
    profile: str
    planned: PlannedRoll
    ranking: Ranking


class RollTask(Operation[RollReport, TaskOdds], frozen=True, kw_only=True):
    """Roll a task. `who` may be `@Guard` or `-` for someone with no sheet."""

    who: str
    task: str
    dms: tuple[str, ...] = ()
    check: str = ""
    dice: str = ""
    secret: bool = False
    grant: bool = False

    def _planned(self, draft: Draft) -> PlannedRoll:
        return task_input.plan_roll(
            draft, self.who, self.task, dms=self.dms, check=self.check, dice=self.dice
        )

    def preview(self, draft: Draft) -> TaskOdds:
        planned = self._planned(draft)
        profile = planned.setup.profile
        return TaskOdds(
            tn=profile.tn,
            chance=float(planned.setup.chance),
            profile=str(profile),
            planned=planned,
            ranking=best_placed(draft.state, profile),
            warnings=planned.warnings,
        )

    def run(self, draft: Draft) -> RollReport:
        planned = self._planned(draft)
        entry = log_task(draft, planned, secret=self.secret)
        roll = entry.rolls[0]
        if self.grant and isinstance(planned.who, Persona) and roll.result.exps_offered:
            amounts = [(planned.who, roll.result.exps_offered)]
            award(draft, amounts, roll.task, secret=self.secret)
        return report_roll(entry.id, roll, planned.warnings)


class PartyOdds(Report, frozen=True, kw_only=True):
    ranking: Ranking


class RollParty(Operation[list[RollReport], PartyOdds], frozen=True, kw_only=True):
    """The whole party rolls one task. Real dice are in roster order."""

    task: str
    dms: tuple[str, ...] = ()
    check: str = ""
    dice: str = ""
    secret: bool = False

    def _reading(self, draft: Draft) -> Reading:
        with blame_field("task"):
            return task_input.read_task(draft.known, self.task, draft.state.party, self.dms)

    def preview(self, draft: Draft) -> PartyOdds:
        reading = self._reading(draft)
        return PartyOdds(
            ranking=best_placed(draft.state, reading.profile), warnings=reading.remarks
        )

    def run(self, draft: Draft) -> list[RollReport]:
        reading = self._reading(draft)
        if not draft.state.party:
            raise Refusal("The party is empty. Add a persona first.")
        for remark in reading.remarks:
            draft.warn(remark, public=True)
        reports = []
        for planned in task_input.plan_party(draft.state, reading.profile, self.check, self.dice):
            entry = log_task(draft, planned, secret=self.secret)
            reports.append(report_roll(entry.id, entry.rolls[0], planned.named_warnings))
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
            _refuse_retired(side)
        rolls = throw_task(draft.rng, first), throw_task(draft.rng, second)
        entry = draft.log(
            "contest",
            wording.contest_text(*rolls),
            personas=_personas(*rolls),
            skills=tuple(dict.fromkeys(first.setup.skills + second.setup.skills)),
            secret=self.secret,
            rolls=rolls,
        )
        winner = tasks.contest_winner(rolls[0].result, rolls[1].result)
        return ContestReport(
            chances=odds.chances,
            winner=None if winner is None else rolls[winner].who,
            rolls=[report_roll(entry.id, roll) for roll in rolls],
            warnings=odds.warnings,
        )
