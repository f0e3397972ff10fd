"""Answering a call, as its player or as the referee."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import Report, RollReport, report_roll
from acme_tui.campaign.saved.entries import TaskRoll
from acme_tui.campaign.saved.records import Call, Project
from acme_tui.campaign.today.calls import for_project, owner
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import Operation
from acme_tui.operations.downtime.activity_steps import roll_activity
from acme_tui.operations.projects.attempt_steps import RollInput, roll_project
from acme_tui.operations.rolls.calls import open_call
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.tasks.task_steps import TaskOdds, log_task, task_odds
from acme_tui.parsing import numbers
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.dice import Given, percentile, pips
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.tasks import Told
from acme_tui.rules.words import counted


class PartialRoll(Report, frozen=True, kw_only=True):
    """A roll with None for whatever its player may not know, or is not known yet."""

    who: str
    tn: int
    dm: int | None = None
    total: int | None = None
    margin: int | None = None
    success: bool | None = None
    player_sees: Told | None = None
    chance: float | None = None
    dice: list[int] = []
    takes: int | None = None


class CallOdds(Report, frozen=True, kw_only=True):
    task: TaskOdds | None = None
    project: Progress | None = None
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
        persona = state.personas[call.persona]
        planned = task_input.with_dice(state, persona, profile, self.check, self.dice)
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
        planned = self._planned(draft, call)
        return CallOdds(task=task_odds(planned, []), given=planned.dice)

    def run(self, draft: Draft) -> RollReport | PartialRoll:
        call = self._call(draft)
        if call.project:
            return self._throw_for_project(draft, call, draft.state.projects[call.project])
        planned = self._planned(draft, call)
        shared_with = None if planned.secret or not call.private else owner(draft.state, call)
        if activity := draft.state.activities.get(call.activity or 0):
            entry = roll_activity(draft, activity, planned, shared_with=shared_with)
        else:
            draft.remove(call)
            entry = log_task(
                draft, planned, secret=call.private, shared_with=shared_with, part_of=call.id
            )
        if draft.actor.player is None:
            return report_roll(entry.id, entry.rolls[0], planned.warnings)
        return _as_its_player_sees(entry.rolls[0], blind=planned.secret)

    def _throw_for_project(self, draft: Draft, call: Call, project: Project) -> PartialRoll:
        progress, persona = Progress(draft.state, project), draft.state.personas[call.persona]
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
