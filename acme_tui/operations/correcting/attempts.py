"""Correcting a project's roll: its later rolls are worked out again from their own dice."""

from functools import partial
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Attempt, Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import read_optional
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.rewinding import rows_since, sets_sheets_or_rules, state_before
from acme_tui.operations.correcting.steps import (
    log_correction,
    log_void,
    spare_dice,
    void_gifts,
)
from acme_tui.operations.correcting.tasks import overlaid
from acme_tui.operations.gifts import give
from acme_tui.operations.projects import attempt_steps
from acme_tui.operations.projects.attempt_steps import RollInput
from acme_tui.operations.projects.project_steps import put_project
from acme_tui.parsing import numbers
from acme_tui.rules import projects
from acme_tui.rules.dice import percentile, pips, throw
from acme_tui.rules.experience import equal_shares
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.teams import roll_chance


def attempt_of(entry: Entry) -> Attempt:
    assert entry.attempt
    return entry.attempt


def _rolls_from(draft: Draft, entry: Entry) -> list[Entry]:
    """That roll and the project's later ones, oldest first."""
    history = draft.history_back_to(entry.id)
    rows = [
        row
        for row in rows_since(draft, entry.id)
        if row.kind == "attempt" and row.project == entry.project
    ]
    return [history.entry(row) for row in reversed(rows) if not row.void]


def _as_it_stood(draft: Draft, entry: Entry) -> Progress:
    """The project at the moment of that roll, before the dice."""

    def matters(row: Row) -> bool:
        return row.project == entry.project or sets_sheets_or_rules(row)

    then = state_before(draft, entry.id, matters)
    then.clock_table[1] = replace(then.clock, now=entry.at)
    return Progress(then, then.projects[entry.project or 0])


def _reopened(draft: Draft, then: Progress) -> Project:
    """Today's project, with its run stopped at that moment."""
    project = draft.current(then.project)
    run = replace(then.run, worked=then.worked, since=None)
    project = replace(project, run=run, duration=then.project.duration)
    return (
        replace(project, stage="started", ended_at=None)
        if project.stage == "succeeded"
        else project
    )


def void_attempt(draft: Draft, entry: Entry, reason: str) -> Entry:
    if len(_rolls_from(draft, entry)) > 1:
        raise Refusal(
            "Only a project's latest roll can be voided. Correct this one's dice instead."
        )
    project, made = _reopened(draft, _as_it_stood(draft, entry)), attempt_of(entry)
    dd = made.dd if project.dd == made.dd_after else project.dd  # unless it was set by hand since
    put_project(draft, replace(project, dd=dd, rolls_made=project.rolls_made - 1))
    voided = log_void(draft, entry, reason)
    void_gifts(draft, entry)
    return voided


def _with_dice(made: Attempt, typed: RollInput, house: HouseRules, rng: Random) -> Attempt:
    if len(typed.dice) > len(made.rolls):
        raise Refusal(
            f"The team had {len(made.rolls)} to roll, but {len(typed.dice)} d100s were typed.",
            field="dice",
        )
    if made.declared and any(map(any, typed.dice)):
        raise Refusal("That result was declared, so it has no d100s. Void it.", field="dice")
    rolls = list(made.rolls)
    for place, given in enumerate(typed.dice):
        if any(given):
            rolls[place] = replace(
                rolls[place], dice=percentile(rng, house.critical_for(len(rolls)), given)
            )
    return replace(made, rolls=tuple(rolls))


def _reworked(entry: Entry, dd: int, typed: RollInput, house: HouseRules, rng: Random) -> Entry:
    """One roll against another DD, or with other dice. What was overruled stays so if it can."""
    old = attempt_of(entry)
    made = replace(_with_dice(old, typed, house, rng), dd=dd, dd_after=dd)
    bonuses = [roll.bonus for roll in made.rolls]
    made = replace(made, chance=roll_chance(dd, bonuses, house.critical_for(len(bonuses))))
    d4s = throw(rng, len(made.rolls), 4, overlaid(typed.d4s, old.d4s), what="This team's DD drop")
    if made.success != old.success:
        made = replace(
            made, d4s=(), reason=None, reason_dice=(), duration=None, new_run=False, overrides=()
        )
    if not made.success:
        dd_after = projects.dd_after_failure(dd, pips(d4s))
        if (
            old.d4s
            and not typed.d4s
            and old.dd_after != projects.dd_after_failure(old.dd, pips(old.d4s))
        ):
            dd_after = max(dd - (old.dd - old.dd_after), 1)
        made = replace(made, d4s=d4s, dd_after=dd_after)
        if old.success:
            made = attempt_steps.with_reason(house, rng, made, throw(rng, 1, 100), RollInput())
    shares = []
    equal_then, equal_now = (
        equal_shares(house.exps_per_dd * each.points, len(old.rolls)) for each in (old, made)
    )
    for share, was, now in zip(entry.shares, equal_then, equal_now, strict=True):
        overruled = share.exps != was and made.success == old.success
        shares.append(share if overruled else replace(share, exps=now))
    return _entry_for(replace(entry, shares=tuple(shares)), made)


def _entry_for(entry: Entry, made: Attempt) -> Entry:
    text = wording.attempt_text(made, entry.shares)
    return replace(entry, attempt=made, text=text, outcome="success" if made.success else "failure")


def correct_attempt(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    typed = RollInput(
        dice=read_optional("dice", amendment.dice, numbers.team_dice) or (),
        d4s=read_optional("reduction", amendment.reduction, partial(numbers.dice, sides=4)) or (),
    )
    olds, news = _rolls_from(draft, entry), list[Entry]()
    rng, dd = spare_dice(draft, entry), attempt_of(entry).dd
    for place, old in enumerate(olds):
        if place:
            set_by_hand = attempt_of(old).dd != attempt_of(olds[place - 1]).dd_after
            dd = attempt_of(old).dd if set_by_hand else attempt_of(news[-1]).dd_after
        house = state_before(draft, old.id, sets_sheets_or_rules).house
        news.append(_reworked(old, dd, RollInput() if place else typed, house, rng))
        if attempt_of(news[-1]).success:
            break
    if news == olds:
        return
    news[-1] = _settle_project(draft, olds, news)
    for old, new in zip(olds, news, strict=False):
        log_correction(draft, old, new, always=old is olds[0])
    for old in olds[len(news) :]:
        log_void(draft, old, "the project had already succeeded")
    had_succeeded, has_succeeded = attempt_of(olds[-1]).success, attempt_of(news[-1]).success
    if has_succeeded and not had_succeeded:
        give(draft, draft.state.projects[entry.project or 0], news[-1])
    elif had_succeeded and not has_succeeded:
        void_gifts(draft, entry)


def _settle_project(draft: Draft, olds: list[Entry], news: list[Entry]) -> Entry:
    """Bring the project's record into line with its rolls, and give the last of them."""
    entry, old = news[-1], attempt_of(olds[len(news) - 1])
    made, then = attempt_of(entry), _as_it_stood(draft, entry)
    project = draft.current(then.project)
    if made.success:
        voided = len(olds) - len(news)
        ended = replace(_reopened(draft, then), stage="succeeded", ended_at=entry.at, dd=made.dd)
        put_project(draft, replace(ended, rolls_made=project.rolls_made - voided))
        return entry
    run = Progress(draft.state, project).run
    new_runs = [attempt_of(each) for each in news[:-1] if attempt_of(each).new_run]
    if new_runs:
        then = Progress(
            then.state,
            replace(then.project, run=replace(then.run, dd_at_start=new_runs[-1].dd_after)),
        )
        run = replace(run, dd_at_start=new_runs[-1].dd_after)
    just_began = old.new_run and not old.overrides and Progress(draft.state, project).worked == 0
    if old.success or (just_began and project.duration == old.duration):
        made, after = attempt_steps.with_next_run(then, made, None)
        after_run = Progress(then.state, after)
        run = replace(after_run.run, worked=after_run.worked, since=None)
        project = replace(_reopened(draft, then), duration=after.duration)
    elif made.new_run:
        run = replace(run, dd_at_start=made.dd_after)
    dd = made.dd_after if project.dd == old.dd_after else project.dd  # unless set by hand since
    put_project(draft, replace(project, run=run, dd=dd))
    return _entry_for(entry, made)
