"""Correcting a wound or a healing, and counting wounds again after any correction."""

from collections import Counter

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.wound_stories import WoundStory
from acme_tui.campaign.saved.entries import Change, Entry, WoundPoints
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.today.wounds import (
    characteristic_moves,
    left_over_lines,
    recovery_of,
    wound_text,
    wounded,
)
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.steps import Revision, log_correction, spare_dice
from acme_tui.operations.downtime.wounds import read_healing, read_points
from acme_tui.rules.refusal import blame_field


def _with_wounds(entry: Entry, before: Persona, after: Persona) -> Entry:
    """The entry with that change to wounds, which a recap tells."""
    changes = []
    for change in entry.changes or [Change("personas", before.id, {}, {})]:
        old, new = dict(change.old or {}), dict(change.new or {})
        old.pop("wounds", None)
        new.pop("wounds", None)
        if before.wounds != after.wounds:
            old["wounds"], new["wounds"] = before.wounds, after.wounds
        if new:
            changes.append(replace(change, old=old, new=new))
    return replace(entry, changes=tuple(changes))


def _retold(entry: Entry, before: Persona, points: WoundPoints, thrown: list[str]) -> Entry:
    lines = (*thrown, *left_over_lines(before, points))
    entry = replace(entry, text=wound_text(before, points), wound=points, lines=lines)
    return _with_wounds(entry, before, wounded(before, points))


def _named(typed: str, points: dict[str, int]) -> str:
    """The points with their characteristic. A number alone is enough where only one was touched."""
    alone = len(points) == 1 and typed.strip().isdecimal()
    return f"{next(iter(points))} {typed}" if alone else typed


def correct_wound(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    """`amount` is the hit, or the healing if there was no hit."""
    points, rng, thrown = entry.wound, spare_dice(draft, entry), list[str]()
    assert points
    if amendment.amount and points.hit:
        with blame_field("amount"):
            hit, thrown = read_points(_named(amendment.amount, points.hit), rng, [])
        points = replace(points, hit=hit)
    if typed := amendment.heal or ("" if points.hit else amendment.amount):
        with blame_field("heal" if amendment.heal else "amount"):
            healing, more = read_healing(_named(typed, points.healed), rng, [])
        points, thrown = replace(healing, hit=points.hit), thrown + more
    if points != entry.wound:
        story = WoundStory(draft.state, draft.history_back_to(1), entry.personas[0])
        log_correction(draft, entry, _retold(entry, story.sheet_before(entry.id), points, thrown))


def bearing_on_wounds(revised: list[Revision]) -> set[int]:
    """The personas whose characteristics those may have changed at some time."""
    return {
        persona_id
        for revision in revised
        for entry in revision.sides
        if entry.subkind in ("wound", "gift", "activity_end") or _is_win(entry)
        for persona_id in entry.personas
    }


def _is_win(entry: Entry) -> bool:
    return bool(entry.attempt and entry.attempt.success)


def count_wounds_again(draft: Draft, revised: list[Revision]) -> None:
    """Count each affected persona's wounds again from history.

    Later hits and healing then work on what was really there, so only what is left changes.
    """
    for persona_id in sorted(bearing_on_wounds(revised)):
        if draft.state.personas[persona_id].upp:
            was = WoundStory(draft.past.state, draft.history_back_to(1), persona_id)
            now = WoundStory(draft.state, draft.history_with_own(1), persona_id)
            _put_wounds(draft, was.today, now.today)
            _retell_later(draft, was, now)


def _put_wounds(draft: Draft, was: Persona, now: Persona) -> None:
    """Change today's wounds by the difference that the correction makes.

    A history with a lost file then cannot heal or hurt anyone.
    """
    wounds = Counter(draft.past.state.personas[now.id].wounds)
    wounds.update(now.wounds)
    wounds.subtract(was.wounds)
    before = draft.state.personas[now.id]
    after = draft.put(replace(before, wounds=dict(+wounds)))
    if after != before:
        text = f"{after.name}'s wounds are counted again: {characteristic_moves(before, after)}"
        draft.log("recount", text, secret=True, caused_by=draft.entries[0].id)
    had, has = (recovery_of(state, after) for state in (draft.past.state, draft.state))
    if after.wounds and had and had.next_at and not (has and has.next_at):
        name = draft.state.short_names[after.id]
        draft.warn(f"{name} is still wounded, with no recovery under way.")


def _retell_later(draft: Draft, was: WoundStory, now: WoundStory) -> None:
    """Correct the scores that later wounds give, and what later gifts healed."""
    old_sheets = {step.entry.id: step.before for step in was.steps}
    healings = {step.entry.id: step for step in now.steps}
    for step in now.steps:
        entry = step.entry
        if entry.wound and old_sheets.get(entry.id, step.before) != step.before:
            thrown = _dice_lines(entry, entry.wound, old_sheets[entry.id])
            log_correction(draft, entry, _retold(entry, step.before, entry.wound, thrown))
        elif entry.kind == "gift" and (success := healings.get(entry.caused_by or 0)):
            log_correction(draft, entry, _with_wounds(entry, success.before, success.after))


def _dice_lines(entry: Entry, points: WoundPoints, sheet: Persona) -> list[str]:
    """A wound's lines, less those about points that were left over on that sheet."""
    over = left_over_lines(sheet, points)
    return [line for line in entry.lines if line not in over]
