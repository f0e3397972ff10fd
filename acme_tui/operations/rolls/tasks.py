"""Rolling a task: for one persona, or for the party."""

from collections.abc import Iterable
from contextlib import suppress

from acme_tui.campaign.draft import Draft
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
    task_odds,
)
from acme_tui.parsing.profiles import Reading
from acme_tui.rules.refusal import Refusal, blame_field


def _pass_time_taken(draft: Draft, entries: list[Entry]) -> None:
    from acme_tui.operations.time import PassTime, time_taken

    if seconds := time_taken(entries):
        PassTime(time=f"{seconds} seconds").run(draft)
    else:
        draft.warn("The task has no time, so none passed.", public=True)


def names_a_referee_persona(state: State, names: Iterable[str]) -> bool:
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
        """Whether a form offers it as secret. A command is public unless it says otherwise."""
        return names_a_referee_persona(state, [self.who])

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
        warnings = reading.remarks + reading.profile.idle
        return PartyOdds(ranking=ranking, group=group, warnings=warnings)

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
            reports.append(report_roll(entry.id, entry.rolls[0], planned.warnings))
        if self.pass_time:
            _pass_time_taken(draft, draft.entries)
        return reports
