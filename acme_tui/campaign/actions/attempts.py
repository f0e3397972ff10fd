"""A project's roll, and everything that follows from it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.actions import projects as project_actions
from acme_tui.campaign.actions.experience import pay
from acme_tui.campaign.actions.undo import undo
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Attempt, Entry, MemberRoll
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Project, Run
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits, projects, teams
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Given, Throw, percentile, pips, throw
from acme_tui.rules.experience import equal_shares
from acme_tui.rules.refusal import Refusal


class Call(Struct, frozen=True):
    """What the referee says about a roll: dice thrown at the table, and anything overruled."""

    dice: Sequence[Given] = ()  # in team order; a critical has two
    d4s: Given = ()
    reason_dice: Given = ()
    reason: str = ""
    drop: int | None = None
    shares: dict[int, int] = {}  # EXPS by persona id
    duration: Duration | None = None
    allow_illegal_team: bool = False


def check_due(progress: Progress) -> None:
    if progress.status == "active":
        when = progress.state.date(progress.roll_times[0])
        raise Refusal(
            f"{progress.project.name} is not due until {when}. Pass time to that date first."
        )
    if progress.status != "due":
        fix = {"planned": " Start it first.", "stalled": " Resume it or meet its needs first."}.get(
            progress.status, ""
        )
        raise Refusal(f"{progress.project.name} is {progress.status}, so no roll is due.{fix}")


def roll(draft: Draft, seen: Project, call: Call) -> Entry:
    state, project = draft.state, draft.current(seen)
    progress = Progress(state, project)
    if project.rolls_made != seen.rolls_made:
        raise Refusal(
            f"Another terminal has just rolled {project.name}. Close this to see how it went."
        )
    check_due(progress)
    if progress.faults and not call.allow_illegal_team:
        raise Refusal(
            f"{' '.join(progress.faults)} Edit the team, or override to roll anyway.",
            field="override",
        )
    attempt = _throw_for_team(draft, progress, call)
    # Thrown even on a success, so that a mistyped die is refused whichever way the roll goes.
    d4s = throw(draft.rng, len(project.team), 4, call.d4s, what="This team's DD drop")
    reason_die = throw(draft.rng, 1, 100, call.reason_dice[:1])
    if attempt.success:
        after = replace(project, stage="succeeded", ended_at=state.now)
    else:
        attempt = _with_reason(draft, _with_drop(attempt, d4s, call), reason_die, call)
        attempt, after = _with_next_run(progress, attempt, call.duration)
    project_actions.save(draft, replace(after, rolls_made=project.rolls_made + 1))

    earned = state.house.exps_per_dd * (
        attempt.dd if attempt.success else attempt.dd - attempt.dd_after
    )
    shares = []
    for persona, equal in zip(
        progress.personas, equal_shares(earned, len(project.team)), strict=True
    ):
        shares.append(pay(draft, persona, call.shares.get(persona.id, equal)))
        if shares[-1].exps != equal:
            attempt = _overridden(
                attempt, f"{persona.name}'s share {shares[-1].exps:,}, not {equal:,}"
            )
    return draft.log(
        "attempt",
        wording.attempt_text(attempt, tuple(shares)),
        personas=tuple(seat.persona for seat in project.team),
        project=project.id,
        outcome="success" if attempt.success else "failure",
        attempt=attempt,
        shares=tuple(shares),
    )


def amend(draft: Draft, entry: Entry, call: Call) -> Entry:
    """Take back the roll just made and make it again, with the same dice unless others are
    given.
    """
    made = entry.attempt
    assert made and entry.project
    if draft.undo_top != entry.id:
        raise Refusal("Something else has happened since that roll. Undo back to it to change it.")
    undo(draft)
    call = replace(
        call,
        dice=[member.dice for member in made.rolls],
        d4s=call.d4s or made.d4s,
        reason_dice=call.reason_dice or made.reason_dice,
        allow_illegal_team=True,
    )
    return roll(draft, draft.state.projects[entry.project], call)


def _overridden(attempt: Attempt, what: str) -> Attempt:
    return replace(attempt, overrides=(*attempt.overrides, what))


def _throw_for_team(draft: Draft, progress: Progress, call: Call) -> Attempt:
    project, team = progress.project, progress.team
    if len(call.dice) > len(team):
        raise Refusal(
            f"The team has {len(team)} to roll, but {len(call.dice)} d100s were typed.",
            field="dice",
        )
    given = [*call.dice, *[()] * (len(team) - len(call.dice))]
    critical_from = progress.prospect.critical_from
    rolls = tuple(
        MemberRoll(
            member.name,
            member.id,
            member.competency,
            percentile(draft.rng, critical_from, dice),
            bonus,
            member.toys,
            persona.npc,
        )
        for member, persona, bonus, dice in zip(
            team, progress.personas, progress.bonuses, given, strict=True
        )
    )
    attempt = Attempt(
        project.name,
        progress.roll_label(),
        project.dd,
        project.dd,
        progress.chance,
        teams.team_bonus(team),
        project.lab,
        rolls,
    )
    return _overridden(attempt, "an illegal team was allowed") if progress.faults else attempt


def _with_drop(attempt: Attempt, d4s: Throw, call: Call) -> Attempt:
    attempt = replace(attempt, d4s=d4s, dd_after=projects.dd_after_failure(attempt.dd, pips(d4s)))
    proposed = attempt.dd - attempt.dd_after
    if call.drop is None or call.drop == proposed:
        return attempt
    drop = limits.within("The DD drop", call.drop, 0, attempt.dd - 1)
    return _overridden(
        replace(attempt, dd_after=attempt.dd - drop), f"DD drop {drop}, not {proposed}"
    )


def _with_reason(draft: Draft, attempt: Attempt, dice: Throw, call: Call) -> Attempt:
    house, typed = draft.state.house, one_line(call.reason, "The reason")
    if not house.failure_reasons:
        return replace(attempt, reason=typed or None)
    reason = projects.failure_reason(dice[0].face)
    if reason == projects.OWN_TABLE and typed:
        reason = typed
    elif reason == projects.OWN_TABLE and house.own_failures:
        dice += throw(draft.rng, 1, len(house.own_failures), call.reason_dice[1:])
        reason = house.own_failures[dice[1].face - 1]
    attempt = replace(attempt, reason_dice=dice, reason=typed or reason)
    return (
        _overridden(attempt, f"the reason, which was {reason}")
        if typed and typed != reason
        else attempt
    )


def _with_next_run(
    progress: Progress, attempt: Attempt, wanted: Duration | None
) -> tuple[Attempt, Project]:
    """After a quartile the run goes on, perhaps shortened.

    After its last roll a shorter one starts.
    """
    project, run, state = (
        replace(progress.project, dd=attempt.dd_after),
        progress.run,
        progress.state,
    )
    assert project.duration
    if len(progress.points_ahead) > 1:
        if wanted:
            project_actions.check_shorter(progress, wanted, run.month_days)
            project_actions.check_not_elapsed(progress, wanted)
        run = replace(run, failed_at=(*run.failed_at, progress.worked))
        return replace(attempt, duration=wanted), replace(
            project, run=run, duration=wanted or project.duration
        )
    month_days = state.house.month_days
    proposed = projects.next_duration(project.duration, run.month_days, run.dd_at_start, project.dd)
    if (
        proposed.seconds(month_days) >= progress.points[-1]
    ):  # months have been made longer since the run began
        proposed = proposed.restated(run.month_days)
    if wanted and wanted != proposed:
        project_actions.check_shorter(progress, wanted, month_days)
        attempt = _overridden(attempt, f"next run {wanted}, not {proposed}")
    duration = wanted or proposed
    run = Run(run.number + 1, project.dd, month_days, since=state.now)
    return replace(attempt, duration=duration, new_run=True), replace(
        project, run=run, duration=duration
    )
