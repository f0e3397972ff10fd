"""Voiding the latest passage of time, or correcting its last stretch."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import BOOKKEEPING, MARKS
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.schedule import next_stop
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import effects, void_with_effects
from acme_tui.operations.correcting.rewinding import state_before
from acme_tui.operations.correcting.steps import (
    Blocked,
    log_correction,
    log_void,
    stays,
    voided_ids,
)
from acme_tui.operations.projects.project_steps import put_project
from acme_tui.parsing import times
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal, blame_field


def _depends_on_the_date(entry: Entry) -> bool:
    """Whether it rolls, starts or ends a project or an activity, or meets a need by its date."""
    dated = any(
        (change.new or {}).get(name) is not None
        for change in entry.changes
        for name in ("started_at", "ended_at")
    )
    dated_need = entry.subkind == "need_met" and entry.need and entry.need.on is not None
    return bool(entry.attempt or entry.activity or dated or dated_need)


def _reworks_earlier(remark: Entry, passage: Entry) -> bool:
    """Whether it changed work that was under way before the time passed."""
    work = any(change.table in ("projects", "activities") for change in remark.changes)
    return work and (remark.target or passage.id) < passage.id


def _ran_out(draft: Draft, parts: list[Entry]) -> set[int]:
    """The ends of activities with no task, and their gifts. A void sets those going again."""
    ends = [
        each for part in parts for each in effects(draft, part) if each.subkind == "activity_end"
    ]
    return {entry.id for end in ends for entry in (end, *effects(draft, end))}


def _entries_after(draft: Draft, parts: list[Entry], *, voiding: bool) -> list[Entry]:
    """The entries since the first part, oldest first. It refuses if any depends on the time."""
    passage, own = parts[0], {part.id for part in parts}
    if voiding:
        own |= _ran_out(draft, parts)
    history = draft.history_back_to(passage.id)
    later, blocks = [], []
    for row in history.since(passage.id + 1):
        if row.kind in MARKS and _reworks_earlier(history.entry(row), passage):
            blocks.append((f"#{row.target} has been put right since that time passed.", row.id))
        if row.kind in BOOKKEEPING or row.at < passage.at or row.id in own:
            continue
        later.append(history.entry(row))
        if why := _why_it_blocks(later[-1]):
            blocks.append((why, row.id))
    _refuse_if_blocked(blocks)
    return later


def _why_it_blocks(entry: Entry) -> str:
    """Why an earlier passage cannot be changed while this entry stands, if that is so."""
    if entry.void:
        return ""
    if entry.kind == "time":
        return "Only the latest passage of time can be changed."
    if _depends_on_the_date(entry):
        return f"Too much depends on that time: see #{entry.id}, {entry.text}."
    return ""


def _refuse_if_blocked(blocks: list[tuple[str, int]]) -> None:
    if not blocks:
        return
    why, newest = blocks[-1]
    if len(blocks) > 1:
        why += f" In all, {len(blocks):,} later entries would have to go, the newest first."
    raise Blocked(why, newest)


def _goes_past(state: State, what: str, at: int) -> Refusal:
    return Refusal(
        f"That would go past {what}, on {state.date(at)}. Correct it to that date, then pass "
        "more time.",
        field="duration",
    )


def _put_clock(draft: Draft, passage: Entry, end: int) -> None:
    """Put the clock and each project's work as they would be had the passage ended then."""
    state = draft.state
    then = state_before(draft, passage.id, lambda row: True)
    draft.put(replace(state.clock, now=passage.at - passage.passed, heading_for=None))
    for project in list(state.projects.values()):
        if project.run and (run := then.projects[project.id].run):
            draft.put(
                replace(project, run=replace(project.run, worked=run.worked, since=run.since))
            )
    stop = next_stop(state)
    if stop and stop.at < end:
        raise _goes_past(state, stop.title, stop.at)
    draft.put(replace(state.clock, now=end))
    for project in list(state.projects.values()):
        put_project(draft, project)  # work paused or resumed since then stops or starts now


def _sets_a_date(entry: Entry) -> bool:
    reminders = [change for change in entry.changes if change.table == "reminders"]
    dated_need = entry.need and entry.need.on is not None
    return bool(dated_need) or any("at" in (change.new or {}) for change in reminders)


def _move_entries(draft: Draft, parts: list[Entry], later: list[Entry]) -> None:
    for caused in reversed([effects(draft, part) for part in parts]):
        for effect in caused:
            void_with_effects(draft, effect, "it is due again", at=draft.state.now)
    voided = voided_ids(draft)
    for entry in later:
        if entry.id in voided:
            continue
        log_correction(draft, entry, replace(entry, at=draft.state.now))
        if _sets_a_date(entry) and not entry.void:
            stays(draft, "its date was set", f"#{entry.id} {entry.text}")


def _parts(draft: Draft, part: Entry) -> list[Entry]:
    return draft.history_back_to(part.id).parts(part)


def _can_be_voided(draft: Draft, named: Entry) -> list[Entry]:
    """All of the passage, or as much as nothing depends on."""
    parts = _parts(draft, named)
    try:
        _entries_after(draft, parts, voiding=True)
    except Blocked as blocked:
        if blocked.by > named.id:
            raise
        kept = show_span(sum(part.passed for part in parts if part.id < blocked.by))
        why = f"#{blocked.by} depends on it: {draft.standing_entry(blocked.by).text}"
        stays(draft, why, f"the first {kept} of that time")
        return [part for part in parts if part.id > blocked.by]
    return parts


def void_time(draft: Draft, named: Entry, reason: str) -> None:
    parts = _can_be_voided(draft, named)
    later, start = _entries_after(draft, parts, voiding=True), parts[0].at - parts[0].passed
    _put_clock(draft, parts[0], start)
    for part in sorted(parts, key=lambda part: part.id != named.id):
        log_void(draft, part, reason, at=start)
    _move_entries(draft, parts, later)


def _typed_end(draft: Draft, passage: Entry, typed: str) -> int:
    state, start = draft.state, passage.at - passage.passed
    with blame_field("duration"):
        return times.moment_ahead(typed, start, state.settings.calendar, state.house.month_days)


def correct_time(draft: Draft, passage: Entry, amendment: Amendment) -> None:
    state, start = draft.state, passage.at - passage.passed
    end = _typed_end(draft, passage, amendment.duration) if amendment.duration else passage.at
    label = one_line(amendment.text, "The label", limits.NAME) or passage.label
    later = _entries_after(draft, [passage], voiding=False) if end != passage.at else []
    if end <= start:
        began = "went on from a stop" if passage.part_of else "began"
        raise Refusal(
            f"It {began} on {state.date(start)}. Give a later date, or void it.", field="duration"
        )
    text = wording.time_text(end - start, label, until=state.date(end))
    corrected = replace(passage, at=end, passed=end - start, label=label, text=text)
    if end == passage.at:
        log_correction(draft, passage, corrected)
        _label_other_parts(draft, corrected)
        return
    _refuse_passing_a_ring(draft, passage, end)
    _put_clock(draft, passage, end)
    log_correction(draft, passage, corrected)
    _label_other_parts(draft, corrected)
    _move_entries(draft, [passage], later)


def _label_other_parts(draft: Draft, corrected: Entry) -> None:
    label = corrected.label
    for part in _parts(draft, corrected):
        if part.id != corrected.id and part.label != label:
            text = wording.time_text(part.passed, label, until=draft.state.date(part.at))
            log_correction(draft, part, replace(part, label=label, text=text))


def _refuse_passing_a_ring(draft: Draft, passage: Entry, end: int) -> None:
    """The reminders that it rang are due again, so the schedule does not show them yet."""
    rings = effects(draft, passage)
    if rings and end > passage.at:
        name = rings[0].label
        raise _goes_past(draft.state, name, passage.at)
