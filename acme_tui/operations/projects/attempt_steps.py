"""Working out a project's roll: the team's dice, the DD drop, the reason and the next run."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Attempt, Declared, Entry, MemberRoll, Share
from acme_tui.campaign.saved.records import Call, Project, Run
from acme_tui.campaign.today.calls import first_entry_of, for_project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.gifts import give
from acme_tui.operations.projects import project_steps
from acme_tui.operations.roster.experience import pay
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits, projects, teams
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Given, Throw, percentile, pips, throw
from acme_tui.rules.experience import equal_shares
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal

ILLEGAL_TEAM = "an illegal team was allowed"
EARLY = "rolled before it was due"


class RollInput(Struct, frozen=True):
    """What the referee says about a roll: dice thrown at the table, and anything overruled."""

    dice: Sequence[Given] = ()  # in team order; a critical has two
    d4s: Given = ()
    reason_dice: Given = ()
    reason: str = ""
    drop: int | None = None
    shares: dict[int, int] = {}  # EXPS by persona id
    duration: Duration | None = None
    allow_illegal_team: bool = False
    early: bool = False  # now, in place of the next roll
    declared: Declared | None = None


def check_due(progress: Progress) -> None:
    name, status = progress.project.name, progress.status
    if status == "active":
        when = progress.state.date(progress.roll_times[0])
        raise Refusal(f"{name} is not due until {when}. Pass time to that date, or roll it early.")
    if status != "due":
        is_now = "has succeeded" if status == "succeeded" else f"is {status}"
        raise Refusal(f"{name} {is_now}, so no roll is due. {_how_to_go_on(progress)}".rstrip())


def _how_to_go_on(progress: Progress) -> str:
    stage = progress.project.stage
    if progress.awaited and not progress.finished:
        return f"It waits for {progress.awaited[0].name}."
    ways = {"planned": "Start it", "paused": "Resume it", "started": "Meet its needs"}
    return f"{ways[stage]} first." if stage in ways else ""


def _check_may_roll(progress: Progress, typed: RollInput) -> None:
    if not (progress.under_way and (typed.early or typed.declared)):
        check_due(progress)
    if progress.faults and not (typed.allow_illegal_team or typed.declared):
        raise Refusal(
            f"{' '.join(progress.faults)} Edit the team, or override to roll anyway.",
            field="override",
        )


def roll_project(draft: Draft, project: Project, typed: RollInput) -> Entry:
    progress = Progress(draft.state, project)
    _check_may_roll(progress, typed)
    attempt = _throw_for_team(draft, progress, typed)
    calls = for_project(draft.state, project).values()
    for call in calls:
        draft.remove(call)
    # Thrown even on a success, so that a mistyped die is refused whichever way the roll goes.
    d4s = throw(draft.rng, len(project.team), 4, typed.d4s, what="This team's DD drop")
    reason_die = throw(draft.rng, 1, 100, typed.reason_dice[:1])
    if attempt.success:
        after = replace(project, stage="succeeded", ended_at=draft.state.now)
    else:
        attempt = with_reason(
            draft.state.house, draft.rng, with_drop(attempt, d4s, typed.drop), reason_die, typed
        )
        attempt, after = with_next_run(progress, attempt, typed.duration)
    project_steps.put_project(draft, replace(after, rolls_made=project.rolls_made + 1))

    equal = equal_shares(draft.state.house.exps_per_dd * attempt.points, len(project.team))
    shares = [
        pay(draft, persona, typed.shares.get(persona.id, exps))
        for persona, exps in zip(progress.personas, equal, strict=True)
    ]
    attempt = _overridden(attempt, *overruled_numbers(attempt, shares, draft.state.house))
    entry = draft.log(
        "attempt",
        wording.attempt_text(attempt, tuple(shares)),
        personas=project.personas,
        project=project.id,
        outcome="success" if attempt.success else "failure",
        attempt=attempt,
        part_of=first_entry_of(calls),
        shares=tuple(shares),
    )
    if attempt.success:
        give(draft, project, entry)
    return entry


def _reason_by_dice(attempt: Attempt, house: HouseRules) -> str | None:
    faces = [die.face for die in attempt.reason_dice]
    if len(faces) > 1 and faces[1] <= len(house.own_failures):
        return house.own_failures[faces[1] - 1]
    return projects.failure_reason(faces[0]) if faces else None


def own_reason(attempt: Attempt, house: HouseRules) -> str:
    """The reason for a failure, if it is in the referee's words and not what its dice gave."""
    return "" if attempt.reason == _reason_by_dice(attempt, house) else attempt.reason or ""


def drop_by_dice(attempt: Attempt) -> int:
    return attempt.dd - projects.dd_after_failure(attempt.dd, pips(attempt.d4s))


def overruled_numbers(attempt: Attempt, shares: Sequence[Share], house: HouseRules) -> list[str]:
    """The marks for a DD drop, a reason or a share that is not what the rules gave."""
    marks = []
    drop, by_dice = attempt.dd - attempt.dd_after, _reason_by_dice(attempt, house)
    if drop != drop_by_dice(attempt):
        marks.append(f"DD drop {drop}, not {drop_by_dice(attempt)}")
    if by_dice not in (None, projects.OWN_TABLE, attempt.reason):
        marks.append(f"the reason, which was {by_dice}")
    equal = equal_shares(house.exps_per_dd * attempt.points, len(shares))
    for share, exps in zip(shares, equal, strict=True):
        if share.exps != exps:
            marks.append(f"{share.who}'s share {share.exps:,}, not {exps:,}")
    return marks


def _overridden(attempt: Attempt, *marks: str) -> Attempt:
    return replace(attempt, overrides=(*attempt.overrides, *marks))


def unthrown_rolls(progress: Progress, lab: Bonus) -> list[MemberRoll]:
    """What each member brings to a roll, before the dice."""
    bonuses = teams.bonuses(progress.team, lab.bonus)
    return [
        MemberRoll(
            who=member.name,
            persona=member.id,
            competency=member.competency,
            dice=(),
            bonus=bonus,
            toys=member.toys,
            npc=persona.npc,
            terms=member.terms,
        )
        for member, persona, bonus in zip(progress.team, progress.personas, bonuses, strict=True)
    ]


def _member_rolls(draft: Draft, progress: Progress, typed: RollInput) -> Iterator[MemberRoll]:
    """Each member's d100: the one typed, or else their player's answer, or else one rolled."""
    calls = for_project(draft.state, progress.project)
    critical_from = progress.prospect.critical_from
    for place, seated in enumerate(unthrown_rolls(progress, progress.lab)):
        given, by = _given_or_answered(typed.dice, place, calls.get(seated.persona))
        dice = () if typed.declared else percentile(draft.rng, critical_from, given)
        yield replace(seated, dice=dice, by=by)


def _given_or_answered(
    typed: Sequence[Given], place: int, call: Call | None
) -> tuple[Given, str | None]:
    """The dice for one seat, and the player who threw them, if one did."""
    given = typed[place] if place < len(typed) else ()
    if call and call.dice and (not any(given) or tuple(given) == call.dice):
        return call.dice, call.by
    return given, None


def _throw_for_team(draft: Draft, progress: Progress, typed: RollInput) -> Attempt:
    project, team = progress.project, progress.team
    if len(typed.dice) > len(team):
        raise Refusal(
            f"The team has {len(team)} to roll, but {len(typed.dice)} d100s were typed.",
            field="dice",
        )
    overrides = {
        ILLEGAL_TEAM: progress.faults or project.team_allowed,
        EARLY: progress.status != "due" and not typed.declared,
        f"{typed.declared} was declared": typed.declared,
    }
    return Attempt(
        project=project.name,
        label=progress.roll_label(),
        dd=project.dd,
        dd_after=project.dd,
        chance=progress.chance,
        team_bonus=teams.team_bonus(team),
        lab=progress.lab,
        rolls=tuple(_member_rolls(draft, progress, typed)),
        overrides=tuple(what for what, applies in overrides.items() if applies),
        declared=typed.declared,
        without_exps=not draft.state.house.plays("exp"),
    )


def with_drop(attempt: Attempt, d4s: Throw, overruled: int | None) -> Attempt:
    attempt = replace(attempt, d4s=d4s)
    drop = drop_by_dice(attempt) if overruled is None else overruled
    return replace(
        attempt, dd_after=attempt.dd - limits.within("The DD drop", drop, 0, attempt.dd - 1)
    )


def with_reason(
    house: HouseRules, rng: Random, attempt: Attempt, dice: Throw, typed: RollInput
) -> Attempt:
    words = one_line(typed.reason, "The reason")
    if not house.failure_reasons:
        return replace(attempt, reason=words or None)
    reason = projects.failure_reason(dice[0].face)
    if reason == projects.OWN_TABLE and words:
        reason = words
    elif reason == projects.OWN_TABLE and house.own_failures:
        dice += throw(rng, 1, len(house.own_failures), typed.reason_dice[1:])
        reason = house.own_failures[dice[1].face - 1]
    return replace(attempt, reason_dice=dice, reason=words or reason)


def proposed_run(progress: Progress, dd_at_start: int, dd_now: int) -> Duration:
    """The length of the run that follows this one."""
    duration, month_days = progress.project.duration, progress.run.month_days
    assert duration
    proposed = projects.next_duration(duration, month_days, dd_at_start, dd_now)
    if proposed.seconds(progress.state.house.month_days) >= progress.points[-1]:
        return proposed.restated(month_days)  # months have been made longer since the run began
    return proposed


def with_next_run(
    progress: Progress, attempt: Attempt, wanted: Duration | None
) -> tuple[Attempt, Project]:
    """A failed attempt and its project, with the run that follows.

    After a quartile the run goes on, perhaps shortened. After its last roll a shorter one starts.
    """
    project = replace(progress.project, dd=attempt.dd_after)
    run, state = progress.run, progress.state
    if len(progress.points_ahead) > 1:
        if wanted:
            project_steps.check_shorter(progress, wanted, run.month_days)
            project_steps.check_not_elapsed(progress, wanted)
        run = replace(run, failed_at=(*run.failed_at, progress.points_ahead[0]))
        project = replace(project, run=run, duration=wanted or project.duration)
        return replace(attempt, duration=wanted), project
    month_days = state.house.month_days
    proposed = proposed_run(progress, run.dd_at_start, project.dd)
    if wanted and wanted != proposed:
        project_steps.check_shorter(progress, wanted, month_days)
        attempt = _overridden(attempt, f"next run {wanted}, not {proposed}")
    duration = wanted or proposed
    run = Run(run.number + 1, project.dd, month_days, since=state.now)
    project = replace(project, run=run, duration=duration)
    return replace(attempt, duration=duration, new_run=True), project
