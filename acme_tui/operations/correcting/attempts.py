"""Voiding or correcting a project's roll, or the DD that it was made with."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.calls import for_project
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import void_effects
from acme_tui.operations.correcting.later_rolls import LaterRolls
from acme_tui.operations.correcting.one_attempt import attempt_of
from acme_tui.operations.correcting.steps import (
    Blocked,
    log_void,
    name_idle_time,
)
from acme_tui.operations.projects.attempts import read_dice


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


def correct_attempt(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    typed = read_dice(amendment.dice, amendment.reduction, "")
    later = LaterRolls(draft, entry)
    if attempt_of(entry).declared and any(map(any, typed.dice)):
        raise Blocked("That result was declared, so it has no d100s.", later.rolls[-1].id)
    corrected = replace(later.reworking(entry), typed=typed).against(attempt_of(entry).dd)
    later.follow(corrected, attempt_of(corrected).dd_after)
