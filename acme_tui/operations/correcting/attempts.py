"""Voiding or correcting a project's roll, or the DD that it was made with."""

import msgspec
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.today.calls import for_project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import void_effects
from acme_tui.operations.correcting.later_rolls import LaterRolls
from acme_tui.operations.correcting.one_attempt import attempt_of
from acme_tui.operations.correcting.rewinding import sets_sheets_or_rules, state_before
from acme_tui.operations.correcting.steps import (
    Blocked,
    log_void,
    name_idle_time,
    numbered,
    stays,
    voided_ids,
)
from acme_tui.operations.projects.adding import new_project_text
from acme_tui.operations.projects.attempt_steps import ILLEGAL_TEAM
from acme_tui.operations.projects.attempts import read_dice
from acme_tui.operations.projects.project_steps import team_names
from acme_tui.operations.projects.terms import read_difficulty
from acme_tui.operations.typed_lists import read_each
from acme_tui.rules import projects
from acme_tui.rules.refusal import Refusal, blame_field


def void_attempt(draft: Draft, entry: Entry, reason: str) -> None:
    later = LaterRolls(draft, entry)
    if later.rolls[-1].id != entry.id:
        raise Blocked("Only a project's latest roll can be voided.", later.rolls[-1].id)
    later.go_on_from(attempt_of(entry).dd)
    project = later.stopped_at(entry)
    for call in for_project(draft.state, project).values():  # they were for the roll after it
        draft.remove(call)
    later.put(replace(project, rolls_made=project.rolls_made - 1), later.rolls[:-1])
    log_void(draft, entry, reason)
    later.log_corrections()
    void_effects(draft, entry)
    name_idle_time(draft, project.name, entry.at)


def _right_team(
    draft: Draft, then: Progress, entry: Entry, amendment: Amendment
) -> Progress | None:
    """The project as it stood but with the members typed, or None if those are who rolled."""
    with blame_field("members"):
        ids = tuple(persona.id for persona in read_each(draft, amendment.members))
    if ids in ((), entry.personas):
        return None
    seats = {seat.persona: seat for seat in then.project.team}
    team = tuple(seats.get(persona_id, Member(persona_id)) for persona_id in ids)
    right = Progress(then.state, replace(then.project, team=team, team_allowed=False))
    if right.faults and not (amendment.override or ILLEGAL_TEAM in attempt_of(entry).overrides):
        raise Refusal(f"{' '.join(right.faults)} Change the team, or override.", field="members")
    return right


def _name_same_team(draft: Draft, later: LaterRolls, entry: Entry) -> None:
    """Say where else the wrong team stays.

    Whoever had the wrong team for one roll has probably had it for more.
    """
    project, left_out = draft.state.projects[entry.project or 0], voided_ids(draft) | {entry.id}
    why = "only this roll's team changes"
    same_team = [roll.id for roll in later.rolls if roll.personas == entry.personas]
    if same := [roll_id for roll_id in same_team if roll_id not in left_out]:
        stays(draft, why, f"{project.name}'s team in {numbered(same)}")
    if project.stage != "succeeded" and project.personas == entry.personas:
        stays(draft, why, f"{project.name} is still {team_names(draft.state, project, short=True)}")


def correct_attempt(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    typed = read_dice(amendment.dice, amendment.reduction, amendment.reason)
    later = LaterRolls(draft, entry)
    if attempt_of(entry).declared and any(map(any, typed.dice)):
        raise Blocked("That result was declared, so it has no d100s.", later.rolls[-1].id)
    team = _right_team(draft, later.as_it_stood(entry), entry, amendment)
    reworking = replace(later.reworking(entry), typed=typed, team=team)
    corrected = reworking.against(attempt_of(entry).dd)
    later.follow(corrected, attempt_of(corrected).dd_after)
    if team:
        _name_same_team(draft, later, entry)


def correct_first_dd(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    difficulty = read_difficulty(amendment.dd)
    dd, (making,) = projects.dd_of(difficulty), entry.changes
    was = msgspec.convert(making.new, Project)
    if dd == was.dd:
        return
    later = LaterRolls(draft, entry)
    right = replace(was, dd=dd, first_dd=dd, run=was.run and replace(was.run, dd_at_start=dd))
    then = state_before(
        draft, entry.id, lambda row: row.kind == "project" or sets_sheets_or_rules(row)
    )
    text = f"{was.name}: {new_project_text(then, right)}"
    later.follow(replace(entry, text=text, changes=(replace(making, new=plain(right)),)), dd)
    unit = projects.duration_unit(difficulty)
    if entry.duration_rolled and was.duration and was.duration.unit != unit:
        why = f"at DD {dd} it would be rolled in {unit}s" if unit else f"DD {dd} rolls none"
        stays(draft, why, f"{was.name}'s first duration, {was.duration}")
