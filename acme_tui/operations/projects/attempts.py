"""A project's roll, and everything that follows from it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import Attempt, Declared, Entry
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations import typed_lists
from acme_tui.operations.base import Operation, read_optional
from acme_tui.operations.journal.undo import Undo
from acme_tui.operations.projects import project_steps
from acme_tui.operations.projects.attempt_steps import RollInput, own_reason, roll_project
from acme_tui.operations.typed_lists import TypedList
from acme_tui.parsing import numbers
from acme_tui.rules import limits
from acme_tui.rules.dice import Given
from acme_tui.rules.refusal import Refusal, blame_field


class AttemptReport(Report, frozen=True, kw_only=True):
    success: bool
    totals: list[int]
    dd: int
    exps: dict[str, int]
    reason: str | None
    duration: str | None


class AttemptOdds(Report, frozen=True, kw_only=True):
    dd: int
    chance: float
    progress: Progress
    given: Sequence[Given]


def _report(entry: Entry) -> AttemptReport:
    attempt = entry.attempt
    assert attempt
    return AttemptReport(
        success=attempt.success,
        totals=[roll.total for roll in attempt.rolls if roll.dice],
        dd=attempt.dd_after,
        exps={share.who: share.exps for share in entry.shares},
        reason=attempt.reason,
        duration=str(attempt.duration) if attempt.duration else None,
    )


def read_dice(dice: str, reduction: str, reason: str) -> RollInput:
    """`reason` is a real d100, or the referee's own words."""
    die, words = (reason, "") if reason.strip().isdecimal() else ("", reason)
    return RollInput(
        dice=read_optional("dice", dice, numbers.team_dice) or (),
        d4s=read_optional("reduction", reduction, partial(numbers.dice, sides=4)) or (),
        reason_dice=read_optional("reason", die, partial(numbers.dice, sides=100)) or (),
        reason=words,
    )


class RollProject(Operation[AttemptReport, AttemptOdds], frozen=True, kw_only=True):
    """Make the roll that is due."""

    project: str | Project
    dice: str = ""
    reduction: str = ""
    reason: str = ""
    duration: str = ""
    drop: str = ""
    shares: TypedList = ()
    override: bool = False  # roll even though the team has become illegal
    early: bool = False
    declared: Declared | None = None  # the result, with no d100s thrown

    def _progress(self, draft: Draft) -> Progress:
        progress = Progress(draft.state, draft.project(self.project))
        for persona in progress.personas:
            draft.require_visible(persona)
        return progress

    def read_input(self, progress: Progress) -> RollInput:
        state = progress.state
        with blame_field("shares"):
            shares = typed_lists.read_shares(state, self.shares, progress.personas)
        read_drop = partial(numbers.whole, what="The DD drop", low=0, high=limits.DD)
        return replace(
            read_dice(self.dice, self.reduction, self.reason),
            drop=read_optional("drop", self.drop, read_drop),
            shares=shares,
            duration=project_steps.read_duration(state, self.duration),
            allow_illegal_team=self.override,
            early=self.early,
            declared=self.declared,
        )

    def preview(self, draft: Draft) -> AttemptOdds:
        progress = self._progress(draft)
        return AttemptOdds(
            dd=progress.project.dd,
            chance=progress.chance,
            progress=progress,
            given=self.read_input(progress).dice,
            warnings=tuple(progress.faults),
        )

    def run(self, draft: Draft) -> AttemptReport:
        progress = self._progress(draft)
        project, seen = progress.project, self.project
        if isinstance(seen, Project) and project.rolls_made != seen.rolls_made:
            raise Refusal(
                f"Another terminal has just rolled {project.name}. Close this to see how it went."
            )
        return _report(roll_project(draft, project, self.read_input(progress)))


class OverruleRoll(RollProject, frozen=True, kw_only=True):
    """Take back the roll just made and make it again, with the same dice unless others are given.

    `project` is as it was before that roll.
    """

    refuses_openly = True

    project: Project

    def _roll_just_made(self, draft: Draft) -> Attempt:
        last = _last_action_after_calls(draft)
        rolls_since = self._progress(draft).project.rolls_made - self.project.rolls_made
        is_its_roll = last and last.project == self.project.id and rolls_since == 1
        if last and last.attempt and is_its_roll and not last.by:
            return last.attempt
        raise Refusal("Something else has happened since that roll. Undo back to it to change it.")

    def run(self, draft: Draft) -> AttemptReport:
        made = self._roll_just_made(draft)
        Undo().run(draft)
        progress = self._progress(draft)
        typed = self.read_input(progress)
        again = replace(
            typed,
            dice=[member.dice for member in made.rolls],
            d4s=typed.d4s or made.d4s,
            reason_dice=typed.reason_dice or made.reason_dice,
            reason=typed.reason if self.reason.strip() else own_reason(made, draft.state.house),
            allow_illegal_team=True,
            early=True,
            declared=made.declared,
        )
        return _report(roll_project(draft, progress.project, again))


def _last_action_after_calls(draft: Draft) -> Entry | None:
    """The last action's first entry, past any answer of a team that set off its roll."""
    top = draft.undo_top
    if not top:
        return None
    action = map(draft.entry, range(draft.entry(top).began or top, top + 1))
    return next((entry for entry in action if entry.kind != "call"), None)
