"""Answering a call, as its player or as the referee."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PartialRoll, Report, RollReport, report_roll
from acme_tui.campaign.saved.entries import Entry, Facts, TaskRoll
from acme_tui.campaign.saved.records import Call, Project
from acme_tui.campaign.today.calls import for_project, name_of, owner, roller, waiting
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import Operation
from acme_tui.operations.dice_steps import log_dice, throw_free_dice
from acme_tui.operations.downtime.activity_steps import roll_activity
from acme_tui.operations.projects.attempt_steps import RollInput, roll_project
from acme_tui.operations.rolls.calls import CallReport, open_call, report_call
from acme_tui.operations.rolls.contests import throw_in_contest
from acme_tui.operations.rolls.dice import DiceAsked
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.tasks.task_steps import TaskOdds, log_task, task_odds
from acme_tui.parsing import numbers
from acme_tui.parsing.free_dice import free_dice
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.dice import Given, percentile, pips
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import counted


class CallOdds(Report, frozen=True, kw_only=True):
    task: TaskOdds | None = None
    project: Progress | None = None
    plain: DiceAsked | None = None
    given: Given = ()


def _as_its_player_sees(roll: TaskRoll, *, blind: bool) -> PartialRoll:
    result = roll.result
    if blind:
        return PartialRoll(who=roll.who, tn=result.tn)
    known = PartialRoll(who=roll.who, tn=result.tn, dm=result.dm, chance=result.chance)
    faces = [die.face for die in result.dice]
    if result.told:
        success = None if result.told == "uncertain" else result.success
        return replace(known, dice=faces[:-1], player_sees=result.told, success=success)
    return replace(
        known,
        total=result.total,
        margin=result.margin,
        success=result.success,
        dice=faces,
        takes=result.takes,
    )


def _as_called(draft: Draft, call: Call) -> Facts:
    shared_with = owner(draft.state, call) if call.private else None
    return Facts(secret=call.private, shared_with=shared_with, part_of=call.id)


def _log_answer(draft: Draft, call: Call, planned: PlannedRoll) -> Entry:
    facts = _as_called(draft, call)
    if planned.secret:
        facts["shared_with"] = None
    if activity := draft.state.activities.get(call.activity or 0):
        return roll_activity(draft, activity, planned, shared_with=facts["shared_with"])
    draft.remove(call)
    return log_task(draft, planned, **facts)


class AnswerCall(Operation[RollReport | PartialRoll, CallOdds], frozen=True, kw_only=True):
    """Roll what was called for. In an uncertain task a player throws all but the last die."""

    call: int | str
    check: str = ""
    dice: str = ""

    def owner(self, draft: Draft) -> str | None:
        return owner(draft.state, open_call(draft, self.call))

    def _planned(self, draft: Draft, call: Call) -> PlannedRoll:
        state = draft.state
        profile = read_profile(call.task, draft.known.skills).profile
        planned = task_input.with_dice(state, roller(state, call), profile, self.check, self.dice)
        if draft.actor.player is None:
            return planned
        if planned.secret and (any(planned.dice) or any(planned.check)):
            raise Refusal("This roll is blind, so the tracker throws the dice.", field="dice")
        if "uncertain" in profile.qualifiers and len(planned.dice) >= profile.dice:
            own = counted(profile.dice - 1, "die", "dice")
            raise Refusal(f"You throw {own}, and the referee the last. Type yours.", field="dice")
        return planned

    def _call(self, draft: Draft) -> Call:
        typed = (self.dice + self.check).strip(" ?")
        if typed and draft.actor.player is not None and not draft.state.house.players_type_dice:
            raise Refusal("At this table the tracker throws players' dice.", field="dice")
        return open_call(draft, self.call)

    def _d100(self) -> Given:
        with blame_field("dice"):
            if self.check.strip():
                raise Refusal("A project's roll has no characteristic check.")
            return numbers.dice(self.dice, 100)

    def preview(self, draft: Draft) -> CallOdds:
        call = self._call(draft)
        if call.project:
            progress = Progress(draft.state, draft.state.projects[call.project])
            return CallOdds(project=progress, given=self._d100())
        if call.plain:
            asked, label = free_dice(call.task)
            return CallOdds(plain=DiceAsked(asked=asked, label=label))
        planned = self._planned(draft, call)
        return CallOdds(task=task_odds(planned, []), given=planned.dice)

    def run(self, draft: Draft) -> RollReport | PartialRoll:
        call = self._call(draft)
        if call.project:
            return self._throw_for_project(draft, call, draft.state.projects[call.project])
        if call.plain:
            return self._throw_free_dice(draft, call)
        planned = self._planned(draft, call)
        if call.against:
            roll, entry_id = throw_in_contest(draft, call, planned), draft.entries[-1].id
        else:
            entry = _log_answer(draft, call, planned)
            roll, entry_id = entry.rolls[0], entry.id
        if draft.actor.player is None:
            return report_roll(entry_id, roll, planned.warnings)
        return _as_its_player_sees(roll, blind=planned.secret)

    def _throw_free_dice(self, draft: Draft, call: Call) -> PartialRoll:
        if self.check.strip():
            raise Refusal("Free dice have no characteristic check.", field="check")
        (asked, label), who = free_dice(call.task), name_of(draft.state, call)
        roll = replace(throw_free_dice(draft.rng, asked, self.dice), who=who)
        draft.remove(call)
        log_dice(
            draft, roll, label, **_as_called(draft, call) | Facts(personas=(call.persona or 0,))
        )
        return PartialRoll(
            who=who, total=asked.total(roll.dice), dice=[die.face for die in roll.dice]
        )

    def _throw_for_project(self, draft: Draft, call: Call, project: Project) -> PartialRoll:
        progress = Progress(draft.state, project)
        persona = draft.state.personas[call.persona or 0]
        with blame_field("dice"):
            dice = percentile(draft.rng, progress.prospect.critical_from, self._d100())
        draft.put(replace(call, dice=dice, by=draft.actor.player))
        said = f"{persona.name} throws {wording.sourced(dice)} for {call.task}"
        draft.log("call", said, part_of=call.first_entry)
        thrown = PartialRoll(who=persona.name, tn=project.dd, dice=[die.face for die in dice])
        if draft.actor.sees_secrets or not any(each.npc for each in progress.personas):
            bonus = progress.bonuses[progress.personas.index(persona)]
            total = pips(dice) + bonus
            margin = total - project.dd
            thrown = replace(thrown, dm=bonus, total=total, margin=margin, success=margin >= 0)
        answered = [each for each in for_project(draft.state, project).values() if each.dice]
        if len(answered) == len(project.team):
            roll_project(draft, project, RollInput(allow_illegal_team=True))
        return thrown


class RollTheRest(Operation[list[CallReport], list[CallReport]], frozen=True, kw_only=True):
    """The tracker throws for a call, and for each that was made with it and is still waiting."""

    call: int | str

    def _calls(self, draft: Draft) -> list[Call]:
        call = open_call(draft, self.call)
        if call.group is None:
            return [call]
        return [each for each in waiting(draft.known) if each.group == call.group]

    def preview(self, draft: Draft) -> list[CallReport]:
        return [report_call(draft.state, call) for call in self._calls(draft)]

    def run(self, draft: Draft) -> list[CallReport]:
        calls, reports = self._calls(draft), self.preview(draft)
        if project := draft.state.projects.get(calls[0].project or 0):
            for persona in Progress(draft.state, project).personas:
                draft.require_visible(persona)
            roll_project(draft, project, RollInput(allow_illegal_team=True))
            return reports
        for call in calls:
            AnswerCall(call=call.number).run(draft)
        return reports
