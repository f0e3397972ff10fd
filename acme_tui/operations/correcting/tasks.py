"""Correcting a task, a contest or free dice, with the sheets and house rules of its moment."""

from itertools import zip_longest
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry, FreeRoll, Share, TaskRoll
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import effects
from acme_tui.operations.correcting.notes_and_amounts import with_shares
from acme_tui.operations.correcting.rewinding import sets_sheets_or_rules, state_before
from acme_tui.operations.correcting.steps import log_correction, log_void, spare_dice, stays
from acme_tui.operations.rolls.contests import check_contest
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import PlannedRoll, Roller
from acme_tui.operations.tasks.task_steps import throw_task
from acme_tui.parsing import numbers
from acme_tui.parsing.free_dice import free_dice
from acme_tui.parsing.page_tables import read_rows, row_for
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.dice import Die, Given, called_total
from acme_tui.rules.profile import Profile
from acme_tui.rules.refusal import blame_field


def overlaid(typed: Given, old: Given) -> Given:
    """The dice typed, and the old ones where a `?` or nothing was."""
    if called_total([*typed, *old]):
        return typed if any(typed) else old
    return [new or kept for new, kept in zip_longest(typed, old)]


def _roller(draft: Draft, then: State, old: TaskRoll, typed: str) -> Roller:
    """Who rolled or should have, with their sheet as it then stood."""
    if not typed:
        return then.personas[old.persona] if old.persona else old.who
    with blame_field("who"):
        who = task_input.read_roller(draft, typed)
    return then.personas[who.id] if isinstance(who, Persona) else who


def _typed_profile(draft: Draft, who: Roller, typed: str) -> Profile:
    with blame_field("task"):
        reading = task_input.read_task(draft.state, typed, [who])
    for warning in reading.lost + reading.profile.idle:
        draft.warn(warning)
    return reading.profile


def _dice_to_keep(old: TaskRoll, planned: PlannedRoll) -> Given:
    """The old dice that still fit the task."""
    profile = planned.setup.profile
    if profile.percentile != old.result.percentile:
        return ()
    if profile.percentile and planned.dice:  # another first die may earn no extra one
        return ()
    dice = old.result.dice[: profile.dice]
    total = called_total(dice)
    return () if total and total.sum_of != profile.dice else dice


def _planned(draft: Draft, then: State, old: TaskRoll, side: Amendment) -> PlannedRoll:
    who = _roller(draft, then, old, side.who)
    old_profile = read_profile(old.profile, then.skills).profile
    profile = _typed_profile(draft, who, side.task) if side.task else old_profile
    planned = task_input.with_dice(then, who, profile, side.check, side.dice)
    kept_checks = old.result.checks[: len(planned.setup.checks)]
    return replace(
        planned,
        check=overlaid(planned.check, [die for check in kept_checks for die in check.dice]),
        dice=overlaid(planned.dice, _dice_to_keep(old, planned)),
        time_dice=old.result.time_dice if profile.time == old_profile.time else (),
    )


def _with_rolls(entry: Entry, sides: list[PlannedRoll], rng: Random) -> Entry:
    rolls = tuple(throw_task(rng, side) for side in sides)
    if len(rolls) > 1:
        text, outcome = wording.contest_text(*rolls), None
    else:
        text, outcome = wording.task_text(rolls[0]), wording.outcome(rolls[0].result)
    return replace(
        entry,
        text=text,
        outcome=outcome,
        personas=tuple(roll.persona for roll in rolls if roll.persona),
        skills=tuple(dict.fromkeys(skill for side in sides for skill in side.setup.skills)),
        rolls=rolls,
    )


def corrected_task(draft: Draft, entry: Entry, amendment: Amendment) -> Entry:
    then, old = state_before(draft, entry.id, sets_sheets_or_rules), entry.rolls[0]
    corrected = _with_rolls(
        entry, [_planned(draft, then, old, amendment)], spare_dice(draft, entry)
    )
    roll = corrected.rolls[0]
    if (roll.persona, roll.task) == (old.persona, old.task):
        return replace(corrected, rolls=(replace(roll, try_number=old.try_number),))
    return corrected


def _followed(grant: Entry, old: TaskRoll, new: TaskRoll) -> Entry:
    """A grant as it follows from the corrected roll.

    Only what the correction bears on changes, so an amount put right stays so.
    """
    assert new.persona
    shares = []
    for share in grant.shares:
        if share.persona == old.persona:
            same_offer = new.result.exps_offered == old.result.exps_offered
            exps = share.exps if same_offer else new.result.exps_offered
            share = Share(who=new.who, persona=new.persona, exps=exps)
        shares.append(share)
    return with_shares(grant, tuple(shares), new.task if grant.reason == old.task else grant.reason)


def correct_task(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    corrected, grants = corrected_task(draft, entry, amendment), effects(draft, entry)
    old, new = entry.rolls[0], corrected.rolls[0]
    log_correction(draft, entry, corrected)
    offered = new.result.exps_offered if new.persona else 0
    for grant in grants:
        if offered:
            log_correction(draft, grant, _followed(grant, old, new))
        else:
            log_void(draft, grant)
    if new.persona and offered and not old.result.exps_offered:
        name = draft.state.short_names[new.persona]
        stays(draft, "a grant is yours to make", f"{name} has not had the {offered:,} EXPS")


def correct_contest(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    then, (first, second) = state_before(draft, entry.id, sets_sheets_or_rules), entry.rolls
    shared_task = amendment.task if first.profile == second.profile else ""
    theirs = Amendment(
        who=amendment.against,
        task=amendment.their_task or shared_task,
        dice=amendment.their_dice,
        check=amendment.their_check,
    )
    sides = [_planned(draft, then, first, amendment), _planned(draft, then, second, theirs)]
    check_contest(*sides)
    log_correction(draft, entry, _with_rolls(entry, sides, spare_dice(draft, entry)))


def correct_dice(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    old = entry.free_roll
    assert old
    asked, label = old.asked, entry.label
    if amendment.task:
        with blame_field("task"):
            asked, typed_label = free_dice(amendment.task)
        label = typed_label or label
    kept: list[Die | None] = [
        die if was[0] == now[0] else None
        for die, was, now in zip(old.dice, old.asked.each_die, asked.each_die, strict=False)
    ]
    with blame_field("dice"):
        typed = numbers.dice(amendment.dice, max(sides for sides, _ in asked.each_die))
        dice = asked.throw(spare_dice(draft, entry), overlaid(typed, kept))
    roll = FreeRoll(asked, dice, old.who)
    # A roll on a table keeps the rows that the table then had.
    row = row_for(read_rows(entry.body), asked.total(dice)).text if entry.body else ""
    text = wording.dice_text(roll, label, row)
    log_correction(draft, entry, replace(entry, text=text, free_roll=roll, label=label, reason=row))
